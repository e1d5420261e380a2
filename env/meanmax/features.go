package meanmax

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// No input depends on which way the arena is turned, so the set needs no symmetries.
var (
	layout = features.Layout{Name: "meanmax/1", Units: 3, MaxCandidates: maxCandidates}

	looterAxis = features.Labels("reaper", "destroyer", "doof")
	playerAxis = features.Labels("own", "leader", "trailer")

	whichLooter  = layout.Flags("looter", looterAxis)
	whichLeague  = layout.Flags("league", features.Count(4))
	matchValues  = layout.Values("match", features.Labels("turn", "lead", "lead-on-trailer", "ending", "spilt", "on-wheels"))
	looterValues = layout.Values("looter", features.Labels("speed", "radius", "outward"))
	playerValues = layout.Values("player", playerAxis, features.Labels("score", "rage", "drinks", "wrecks", "first-to",
		"to-water", "reaper-speed", "reaper-radius", "reaper-tankers", "destroyer-tankers", "escort", "doof-speed",
		"drinks-next", "close-water", "later-water", "prospects", "harried", "grenade", "to-tanker"))

	// A candidate's inputs have weights of their own for each looter.
	whichMove = layout.Candidate.Flags("move", looterAxis, features.Labels("wait", "turn", "to-centre", "to-wreck",
		"to-tanker", "to-reaper", "to-destroyer", "cast-at-wreck", "cast-at-tanker", "cast-at-reaper", "cast-beside")).Most(1)
	whoseTarget = layout.Candidate.Flags("whose", looterAxis, playerAxis).Most(1)
	firstHit    = layout.Candidate.Flags("hits", looterAxis, features.Labels("nothing", "wall", "own-reaper",
		"own-destroyer", "own-doof", "reaper", "destroyer", "doof", "tanker")).Most(1)
	targetValues = layout.Candidate.Values("target", looterAxis, features.Labels("distance", "water", "head-start", "by-reaper"))
	pushValues   = layout.Candidate.Values("push", looterAxis, features.Labels("drinks", "wrecks", "tankers", "speed",
		"outward", "to-partner", "to-leader", "to-trailer", "close-water", "prospects"))
	hitValues   = layout.Candidate.Values("hit", looterAxis, features.Labels("water", "head-start", "drinks", "leader"))
	skillValues = layout.Candidate.Values("covers", looterAxis, playerAxis)
)

// The lengths and speeds that an input of 1 stands for.
const (
	far  = 4000
	fast = 800
)

// fill sets a row of a group's values, which starts at a multiple of its length. Grenades
// and heaps of wrecks have no bound, so the values are held to the range that a network reads.
func fill(facts *env.Facts, group *features.Group, row int, values ...float64) {
	to := facts.Values[group.Start+row*len(values):]
	for i, value := range values {
		if value > env.MaxValue {
			value = env.MaxValue
		} else if value < -env.MaxValue {
			value = -env.MaxValue
		}
		to[i] = float32(value)
	}
}

// Observe describes the match, and then what each candidate would lead to.
func (Encoder) Observe(s *State, plan *env.Plan[Order], obs *env.Observation) {
	d := driver{s, plan.Player, s.Looter(plan.Player, Kind(plan.Key))}
	leader, trailer := s.Rivals(d.player)
	players := [Players]int{d.player, leader, trailer}
	ripe := s.ripeness()
	d.describeMatch(&obs.Facts, players, &ripe)
	if obs.ValueOnly {
		return
	}
	view := d.lookAround(players, &ripe)
	d.eachMove(func(m move, index int) {
		order, useful := d.order(m, index)
		if !useful {
			return
		}
		facts := obs.Offer(index*int(moves) + int(m))
		whichMove.On(facts, plan.Key, int(m))
		if target := d.target(m, index); target != nil {
			d.describeTarget(facts, target, players)
		}
		if order.Skill {
			d.describeSkill(facts, order, players)
		} else {
			d.describePush(facts, order, &view)
		}
	})
}
