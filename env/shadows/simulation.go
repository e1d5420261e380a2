package shadows

import "github.com/broadside/broadside/env"

// simulation is a game with a guessed bomb.
type simulation struct{ game Game }

// Imagine restarts the seat's simulation with the bomb behind any window that could hide it.
func (s *Seat) Imagine(rng *env.Rand) env.Simulation {
	if s.imagined == nil {
		s.imagined = new(simulation)
	}
	bomb := Point{s.Box.Min.X + rng.Intn(s.Box.Width()), s.Box.Min.Y + rng.Intn(s.Box.Height())}
	s.imagined.game = Game{seat: Seat{View: s.View, Target: s.Position}, bomb: bomb}
	return s.imagined
}

func (s *simulation) Step()                   { s.game.Step() }
func (s *simulation) Done() bool              { return s.game.Done() }
func (s *simulation) Measure(terms []float32) { s.game.Measure(0, terms) }

func (s *simulation) Side(player int) env.Side {
	if player != 0 {
		return nil
	}
	return &s.game.seat
}
