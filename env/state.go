// Package env holds the contracts that every game meets. The trainer, the
// searches, the arena and the exporter know games only through them.
//
// An author writes a State, which has the rules and the text protocol, and an
// Encoder for each feature set. Define and Encode derive the rest from those:
// the Game that referees, each player's Seat, and the Controls through which
// an agent takes decisions and imagines futures.
package env

// Limits that every game keeps to, so that agents can use fixed arrays.
const (
	MaxPlayers = 4
	MaxTerms   = 16
	// LongestGame is in turns. A replay of any game that long can be opened.
	LongestGame = 4096
)

// State is a game's position with its rules and its text. O is the game's own type of order.
//
// One type serves the referee, which knows everything, and each player, whose
// copy holds only what ReadInput has told it. Assignment copies a State, unless it is a Copier.
type State[O any] interface {
	// Reset starts a game on a zero State, or says what is wrong with the setup.
	Reset(setup Setup) error
	// Moves reports whether the player is asked for an answer this turn. The game is over when nobody is.
	Moves(player int) bool
	// Step plays a turn, given each player's orders. It takes all chance from dice, which a search replaces.
	Step(orders [][]O, dice *Rand)
	// Score decides the ranks: higher is better. A lone player wins with a score above 0.
	Score(player int) int
	// Measure writes the quantities that Spec.Terms names. The result is 0 until the game is over,
	// and then from 1 for the only winner to -1 for the only loser.
	Measure(player int, result float32, terms []float32)

	// WriteInput writes what a player who moves reads this turn.
	WriteInput(out *Writer, player int)
	// ReadInput updates a player's own State from that text, and returns which player the reader is in it.
	// The State is zero before the first call.
	ReadInput(in *Input[O]) (player int)
	// Lines is the number of lines that a player who moves must answer.
	Lines(player int) int
	// WriteOrders writes those lines. The viewer and the gym also call it on an unfinished answer, which may have no order yet.
	WriteOrders(out *Writer, player int, orders []O)
	// ReadOrders reads them. An error forfeits, and any orders that come with it are left to Hooks.Forfeit's game.
	ReadOrders(lines []string, player int) ([]O, error)
}

// Input is a turn's text, with what a player knows besides.
type Input[O any] struct {
	*Scanner
	League int // or AnyLeague, if the Spec sets FindsLeague
	Turn   int // the number of inputs that this player has read before
	Last   []O // the player's last answer
}

// Guesser is a State that can fill in what its player does not know. Each simulation starts with a guess.
type Guesser interface {
	Guess(player int, dice *Rand)
}

// Copier is a State or an Encoder that holds slices, so that assignment would not copy it.
type Copier[T any] interface {
	// CopyFrom makes the receiver equal to from, and shares nothing that either may change.
	CopyFrom(from *T)
}

// Hooks changes what the referee does. Each may be nil, and none goes into a submission.
type Hooks[S, O any] struct {
	// Forfeit records that a player is out, and leaves the ending and the ranks to the rules. Without it
	// such a player ranks last, and the game goes on, with no orders from it, while two others are left.
	Forfeit func(s *S, player int)
	// Inform stands in for WriteInput and ReadInput in training, where text would be slow.
	// It is called for players who wait too.
	Inform func(s, seat *S, player int, last []O) (as int)
}

// statePointer lets generic code make a State and call its methods.
type statePointer[S, O any] interface {
	*S
	State[O]
}

// copier returns the function that copies a T.
func copier[T any]() func(to, from *T) {
	if _, own := any((*T)(nil)).(Copier[T]); own {
		return func(to, from *T) { any(to).(Copier[T]).CopyFrom(from) }
	}
	return func(to, from *T) { *to = *from }
}
