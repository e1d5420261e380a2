package env

// Nearest is what a Seat may add so that the gym can quickly turn a scripted agent's
// answer into actions. Without it, the gym tries each action and compares the text.
type Nearest interface {
	// NearestAction returns the legal action of the seat's own set that comes nearest to an active unit's
	// answer, and whether it gives that very answer. Action a is legal if bit a%64 of legal[a/64] is set.
	NearestAction(unit int, legal []uint64) (action int, exact bool)
}
