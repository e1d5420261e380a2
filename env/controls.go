package env

// Side takes one player's decisions for a turn, through a feature set:
//
//	for key, due := side.Next(); due; key, due = side.Next() {
//		side.Observe(&obs)
//		side.Choose(pick(&obs))
//	}
//
// Observe may be left out. So may Choose, but only if the decisions are independent.
type Side interface {
	// Next moves on to the next decision. Once it has returned false, the answer is whole and it must not be called again.
	Next() (key int, due bool)
	Observe(obs *Observation)
	Choose(action int)
}

// Controls is a feature set in the hands of one player, for one game. It holds the encoder's memory.
type Controls interface {
	Side
	// Begin starts a turn's answer on a seat.
	Begin(seat Seat)
	// Rewind takes back all that has been chosen since Begin.
	Rewind()
	// Player is the seat's number in its own State, and so in its simulations.
	Player() int
	Traits() Traits
	// Imagine starts a simulation from the start of the turn, guessing what is hidden.
	// It takes all chance from dice. Each call restarts the same Simulation.
	Imagine(dice *Rand) Simulation
	// Nearest returns the action of the present decision that comes nearest to the answer on another seat,
	// and whether it gives just what that answer has. It needs the decision's observation.
	Nearest(obs *Observation, answer Seat) (action int, exact bool)
	// Try chooses an action, calls look, and takes back all that either did. look
	// is told how many orders the answer had before the action, and how many it has now.
	Try(action int, look func(before, now int))
	// Clone returns an independent copy, for use between turns.
	Clone() Controls
}

// Traits is the little that a submission must know of its Spec and its FeatureSet.
type Traits struct {
	Players                 int
	ZeroSum                 bool
	Independent             bool // whether the set has Units
	Values, CandidateValues int
}

// side is an Encoder at work on a seat.
type side[S, O any] struct {
	seat    *SeatOf[S, O]
	encoder Encoder[S, O]
	traits  Traits
}

func (s *side[S, O]) Next() (key int, due bool) {
	key, due = s.encoder.Next(s.seat.State, &s.seat.Plan)
	s.seat.Key = key
	return key, due
}

func (s *side[S, O]) Observe(obs *Observation) {
	obs.Clear(s.traits.Values, s.traits.CandidateValues)
	s.encoder.Observe(s.seat.State, &s.seat.Plan, obs)
}

func (s *side[S, O]) Choose(action int) { s.encoder.Choose(s.seat.State, &s.seat.Plan, action) }

type controls[S any, O comparable, E any] struct {
	side[S, O]
	memory, atStart E // the encoder now, and as it was at Begin
	bind            func(*E) Encoder[S, O]
	copy            func(to, from *E)
	imagined        *simulation[S, O, E]
	trials          *[lookAhead]trial[E]
}

// NewControls returns the controls of the encoder E. Submissions call it; others use FeatureSet.NewControls.
func NewControls[S any, O comparable, E any, P encoderPointer[S, O, E]](traits Traits) Controls {
	c := &controls[S, O, E]{bind: func(e *E) Encoder[S, O] { return P(e) }, copy: copier[E]()}
	c.encoder, c.traits = c.bind(&c.memory), traits
	return c
}

func (c *controls[S, O, E]) Begin(seat Seat) {
	c.seat = seat.(*SeatOf[S, O])
	c.seat.begin()
	c.copy(&c.atStart, &c.memory)
}

func (c *controls[S, O, E]) Rewind() {
	c.seat.begin()
	c.copy(&c.memory, &c.atStart)
}

func (c *controls[S, O, E]) Try(action int, look func(before, now int)) {
	plan, saved := &c.seat.Plan, new(E)
	key, before := plan.Key, len(plan.Orders)
	c.copy(saved, &c.memory)
	c.Choose(action)
	look(before, len(plan.Orders))
	plan.Key, plan.Orders = key, plan.Orders[:before]
	c.copy(&c.memory, saved)
}

func (c *controls[S, O, E]) Player() int    { return c.seat.Player }
func (c *controls[S, O, E]) Traits() Traits { return c.traits }

func (c *controls[S, O, E]) Imagine(dice *Rand) Simulation {
	if c.imagined == nil {
		c.imagined = new(simulation[S, O, E])
		c.imagined.prepare(c.seat.bind, c.bind, c.traits)
	}
	c.imagined.restart(c.seat, &c.atStart, dice)
	return c.imagined
}

func (c *controls[S, O, E]) Clone() Controls {
	clone := &controls[S, O, E]{bind: c.bind, copy: c.copy}
	clone.encoder, clone.traits = c.bind(&clone.memory), c.traits
	c.copy(&clone.memory, &c.memory)
	return clone
}
