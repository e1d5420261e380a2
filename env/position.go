package env

// Position is what the Simulation of a turn-based game may add, to make tree
// search faster and surer. Each player has only unit 0.
type Position interface {
	Simulation
	// Mover is the player whose turn it is.
	Mover() int
	// AppendMoves appends the mover's legal actions, of which it may leave out
	// those that are certain to be no better than one that it keeps.
	AppendMoves(dst []uint16) []uint16
	// Play is Choose for the mover's unit, and then Step.
	Play(action int)
	// Verdict is player 0's result with best play, as 1, 0 or -1, if that is
	// plain to see. It is always known once the game is done.
	Verdict() (result int, known bool)
	// Playout finishes the game with random moves, and returns player 0's result.
	Playout(rng *Rand) int
	// Key is a hash of all that matters to the rest of the game.
	Key() uint64
}
