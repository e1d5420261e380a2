package caribbean

import "github.com/broadside/broadside/env"

func counters() []env.Counter {
	return []env.Counter{
		countOrders("shots", func(s *State, ship int, order Order) bool {
			return order.Action == Fire && s.CanFire(ship) && s.Ships[ship].InRange(order.Target)
		}),
		countOrders("mines laid", func(s *State, ship int, order Order) bool {
			return order.Action == Mine && s.CanMine(ship)
		}),
		countOrders("turns at full speed", func(s *State, ship int, _ Order) bool {
			return s.Ships[ship].Speed == s.TopSpeed()
		}),
		countOrders("turns at rest", func(s *State, ship int, _ Order) bool { return s.Ships[ship].Speed == 0 }),
	}
}

// countOrders counts the player's ships for which something holds, given their orders.
func countOrders(name string, holds func(s *State, ship int, order Order) bool) env.Counter {
	return env.Counter{Name: name, Count: func(seat env.Seat) (count int) {
		own := seat.(*Seat)
		var orders [FleetSize]Order
		for _, order := range own.Orders {
			orders[order.Ship] = order.Order
		}
		for i, ship := range own.State.Fleet(own.Player) {
			if ship.Afloat && holds(&own.State.State, own.Player*FleetSize+i, orders[i]) {
				count++
			}
		}
		return count
	}}
}
