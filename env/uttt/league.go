package uttt

// doubt works out the league for a seat that was not told it.
//
// The seat takes the game for league 1 while it can be. Its moves are then
// valid on either board, and one careless move loses the single board, where
// it costs little on the full one. The first input settles the matter unless
// the other player opened at 0 0 or a tester cut the list short.
type doubt struct {
	open bool  // whether both leagues are still possible
	full State // the same moves on the full board, while they are
}

// see takes in a move that was played or listed. If only one of the boards
// allows it, the doubt is over, and position is left on that board.
func (d *doubt) see(position *State, action int) {
	if !d.open || position.Valid(action) == d.full.Valid(action) {
		return
	}
	d.open = false
	if d.full.Valid(action) {
		*position = d.full
	}
}

// play keeps the full board up to date with a move that see has taken in.
func (d *doubt) play(action int) {
	if d.open {
		d.full.Play(action)
	}
}
