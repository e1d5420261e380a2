package env

// Certain is what a Seat may add if its simulations hold no chance: within a turn, the
// same actions always lead to the same position. A search can then skip those that it has seen.
type Certain interface {
	Certain() bool
}
