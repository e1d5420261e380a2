package caribbean

import "github.com/broadside/broadside/env"

// simulation plays on from what a seat believes. Unseen mines are taken not to exist.
type simulation struct {
	state  State
	orders Orders
	sides  [2]simulatedSide
	survey survey
	fresh  bool // whether the survey is of this state
}

type simulatedSide struct {
	*simulation
	first int // slot
}

// Imagine restarts the seat's simulation from the present.
func (s *Seat) Imagine(*env.Rand) env.Simulation {
	if s.imagined == nil {
		sim := new(simulation)
		sim.sides = [2]simulatedSide{{sim, 0}, {sim, FleetSize}}
		s.imagined = sim
	}
	s.imagined.state, s.imagined.orders, s.imagined.fresh = s.State, Orders{}, false
	return s.imagined
}

// Certain implements env.Certain.
func (s *Seat) Certain() bool { return true }

func (s *simulation) Side(player int) env.Side { return &s.sides[player] }
func (s *simulation) Done() bool               { return s.state.Done() }
func (s *simulation) Measure(terms []float32)  { s.state.measure(0, terms) }

func (s *simulation) Step() {
	s.state.Step(&s.orders)
	s.orders, s.fresh = Orders{}, false
}

func (s *simulatedSide) Active(unit int) bool {
	return unit < FleetSize && s.state.Ships[s.first+unit].Afloat
}

func (s *simulatedSide) Observe(unit int, obs *env.Observation) { s.state.Observe(s.first+unit, obs) }

func (s *simulatedSide) Choose(unit, action int) {
	s.orders[s.first+unit] = s.state.OrderFor(s.first+unit, action)
}

func (s *simulatedSide) find(unit int) (*State, int, *Order) {
	return &s.state, s.first + unit, &s.orders[s.first+unit]
}

func (s *simulation) surveyed() *survey {
	if !s.fresh {
		s.survey.take(&s.state)
	}
	s.fresh = true
	return &s.survey
}

// measure writes the terms that Spec names.
func (s *State) measure(player int, terms []float32) {
	total, richest := s.Rum(player)
	otherTotal, otherRichest := s.Rum(1 - player)
	terms[0] = float32(total-otherTotal) / MaxRum
	terms[1] = float32(richest-otherRichest) / MaxRum
	terms[2] = float32(s.Result(player))
}
