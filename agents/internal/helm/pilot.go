package helm

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Intent is what a Style wants of one ship this turn.
type Intent struct {
	Goal hex.Cell
	// Deed is a shot or a mine. It is done if it is worth more than the best move.
	Deed  caribbean.Order
	Worth int // in half turns of progress to the goal
	// Reckless holds the course and does the deed, if any, even if the ship is hurt for it.
	Reckless bool
}

// Style says what each of player 0's ships wants.
type Style func(p *Pilot, slot int) Intent

// Pilot is an agent that steers each ship to a Style's goal, clear of mines, shots and other ships.
type Pilot struct {
	State *caribbean.State
	Chart *Chart

	view    caribbean.State
	style   Style
	rng     env.Rand
	top     int8
	sea     Sea
	claimed uint64 // the barrels that a ship is after
}

// NewPilot returns an agent for one game.
func NewPilot(style Style, seed uint64) agents.Agent {
	return &Pilot{style: style, rng: env.Rand(seed)}
}

// Decide orders the ships one after another.
func (p *Pilot) Decide(seat env.Seat) {
	p.view = caribbean.View(seat)
	s := &p.view
	p.State, p.Chart, p.top, p.claimed = s, ChartFor(s), s.TopSpeed(), 0
	expected := s.Ships
	for i := range expected {
		// Games differ by their positions alone. agents.Dice would tie the play to the network's features.
		p.rng = env.Rand(p.rng.Uint64() + uint64(expected[i].Centre))
		expected[i].Centre = expected[i].Coast(1)
	}
	var orders [caribbean.FleetSize]caribbean.Order
	for slot := range orders {
		if !s.Ships[slot].Afloat {
			continue
		}
		p.sea.State = s
		p.sea.Expect(1, &expected, slot)
		orders[slot], expected[slot] = p.steer(s.Ships[slot], p.style(p, slot))
	}
	caribbean.Answer(seat, orders)
}

// steer returns the best order and the ship after it.
func (p *Pilot) steer(from caribbean.Ship, intent Intent) (order caribbean.Order, after caribbean.Ship) {
	if intent.Reckless {
		p.sail(&from, caribbean.Wait, 1)
		return intent.Deed, from
	}
	least := 1 << 30
	for _, move := range Moves {
		if !Useful(&from, move, p.top) {
			continue
		}
		ship := from
		harm := p.sail(&ship, move, 1)
		cost := 4*harm + 2*p.leastHarm(ship, 2) - 2*int(ship.Speed)
		if !ship.Covers(intent.Goal) && ship.Centre+from.Heading.Step() != intent.Goal {
			cost += 8 * p.Chart.Turns(&ship, intent.Goal)
		}
		if ship == from {
			cost += 10 // a ship that lies still is an easy target
		}
		cost += p.rng.Intn(3) // ends deadlocks
		candidate := caribbean.Order{Action: move}
		if move == caribbean.Wait && intent.Deed.Action != caribbean.Wait {
			candidate, cost = intent.Deed, cost-4*intent.Worth
		}
		if cost < least {
			least, order, after = cost, candidate, ship
		}
	}
	return order, after
}

// leastHarm is the harm that the ship cannot avoid from a turn up to the third.
func (p *Pilot) leastHarm(from caribbean.Ship, turn int) int {
	least := 1 << 20
	for _, move := range Moves {
		if least == 0 || !Useful(&from, move, p.top) {
			continue
		}
		ship := from
		harm := p.sail(&ship, move, turn)
		if turn < 3 && harm < least {
			harm += p.leastHarm(ship, turn+1)
		}
		if harm < least {
			least = harm
		}
	}
	return least
}

// sail plays a move and returns its damage, plus a little for being stopped.
func (p *Pilot) sail(ship *caribbean.Ship, move caribbean.Action, turn int) int {
	damage, stopped := p.sea.Sail(ship, move, turn)
	if stopped {
		return damage + 3
	}
	return damage
}

// Claim returns the barrel with the least cost that no other ship has claimed, or hex.None.
// The cost is the turns to reach it, plus lateCost if an enemy can be there sooner.
func (p *Pilot) Claim(ship *caribbean.Ship, lateCost int) hex.Cell {
	best, least, bit := hex.None, 1<<30, uint64(0)
	for i, barrel := range p.State.Barrels() {
		cost := p.Chart.Turns(ship, barrel.Cell)
		if cost >= least || p.claimed>>i&1 != 0 {
			continue
		}
		if lateCost > 0 && p.Chart.Soonest(p.State.Fleet(1), barrel.Cell) < cost {
			cost += lateCost
		}
		if cost < least {
			best, least, bit = barrel.Cell, cost, 1<<i
		}
	}
	p.claimed |= bit
	return best
}

// refuges is a ring round the middle, with sea room on every side.
var refuges = [...]hex.Cell{
	hex.At(4, 4), hex.At(11, 3), hex.At(18, 4), hex.At(19, 10),
	hex.At(18, 16), hex.At(11, 17), hex.At(4, 16), hex.At(3, 10),
}

// Refuge returns a cell to run to: one that the ship can reach well before the enemy.
func (p *Pilot) Refuge(ship *caribbean.Ship) hex.Cell {
	best, most := Middle, -1<<30
	for _, cell := range refuges {
		safety := 3*p.Chart.Soonest(p.State.Fleet(1), cell) - 2*p.Chart.Turns(ship, cell)
		if safety > most && hex.Distance(ship.Centre, cell) > 3 {
			best, most = cell, safety
		}
	}
	return best
}

// Attack returns an intent to sail to the goal and shoot the nearest enemy, the more keenly the surer the hit.
func (p *Pilot) Attack(slot int, goal hex.Cell) Intent {
	ship := &p.State.Ships[slot]
	enemy := Nearest(p.State.Fleet(1), ship.Bow())
	target := Lead(ship, enemy)
	if !p.State.CanFire(slot) || target == hex.None {
		return Intent{Goal: goal}
	}
	flight := caribbean.FlightTurns(hex.Distance(ship.Bow(), target))
	for i := range p.State.Fleet(0) {
		own := p.State.Ships[i]
		own.Centre = own.Coast(flight + 1)
		if own.Afloat && own.Speed == 0 && own.Covers(target) {
			return Intent{Goal: goal}
		}
	}
	return Intent{Goal: goal, Deed: Shot(target), Worth: 6 - flight - int(enemy.Speed)}
}
