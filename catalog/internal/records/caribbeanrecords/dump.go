package caribbeanrecords

import (
	"fmt"
	"iter"
	"slices"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// recall recovers the only order that a seat of the Caribbean remembers: a ship has laid a mine if one
// appears where its wake was. Each input has all that is in sight, so missing turns cost only a warning.
func recall(seats iter.Seq[env.Seat]) (answers []records.Answer, doubts []string) {
	var before caribbean.State
	var gaps []int
	turn := 0
	for seat := range seats {
		turn++
		now := caribbean.View(seat)
		var orders [caribbean.FleetSize]caribbean.Order
		switch {
		case turn == 1 && !inPort(&now):
			doubts = append(doubts, "the input starts in mid-game: what is in sight is right, but the turn's number, "+
				"the first cooldowns and the mines seen earlier are missing")
		case turn > 1 && !follows(&before, &now):
			gaps = append(gaps, turn)
		default:
			for unit, ship := range before.Fleet(0) {
				if ship.Afloat && now.Mines.Has(ship.Wake()) && !before.Mines.Has(ship.Wake()) {
					orders[unit].Action = caribbean.Mine
				}
			}
		}
		before = now
		if turn > 1 {
			answers = append(answers, func(seat env.Seat) { caribbean.Answer(seat, orders) })
		}
	}
	if len(gaps) > 0 {
		doubts = append(doubts, fmt.Sprintf("turns are missing or repeated before turn %d of the input (%d such in "+
			"all): from there what is in sight is right, but the turn's number, the cooldowns and the mines out of "+
			"sight may be wrong", gaps[0], len(gaps)))
	}
	return answers, doubts
}

// inPort reports whether the ships are as they start.
func inPort(s *caribbean.State) bool {
	return len(s.Balls()) == 0 && !slices.ContainsFunc(s.Ships[:], func(ship caribbean.Ship) bool {
		return ship.Afloat && (ship.Speed > 0 || ship.Rum < caribbean.MaxRum)
	})
}

// follows reports whether one turn can lead from a state to another.
func follows(before, now *caribbean.State) bool {
	for _, ball := range before.Balls() {
		ball.Turns--
		if ball.Turns >= 0 && !slices.Contains(now.Balls(), ball) {
			return false
		}
	}
	for slot, ship := range now.Ships {
		if !ship.Afloat {
			continue
		}
		was := before.Ships[slot]
		step, damage := was.Heading.Step(), int(was.Rum)-1-int(ship.Rum)
		sailed := slices.Contains([]hex.Cell{0, step, 2 * step}, ship.Centre-was.Centre)
		drunk := slices.ContainsFunc(before.Barrels(), func(b caribbean.Barrel) bool {
			return hex.Distance(b.Cell, ship.Centre) <= 2 && !slices.Contains(now.Barrels(), b)
		})
		hurt := damage >= 10 && damage%5 == 0 // a sum of 10s, 25s and 50s
		if !was.Afloat || !sailed || !drunk && damage != 0 && !hurt {
			return false
		}
	}
	return true
}
