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
type Agent interface {
	// Decide sets this turn's answer on the seat.
	Decide(seat env.Seat)
}

// Viewing returns an agent that sees its seat through a FeatureSet's functions.
func Viewing(agent Agent, observe func(env.Side, int, *env.Observation), choose func(env.Side, int, int)) Agent {
	return &viewing{agent: agent, observe: observe, choose: choose}
}

type viewing struct {
	agent      Agent
	observe    func(env.Side, int, *env.Observation)
	choose     func(env.Side, int, int)
	seat, view env.Seat
}

func (v *viewing) Decide(seat env.Seat) {
	if seat != v.seat {
		v.seat, v.view = seat, env.NewView(seat, v.observe, v.choose)
	}
	v.agent.Decide(v.view)
}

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

// Dice gives an agent random numbers that depend on its seed and on the first
// position it sees, so games differ from each other and yet each repeats.
type Dice struct {
	Seed uint64
	rng  env.Rand
	cast bool
}

// For returns the generator for the seat's game.
func (d *Dice) For(seat env.Seat) *env.Rand {
	if !d.cast {
		d.rng, d.cast = env.Rand(d.Seed), true
		var obs env.Observation
		for unit := 0; unit < env.MaxUnits; unit++ {
			if seat.Active(unit) {
				seat.Observe(unit, &obs)
				break
			}
		}
		for _, f := range obs.Features {
			d.rng = env.Rand(d.rng.Uint64() + uint64(f))
		}
	}
	return &d.rng
}
