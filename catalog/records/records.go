// Package records describes what is particular to a game in the files that "broadside replay" opens.
// A game needs none of it: the seed and the orders give a replay, and a seat reads a bot's input.
package records

import (
	"iter"

	"github.com/broadside/broadside/env"
)

// Readers get more out of one game's files than its rules alone can. Each is optional.
type Readers struct {
	// Keyframes reads the "view" of every frame in one of the site's replays. It returns the seed and the
	// options that they show, and the position before each turn and at the end. It returns no keyframes
	// if the views are another game's.
	Keyframes func(views []string) (env.Setup, []Keyframe, error)

	// Recall is for a game whose seat can read a bot's input whatever the bot answered. From the seat
	// after each turn's input, it works out the answer to every turn but the last, and any warnings.
	Recall func(seats iter.Seq[env.Seat]) (answers []Answer, doubts []string)
	// NewCheck returns a function that sees the seat after each turn of a bot's input. It fails if the
	// seat shows that earlier turns are missing.
	NewCheck func() func(seat env.Seat) error
	// IsFirst reports whether an input can only be a game's first.
	IsFirst func(input string) bool
}

// Keyframe is a position as CodinGame recorded it, which is evidence against which the rules are checked.
type Keyframe struct {
	// Inputs has what each player read.
	Inputs []string
	// Difference compares what the inputs leave out with a game. It returns "" if they agree.
	Difference func(game env.Game) string
}

// Answer sets a bot's own answer on its seat.
type Answer func(seat env.Seat)
