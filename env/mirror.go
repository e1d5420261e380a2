package env

// Mirror is what a Seat may add if the players start on opposite sides of the
// board. The gym can then show both the game as player 0 sees it.
type Mirror interface {
	// Reflect makes image, a seat from Spec.NewSeat, the mirror image of this one, its answer included.
	Reflect(image Seat)
	// Follow sets this turn's answer to the mirror image of the image's.
	Follow(image Seat)
}
