// Package greedy is a simple agent for Ultimate Tic-Tac-Toe. It looks a few
// moves ahead, and counts the small boards that each side has won.
package greedy

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// Config holds the agent's settings.
type Config struct {
	Depth int    `key:"depth" min:"1" max:"6" help:"moves to look ahead"`
	Seed  uint64 `key:"seed" help:"seeds the choice between equal moves"`
}

// Defaults returns the default settings.
func Defaults() Config { return Config{Depth: 2} }

// win is more than any lead in score.
const win = 100

type agent struct {
	depth int
	dice  agents.Dice
	obs   env.Observation
}

// New returns an agent for one game.
func New(config Config) agents.Agent {
	return &agent{depth: config.Depth, dice: agents.Dice{Seed: config.Seed}}
}

func (a *agent) Decide(seat env.Seat) {
	own := seat.(*uttt.Seat)
	a.obs.Clear(0, 0)
	new(uttt.Encoder).Observe(own.State, &own.Plan, &a.obs)
	rng := a.dice.For(&a.obs)
	choice, best, ties := 0, -2*win, 0
	for _, move := range a.obs.Actions {
		value := worth(own.State.State, move, a.depth, 2*win)
		if value > best {
			best, ties = value, 0
		}
		if value == best {
			ties++
			if rng.Intn(ties) == 0 {
				choice = int(move)
			}
		}
	}
	own.Add(choice)
}

// worth is what a move gains against the best replies. It stops at a reply that
// is worth enough, since the mover already has another move that is no worse.
func worth(state uttt.State, move int32, depth, enough int) int {
	mover := state.Mover()
	state.Play(int(move))
	if state.Done() {
		return state.Result(mover) * (win + depth) // the sooner the better
	}
	if depth == 1 {
		return state.Score(mover) - state.Score(1-mover)
	}
	var buffer [uttt.Cells]int32
	best := -2 * win
	for _, reply := range state.AppendValid(buffer[:0]) {
		if value := worth(state, reply, depth-1, -best); value > best {
			best = value
		}
		if best >= enough {
			break
		}
	}
	return -best
}
