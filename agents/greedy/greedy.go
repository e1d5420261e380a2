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
	s, rng := seat.(*uttt.Seat), a.dice.For(seat)
	var buffer [uttt.Cells]uint16
	s.Observe(0, &a.obs)
	best, ties := -2*win, 0
	for _, move := range a.obs.AppendLegal(buffer[:0]) {
		value := worth(s.State, move, a.depth, 2*win)
		if value > best {
			best, ties = value, 0
		}
		if value == best {
			if ties++; rng.Intn(ties) == 0 {
				s.Move = int(move)
			}
		}
	}
}

// worth is what a move gains against the best replies. It stops at a reply that
// is worth enough, since the mover already has another move that is no worse.
func worth(state uttt.State, move uint16, depth, enough int) int {
	mover := state.Mover()
	if state.Play(int(move)); state.Done() {
		return state.Result(mover) * (win + depth) // the sooner the better
	}
	if depth == 1 {
		return state.Score(mover) - state.Score(1-mover)
	}
	var buffer [uttt.Cells]uint16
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
