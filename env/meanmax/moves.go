package meanmax

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

// move is a kind of candidate. An action is a move with an index: of a direction, a wreck, a tanker or a player.
type move int

const (
	wait move = iota
	turn      // full power, in one of the directions that are counted from the looter's velocity
	toCentre
	toWreck
	toTanker
	toReaper
	toDestroyer
	castAtWreck
	castAtTanker
	castAtReaper
	castBeside // next to a reaper, so that a grenade throws it: a rival's away from water, and the player's own toward it
	moves
)

var directions = plane.Compass(6)

// quotas is the most candidates of each move that a looter has. Wrecks and tankers are taken nearest first.
// Of the players, a quota of 1 takes the looter's own, 2 takes the rivals, and 3 takes all.
var quotas = [3][moves]int{
	Reaper:    {wait: 1, turn: 6, toCentre: 1, toWreck: 4, toTanker: 2, toDestroyer: 1, castAtTanker: 1, castAtReaper: 1},
	Destroyer: {wait: 1, turn: 6, toWreck: 1, toTanker: 3, toReaper: 3, castAtReaper: 1, castBeside: 3},
	Doof:      {wait: 1, turn: 6, toWreck: 2, toReaper: 2, castAtWreck: 2, castAtReaper: 2},
}

const (
	maxCandidates = 18
	// arrival is the turns in which a looter aims to reach its target. A longer time brakes sooner.
	arrival = 1.4
)

// Encoder is the feature set meanmax/1. Each looter picks one of up to 18 candidates, and its kind is the decision's key.
type Encoder struct{}

// Next goes through the looters that the league has.
func (Encoder) Next(s *State, plan *env.Plan[Order]) (int, bool) {
	return plan.Each(s.Looters())
}

// Choose gives the order that an action stands for.
func (Encoder) Choose(s *State, plan *env.Plan[Order], action int) {
	order, _ := driver{s, plan.Player, s.Looter(plan.Player, Kind(plan.Key))}.order(move(action)%moves, action/int(moves))
	plan.Add(order)
}

// driver is the looter that a decision is for.
type driver struct {
	*State
	player int
	looter *Piece
}

// eachMove calls offer with the looter's moves. Whether a skill is in range is left to order.
func (d driver) eachMove(offer func(m move, index int)) {
	wrecks, tankers := nearest(d.Wrecks, d.looter.At(1)), nearest(d.Tankers(), d.looter.At(1))
	leader, trailer := d.Rivals(d.player)
	players, counts := [...]int{leader, trailer, d.player}, [...]int{0, 1, 2, 3, 4, 5}
	for i, quota := range &quotas[d.looter.Kind] {
		var indexes []int
		switch m := move(i); {
		case m == toDestroyer && d.League == 0, m >= castAtWreck && !d.CanCast(d.player, d.looter.Kind, d.looter.Pos):
		case m <= toCentre:
			indexes = counts[:quota]
		case m == toWreck || m == castAtWreck:
			indexes = wrecks.Best(quota)
		case m == toTanker || m == castAtTanker:
			indexes = tankers.Best(quota)
		case quota == 1:
			indexes = players[2:]
		default:
			indexes = players[:quota]
		}
		for _, index := range indexes {
			offer(move(i), index)
		}
	}
}

func nearest(pieces []Piece, point plane.Vec) (list plane.Shortlist) {
	for i := range pieces {
		list.Offer(i, pieces[i].At(1).Sub(point).Square())
	}
	return list
}

// target returns the piece that a move is about, or nil.
func (d driver) target(m move, index int) *Piece {
	switch m {
	case toWreck, castAtWreck:
		return &d.Wrecks[index]
	case toTanker, castAtTanker:
		return &d.Tankers()[index]
	case toReaper, castAtReaper, castBeside:
		return d.Looter(index, Reaper)
	case toDestroyer:
		return d.Looter(index, Destroyer)
	}
	return nil
}

// order returns a move's order, and false for a skill that could not reach its target.
func (d driver) order(m move, index int) (order Order, useful bool) {
	looter, target := d.looter, d.target(m, index)
	switch {
	case m == wait:
		return Order{Looter: looter.Kind}, true
	case m == turn:
		return looter.Accelerate(directions[index].Rotate(looter.Vel.Unit()).Scale(MaxPower / looter.Mass)), true
	case m == toCentre:
		return looter.Steer(plane.Vec{}, arrival), true
	case m < castAtWreck:
		return looter.Steer(target.At(arrival), arrival), true
	}
	aim := target.Pos
	if looter.Kind == Doof { // oil acts once the vehicles have moved
		aim = target.At(1)
	}
	if m == castBeside {
		toward := d.nearestWater(aim).Sub(aim).Unit()
		if index == d.player {
			toward = toward.Scale(-1)
		}
		aim = aim.Add(toward.Scale(100))
	}
	// An effect is wide, so it can fall short and still cover. The 1 leaves room for rounding.
	way := aim.Sub(looter.Pos)
	return looter.Cast(looter.Pos.Add(way.Limit(SkillRange - 1))), way.Len() < SkillRange+EffectRadius
}

// nearestWater is the centre of the wreck that is nearest to a point, or of the town if there is no wreck.
func (s *State) nearestWater(point plane.Vec) (best plane.Vec) {
	for i := range s.Wrecks {
		if at := s.Wrecks[i].Pos; i == 0 || at.Sub(point).Square() < best.Sub(point).Square() {
			best = at
		}
	}
	return best
}
