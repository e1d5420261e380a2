package env

// Simulation is a possible future. Its players are numbered as in the State of the seat that imagines it.
type Simulation interface {
	// Side takes a player's decisions, or is nil if the player does not move.
	Side(player int) Side
	// Seat clears a player's answer, and lets a scripted agent give it instead. All players see the one State.
	Seat(player int) Seat
	// Step plays a turn. The game must not be over.
	Step()
	Done() bool
	// Outcome and Measure are as in a Game.
	Outcome(player int) float32
	Measure(player int, terms []float32)
	// Mark notes the present, which may be in the middle of a turn, and Back returns to it any number of times.
	Mark()
	Back()
	// Position returns nil unless the encoder is a Positioner. After its Play, only Observe
	// may be called, on the mover's Side.
	Position() Position
}

type simulation[S, O, E any] struct {
	state    S
	rules    State[O]
	guesser  Guesser // or nil
	position Position
	dice     *Rand
	players  []simulatedPlayer[S, O, E]
	orders   [][]O

	copyState  func(to, from *S)
	copyMemory func(to, from *E)
	blank      E
	mark       *simulation[S, O, E]
}

type simulatedPlayer[S, O, E any] struct {
	side   side[S, O]
	asSide Side // the same, converted once
	seat   SeatOf[S, O]
	memory E
}

func (s *simulation[S, O, E]) prepare(bindState func(*S) State[O], bindMemory func(*E) Encoder[S, O], traits Traits) {
	s.rules, s.copyState, s.copyMemory = bindState(&s.state), copier[S](), copier[E]()
	s.guesser, _ = any(&s.state).(Guesser)
	s.players, s.orders = make([]simulatedPlayer[S, O, E], traits.Players), make([][]O, traits.Players)
	for i := range s.players {
		p := &s.players[i]
		p.seat.Player, p.seat.bind = i, bindState
		p.seat.use(&s.state)
		p.side = side[S, O]{&p.seat, bindMemory(&p.memory), traits}
		p.asSide = &p.side
	}
}

// restart gives the other players no memory, since a seat cannot know theirs.
func (s *simulation[S, O, E]) restart(from *SeatOf[S, O], memory *E, dice *Rand) {
	s.copyState(&s.state, from.State)
	s.dice = dice
	if s.guesser != nil {
		s.guesser.Guess(from.Player, dice)
	}
	for i := range s.players {
		source := &s.blank
		if i == from.Player {
			source = memory
		}
		s.copyMemory(&s.players[i].memory, source)
		s.players[i].seat.begin()
	}
}

func (s *simulation[S, O, E]) Side(player int) Side {
	if !s.rules.Moves(player) {
		return nil
	}
	return s.players[player].asSide
}

func (s *simulation[S, O, E]) Seat(player int) Seat {
	seat := &s.players[player].seat
	seat.moves = s.rules.Moves(player)
	seat.begin()
	return seat
}

func (s *simulation[S, O, E]) Step() {
	for i := range s.players {
		seat := &s.players[i].seat
		s.orders[i] = seat.Orders
		seat.begin()
	}
	s.rules.Step(s.orders, s.dice)
}

func (s *simulation[S, O, E]) Mark() {
	if s.mark == nil {
		s.mark = &simulation[S, O, E]{players: make([]simulatedPlayer[S, O, E], len(s.players))}
	}
	s.copy(s.mark, s)
}

func (s *simulation[S, O, E]) Back() { s.copy(s, s.mark) }

func (s *simulation[S, O, E]) copy(to, from *simulation[S, O, E]) {
	s.copyState(&to.state, &from.state)
	for i := 0; i < len(s.players) && s.position == nil; i++ { // a Position changes only the state
		to, from := &to.players[i], &from.players[i]
		s.copyMemory(&to.memory, &from.memory)
		to.seat.Key, to.seat.Orders = from.seat.Key, append(to.seat.Orders[:0], from.seat.Orders...)
	}
}

func (s *simulation[S, O, E]) Done() bool {
	for i := range s.players {
		if s.rules.Moves(i) {
			return false
		}
	}
	return true
}

func (s *simulation[S, O, E]) Outcome(player int) float32 {
	if !s.Done() {
		return 0
	}
	return scoresOf(s.rules, len(s.players)).outcome(player)
}

func (s *simulation[S, O, E]) Measure(player int, terms []float32) {
	s.rules.Measure(player, s.Outcome(player), terms)
}

func (s *simulation[S, O, E]) Position() Position {
	if s.position == nil {
		if encoder, ok := any(&s.blank).(Positioner[S]); ok {
			s.position = encoder.Position(&s.state)
		}
	}
	return s.position
}

// Weigh returns the weighted sum of reward terms.
func Weigh(terms, weights []float32) (sum float32) {
	for i, weight := range weights {
		sum += float32(weight * terms[i]) // float32() keeps every machine from fusing the two
	}
	return sum
}
