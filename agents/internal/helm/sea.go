package helm

import (
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Sea sails one ship through a position, far faster than the full rules.
// Mines stay where they are, and other ships are only obstacles.
type Sea struct {
	State *caribbean.State
	hulls [2]hex.Set
}

// Expect says where the ships, other than the one in the slot, are after turn 1 or 2.
func (sea *Sea) Expect(turn int, ships *[caribbean.Slots]caribbean.Ship, slot int) {
	hulls := &sea.hulls[turn-1]
	*hulls = hex.Set{}
	for i := range ships {
		if other := &ships[i]; other.Afloat && i != slot {
			hulls.Add(other.Bow())
			hulls.Add(other.Centre)
			hulls.Add(other.Stern())
		}
	}
}

func (sea *Sea) taken(cell hex.Cell, turn int) bool {
	return turn <= len(sea.hulls) && sea.hulls[turn-1].Has(cell)
}

// Sail plays a useful move on a coming turn, counted from 1. It leaves the ship's rum alone.
func (sea *Sea) Sail(ship *caribbean.Ship, move caribbean.Action, turn int) (damage int, stopped bool) {
	mines, step := &sea.State.Mines, ship.Heading.Step()
	ship.Speed = Throttle(ship, move)
	for i := int8(0); i < ship.Speed; i++ {
		next := ship.Centre + step
		if !next.OnBoard() || sea.taken(next+step, turn) {
			ship.Speed, stopped = 0, true
			break
		}
		ship.Centre = next
		if mines.Has(next + step) {
			damage += caribbean.MineDamage
		}
	}
	if old := ship.Heading; move >= caribbean.Port {
		ship.Heading = Rudder(ship, move)
		if bow, stern := ship.Bow(), ship.Stern(); sea.taken(bow, turn) || sea.taken(stern, turn) {
			ship.Heading, ship.Speed, stopped = old, 0, true
		} else if mines.Has(bow) || mines.Has(stern) {
			damage += caribbean.MineDamage
		}
	}
	for _, ball := range sea.State.Balls() {
		if int(ball.Turns) == turn {
			damage += Damage(sea.State, ship, ball.Cell)
		}
	}
	return damage, stopped
}
