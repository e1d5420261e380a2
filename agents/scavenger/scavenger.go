// Package scavenger is Mean Max's agent "greedy". Its reaper drives to the best wreck, its destroyer
// breaks the tanker that is handiest for the reaper, and its doof harries the leading rival. It does not search.
package scavenger

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/meanmax"
	"github.com/broadside/broadside/env/plane"
)

// Config holds the agent's settings.
type Config struct {
	Arrival float64 `key:"arrival" min:"0.5" max:"10" help:"the turns in which the reaper aims to arrive; more brakes sooner"`
	Skills  bool    `key:"skills" help:"throw grenades and oil at rivals who are drinking"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{Arrival: 1.4, Skills: true} }

type agent struct{ Config }

// New returns an agent. It remembers nothing, so it can play any player from any position.
func New(config Config) agents.Agent { return &agent{config} }

func (a *agent) Decide(seat env.Seat) {
	own := seat.(*meanmax.Seat)
	s, player := own.State, own.Player
	own.Add(a.reap(s, player))
	if s.League > 0 {
		own.Add(a.destroy(s, player))
	}
	if s.League > 1 {
		own.Add(a.harry(s, player, own.Orders[len(own.Orders)-1].Skill))
	}
}

// reap makes for the most water for the way. Without a wreck it follows the destroyer, to be first at the next.
func (a *agent) reap(s *meanmax.State, player int) meanmax.Order {
	reaper := s.Looter(player, meanmax.Reaper)
	var goal plane.Vec
	if s.League > 0 {
		goal = s.Looter(player, meanmax.Destroyer).At(1)
	}
	best := 0.0
	for i := range s.Wrecks {
		wreck := &s.Wrecks[i]
		worth := float64(2+wreck.Water) / (500 + wreck.Pos.Dist(reaper.At(1)))
		if worth > best && !s.Oiled(wreck.Pos, 0) {
			goal, best = wreck.Pos, worth
		}
	}
	return reaper.Steer(goal, a.Arrival)
}

func (a *agent) destroy(s *meanmax.State, player int) meanmax.Order {
	reaper, destroyer := s.Looter(player, meanmax.Reaper), s.Looter(player, meanmax.Destroyer)
	if order, ok := a.spoil(s, player, meanmax.Destroyer); ok {
		return order
	}
	goal, least := plane.Vec{}, plane.Never
	tankers := s.Tankers()
	for i := range tankers {
		at := tankers[i].At(1)
		if way := at.Dist(destroyer.Pos) + at.Dist(reaper.Pos); way < least && at.Len() < meanmax.ArenaRadius {
			goal, least = at, way
		}
	}
	return destroyer.Push(goal, meanmax.MaxPower)
}

// harry rams the leading rival's reaper, which also earns rage. It leaves skills alone on a turn with a grenade.
func (a *agent) harry(s *meanmax.State, player int, grenade bool) meanmax.Order {
	if order, ok := a.spoil(s, player, meanmax.Doof); ok && !grenade {
		return order
	}
	leader, _ := s.Rivals(player)
	return s.Looter(player, meanmax.Doof).Push(s.Looter(leader, meanmax.Reaper).At(1), meanmax.MaxPower)
}

// spoil casts a looter's skill at a rival's reaper that is in a wreck, unless the player's own would suffer too.
func (a *agent) spoil(s *meanmax.State, player int, kind meanmax.Kind) (meanmax.Order, bool) {
	const clear = meanmax.EffectRadius + 2*meanmax.LooterRadius
	leader, trailer := s.Rivals(player)
	for _, rival := range [...]int{leader, trailer} {
		at := s.Looter(rival, meanmax.Reaper).Pos
		aim := at.Add(plane.Vec{X: 1}) // a grenade does nothing to a vehicle on its very centre
		if a.Skills && s.CanCast(player, kind, aim) && s.DrinksAt(at) > 0 && s.Looter(player, meanmax.Reaper).Pos.Dist(aim) > clear {
			return s.Looter(player, kind).Cast(aim), true
		}
	}
	return meanmax.Order{}, false
}
