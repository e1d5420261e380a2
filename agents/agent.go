// Package agents holds the contract that every agent meets, search budgets,
// and the loop that plays an agent on standard input and output.
package agents

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/broadside/broadside/env"
)

// Agent plays one game, so it may remember earlier turns.
type Agent = env.Agent

// Play answers every turn on in until the input ends.
func Play(seat env.Seat, agent Agent, in io.Reader, out io.Writer) error {
	scanner := env.NewScanner(in)
	var answer []byte
	for turn := 1; ; turn++ {
		if err := seat.Read(scanner); err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("input of turn %d: %w", turn, err)
		}
		agent.Decide(seat)
		if turn == 1 {
			runtime.GC() // now, so that only an agent that goes on allocating is ever paused
		}
		answer = seat.AppendAnswer(answer[:0])
		if _, err := out.Write(answer); err != nil {
			return err
		}
	}
}

// Main is the whole of a submission's main function.
func Main(seat env.Seat, agent Agent) {
	debug.SetGCPercent(50) // the arena may allow only 256 MB
	if err := Play(seat, agent, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
