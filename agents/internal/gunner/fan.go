// Package gunner values shots and mines by how much they narrow the courses that a ship can still take.
package gunner

import (
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// ByMove has a number for each of a ship's first moves.
type ByMove [len(helm.Moves)]float64

// odds[n] is how likely a course is beside one that is n rum better.
var odds = func() (table [caribbean.MaxRum + 1]float64) {
	table[0] = 1
	for n := 1; n < len(table); n++ {
		table[n] = table[n-1] * 0.85
	}
	return table
}()

// What a captain is taken to dislike, in rum a turn.
const (
	adriftCost = 4 // lying at speed 0
	helmCost   = 1 // a move, which rules out a shot
	thirstCost = 8 // a course without a barrel, once
	detourCost = 2 // each turn still to go to the nearest barrel, once
)

// leg is one turn of a course.
type leg struct {
	ship   caribbean.Ship // after the turn
	swept  hex.Cell       // the bow before the ship turned
	turn   uint8
	move   caribbean.Action
	first  caribbean.Action // the course's first move
	end    uint16           // the index after the legs that continue this one
	weight float64          // of all the courses through this leg
}

// fan is every course that one ship can sail, as a tree in depth-first order.
type fan struct {
	legs   []leg
	weight ByMove
	total  float64
}

// surveyor grows fans.
type surveyor struct {
	sea   helm.Sea
	chart *helm.Chart
	depth int
	top   int8
	goal  hex.Cell
}

func (v *surveyor) survey(f *fan, s *caribbean.State, track *helm.Track, slot int) {
	f.legs, f.weight, f.total = f.legs[:0], ByMove{}, 0
	ship := &s.Ships[slot]
	if !ship.Afloat || v.depth == 0 {
		return
	}
	v.sea.State, v.chart, v.top, v.goal = s, helm.ChartFor(s), s.TopSpeed(), hex.None
	v.sea.Expect(1, &track[1], slot)
	v.sea.Expect(2, &track[2], slot)
	soonest := 99
	for _, barrel := range s.Barrels() {
		if turns := v.chart.Turns(ship, barrel.Cell); turns < soonest {
			v.goal, soonest = barrel.Cell, turns
		}
	}
	f.total = v.grow(f, &leg{ship: *ship, weight: 1}, false)
	for i := 0; i < len(f.legs); i = int(f.legs[i].end) {
		f.weight[f.legs[i].first] = f.legs[i].weight
	}
}

// grow adds the legs that continue one whose weight is that of the course so far, and returns their total.
func (v *surveyor) grow(f *fan, from *leg, fed bool) (total float64) {
	s := v.sea.State
	for _, move := range helm.Moves {
		if !helm.Useful(&from.ship, move, v.top) {
			continue
		}
		f.legs = f.legs[:len(f.legs)+1]
		l := &f.legs[len(f.legs)-1]
		l.ship, l.turn, l.move, l.first = from.ship, from.turn+1, move, from.first
		if l.turn == 1 {
			l.first = move
		}
		cost, _ := v.sea.Sail(&l.ship, move, int(l.turn))
		l.swept = l.ship.Centre + from.ship.Heading.Step()
		if l.ship.Speed == 0 {
			cost += adriftCost
		}
		if move != caribbean.Wait {
			cost += helmCost
		}
		drank := fed || v.goal == hex.None ||
			s.HasBarrel(l.swept) || s.HasBarrel(l.ship.Centre) || s.HasBarrel(l.ship.Bow()) || s.HasBarrel(l.ship.Stern())
		last := int(l.turn) == v.depth
		if last && !drank {
			cost += thirstCost + detourCost*v.chart.Turns(&l.ship, v.goal)
		}
		l.weight = float64(from.weight * odds[helm.Min(cost, caribbean.MaxRum)])
		if !last {
			l.weight = v.grow(f, l, drank)
		}
		l.end = uint16(len(f.legs))
		total += l.weight
	}
	return total
}

// loss is the rum that a ship is expected to lose, to damage or to worse courses,
// when a threat takes some of the weight of the courses that it has left.
// The curve follows the logarithm of what remains, and reaches EndDamage when nothing does.
func loss(taken, weight float64) float64 {
	return 6 * taken / (float64(1.24*weight) - taken)
}

// expectedLoss averages over the first move, which the ship makes before it sees the threat.
func (f *fan) expectedLoss(taken *ByMove) (sum float64) {
	for move, weight := range f.weight {
		if taken[move] > 0 {
			sum += float64(weight * loss(taken[move], weight))
		}
	}
	return sum / f.total
}

// likeliest returns the index of the heaviest of the sibling legs between two indexes.
func (f *fan) likeliest(from, to int) int {
	best := from
	for i := from; i < to; i = int(f.legs[i].end) {
		if f.legs[i].weight > f.legs[best].weight {
			best = i
		}
	}
	return best
}
