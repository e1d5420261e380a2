package caribbean

import "github.com/broadside/broadside/env"

// Match is the game's env.State. The referee's is the true position. A player's has itself as
// player 0, the mines that it has seen and not seen go, and cooldowns that it has deduced.
// Its simulations take unseen mines not to exist.
type Match struct {
	State

	survey   survey
	surveyed bool // whether the survey is of this turn
	started  bool // whether a player has seen a turn
	ledger   ledger
}

// Seat is a player's knowledge and answer.
type Seat = env.SeatOf[Match, ShipOrder]

// ShipOrder is an order to one of a player's ships. A ship that gets none waits.
type ShipOrder struct {
	Ship uint8 // from 0 to FleetSize-1
	Order
}

// View returns the position as the seat's player knows it, with that player as player 0.
func View(seat env.Seat) State {
	own := seat.(*Seat)
	return own.State.as(own.Player)
}

// Answer gives each of the seat's ships its order.
func Answer(seat env.Seat, orders [FleetSize]Order) {
	own := seat.(*Seat)
	own.Orders = own.Orders[:0]
	for i, ship := range own.State.Fleet(own.Player) {
		if ship.Afloat {
			own.Add(ShipOrder{uint8(i), orders[i]})
		}
	}
}

// Ask returns the orders that an agent gives as player 0 of a position.
func Ask(agent env.Agent, s State) [FleetSize]Order {
	seat := env.NewSeat[Match, ShipOrder](int(s.League)).(*Seat)
	seat.State.State = s
	agent.Decide(seat)
	return byShip(seat.Orders)
}

// as returns the position with the fleets swapped if need be, so that a player is player 0.
func (s *State) as(player int) State {
	view := *s
	if player == 1 {
		copy(view.Fleet(0), s.Fleet(1))
		copy(view.Fleet(1), s.Fleet(0))
		for i, b := range view.Balls() {
			view.balls[i].Slot = (b.Slot + FleetSize) % Slots
		}
	}
	return view
}

func byShip(orders []ShipOrder) (all [FleetSize]Order) {
	for _, order := range orders {
		all[order.Ship] = order.Order
	}
	return all
}

// Moves is true for both players until the game is over.
func (m *Match) Moves(int) bool { return !m.Done() }

// Step plays a turn.
func (m *Match) Step(orders [][]ShipOrder, _ *env.Rand) {
	var all Orders
	for player, list := range orders {
		for _, order := range list {
			all[player*FleetSize+int(order.Ship)] = order.Order
		}
	}
	m.surveyed = false
	if m.ledger.step != nil {
		m.ledger.step(m, all)
	} else {
		m.State.Step(&all)
	}
}

// Score is the player's total rum.
func (m *Match) Score(player int) int {
	total, _ := m.Rum(player)
	return total
}

// Measure writes the terms that Spec names.
func (m *Match) Measure(player int, result float32, terms []float32) {
	total, richest := m.Rum(player)
	otherTotal, otherRichest := m.Rum(1 - player)
	terms[0] = float32(total-otherTotal) / MaxRum
	terms[1] = float32(richest-otherRichest) / MaxRum
	terms[2] = result
}

// forfeit takes all the player's rum, which ends the game.
func (m *Match) forfeit(player int) {
	fleet := m.Fleet(player)
	for i := range fleet {
		fleet[i].Rum, fleet[i].Afloat = 0, false
	}
}

// nextShip is the Next of every feature set: each ship that is afloat takes one decision.
func (m *Match) nextShip(plan *env.Plan[ShipOrder]) (ship int, due bool) {
	for ship = plan.Key + 1; ship < FleetSize; ship++ {
		if m.Ships[plan.Player*FleetSize+ship].Afloat {
			return ship, true
		}
	}
	return 0, false
}

// slotOf is the slot of the ship whose decision it is.
func slotOf(plan *env.Plan[ShipOrder]) int { return plan.Player*FleetSize + plan.Key }
