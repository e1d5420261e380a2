package tree

import "testing"

// BenchmarkGame plays whole games at the default time, and reports the simulations in an ordinary turn.
func BenchmarkGame(b *testing.B) {
	for name, net := range networks() {
		b.Run(name, func(b *testing.B) {
			config := Defaults()
			config.First = 1
			var simulations, turns float64
			for b.Loop() {
				game, players := newGame(spec, 2), [2]*agent{New(controlsFor(net), net, config).(*agent), New(controlsFor(net), net, config).(*agent)}
				for ; !game.Done(); game.Step() {
					a, seat := players[game.Turn()%2], game.Seat(game.Turn()%2)
					a.Decide(seat)
					if a.nodes[a.root].proof == unproven {
						simulations, turns = simulations+float64(a.simulations), turns+1
					}
				}
			}
			b.ReportMetric(simulations/turns, "simulations/turn")
		})
	}
}
