// Package utttrecords tells whether a bot's input in Ultimate Tic-Tac-Toe is whole.
package utttrecords

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// Readers are the game's.
func Readers() records.Readers {
	return records.Readers{NewCheck: newListCheck, IsFirst: nobodyHasMoved}
}

func nobodyHasMoved(input string) bool { return strings.HasPrefix(strings.TrimSpace(input), "-1") }

// newListCheck holds an input to its lists of valid moves. The seat accepts a short list, for
// a tester's sake, but here it betrays marks that the seat has not been told of.
func newListCheck() func(env.Seat) error {
	free := false // whether the turns held to an opening are over
	var obs env.Observation
	return func(seat env.Seat) error {
		s := seat.(*uttt.Seat)
		var room [uttt.Cells]int32
		obs.Clear(0, 0)
		new(uttt.Encoder).Observe(s.State, &s.Plan, &obs)
		listed, valid := len(obs.Actions), len(s.State.AppendValid(room[:0]))
		free = free || listed > 1
		if free && listed < valid {
			return fmt.Errorf("it lists %d valid moves, where the moves that it tells of leave %d", listed, valid)
		}
		return nil
	}
}
