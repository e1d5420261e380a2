package rules

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// Each miner picks one of five steps. The network scores every step by the same weights, from that step's own features.
var (
	steps  = [...]Point{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	layout = features.Layout{Name: "starter/1", Units: MaxMiners, MaxCandidates: len(steps)}

	loads, change = features.Range(0, MaxLoad), features.Range(-1, 1)

	load      = layout.Flags("load", loads)
	lead      = layout.Flags("lead", features.Buckets(-9, -3, 0, 1, 4, 10))
	turnsLeft = layout.Values("turns-left")
	homeWay   = layout.Values("way-home")

	toGoal    = layout.Candidate.Flags("to-goal", change)
	toHome    = layout.Candidate.Flags("to-home", loads, change).Most(1)
	toThief   = layout.Candidate.Flags("thief", loads, features.Count(5)).Most(1)
	toCarrier = layout.Candidate.Flags("carrier", loads, features.Count(5)).Most(1)
)

// Encoder shows the game to a network, one miner at a time. A field of it would be the player's memory.
type Encoder struct{}

// Next gives each miner a decision, with its number as the key.
func (Encoder) Next(s *State, plan *env.Plan[Order]) (key int, due bool) {
	return plan.Each(s.TeamSize)
}

// Observe describes the miner, and offers each step that stays on the map.
func (Encoder) Observe(s *State, plan *env.Plan[Order], obs *env.Observation) {
	miner := s.Miners[plan.Player][plan.Key]
	goal, home := s.Goal(plan.Player, miner), miner.At.Home(plan.Player)
	load.On(&obs.Facts, miner.Load)
	lead.On(&obs.Facts, s.Banked[plan.Player]-s.Banked[1-plan.Player])
	turnsLeft.Set(&obs.Facts, float32(MaxTurns-s.Turn)/MaxTurns)
	homeWay.Set(&obs.Facts, float32(miner.At.Distance(home))/Width)
	for action, step := range steps {
		to := Point{miner.At.X + step.X, miner.At.Y + step.Y}
		if !to.OnMap() {
			continue
		}
		facts := obs.Offer(action)
		thief, carrier := s.Enemies(plan.Player, to)
		toGoal.On(facts, to.Distance(goal)-miner.At.Distance(goal))
		toHome.On(facts, miner.Load, abs(to.X-home.X)-abs(miner.At.X-home.X))
		toThief.On(facts, miner.Load, thief)
		toCarrier.On(facts, miner.Load, carrier)
	}
}

// Choose turns a step into an order.
func (Encoder) Choose(s *State, plan *env.Plan[Order], action int) {
	at := s.Miners[plan.Player][plan.Key].At
	plan.Add(Order{plan.Key, Point{at.X + steps[action].X, at.Y + steps[action].Y}})
}
