// Package env holds the contracts that every game meets. The trainer, the
// search, the arena and the exporter know games only through them.
//
// A Game is the referee and knows everything. A Seat is one player's side of
// the table and knows only what that player was told. A Simulation is a future
// that a Seat imagines.
//
// Players may all move on every turn, or only some. A player who waits has no
// active unit, is sent no input and writes no lines.
package env

// Side is one player's units, as a network sees and moves them. A unit keeps
// its number for the whole game.
type Side interface {
	// Active reports whether the unit needs an action this turn.
	Active(unit int) bool
	// Observe describes the position from an active unit's point of view.
	Observe(unit int, obs *Observation)
	// Choose sets an active unit's action for this turn.
	Choose(unit, action int)
}

// Seat is a player's knowledge of a game, and its answer for this turn.
type Seat interface {
	Side
	// Read takes in one turn of the game's text protocol and clears the answer.
	// It returns io.EOF if the input ends between turns.
	Read(in *Scanner) error
	// AppendAnswer appends the answer in the text protocol.
	AppendAnswer(dst []byte) []byte
	// Imagine starts a simulation from the present, guessing what is hidden.
	// Each call restarts the same Simulation.
	Imagine(rng *Rand) Simulation
}

// Simulation is a possible future, in which the imagining seat is player 0.
type Simulation interface {
	// Side returns nil if the game has no such player.
	Side(player int) Side
	Step()
	Done() bool
	// Measure writes player 0's reward terms; see Spec.Terms.
	Measure(terms []float32)
}

// Moves reports whether a side has a unit that needs an action this turn.
func Moves(side Side) bool {
	for unit := 0; unit < MaxUnits; unit++ {
		if side.Active(unit) {
			return true
		}
	}
	return false
}

// Weigh returns the weighted sum of reward terms.
func Weigh(terms, weights []float32) (sum float32) {
	for i, weight := range weights {
		sum += weight * terms[i]
	}
	return sum
}

// Game referees one game at a time.
type Game interface {
	// Reset starts a new game, or says what is wrong with the setup.
	Reset(setup Setup) error
	// Seat is kept up to date by the game. Step plays what was chosen on it.
	Seat(player int) Seat
	// AppendInput appends the text that the player reads this turn.
	AppendInput(dst []byte, player int) []byte
	// Lines is the number of lines that the player must write this turn, or 0 if it waits.
	Lines(player int) int
	// Answer sets the player's move from its lines, or says why they are invalid.
	Answer(player int, lines []string) error
	// Forfeit ends the game, without playing the turn, as a loss for the player.
	// If every player of several forfeits, it is a draw.
	Forfeit(player int)
	// Step plays one turn. It does nothing once the game is done.
	Step()
	// Turn is the number of turns played.
	Turn() int
	Done() bool
	// Score is the game's own score, which is never negative.
	Score(player int) int
	// Result is 1 for a win, -1 for a loss, and 0 for a draw or an unfinished game.
	Result(player int) int
	// Measure writes the player's reward terms; see Spec.Terms.
	Measure(player int, terms []float32)
	// Clone returns an independent copy.
	Clone() Game
}
