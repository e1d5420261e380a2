package catalog

import (
	"time"

	"github.com/broadside/broadside/env/uttt"
)

// UTTT is Ultimate Tic-Tac-Toe.
func UTTT() Game {
	return Game{
		Spec:            uttt.Spec(),
		FirstTurnLimit:  time.Second,
		TurnLimit:       100 * time.Millisecond,
		Agents:          []Agent{Random(), Policy()},
		DefaultAgent:    "random",
		DefaultOpponent: "random",
		Yardstick:       "random",
		Openings:        2,
	}
}
