package gym

import (
	"errors"
	"fmt"
	"sync"

	"github.com/broadside/broadside/env"
)

// AutoReset says when a batch replaces a finished game.
type AutoReset uint8

const (
	// SameStep starts the next game at once. Batch.Last keeps the finished one.
	SameStep AutoReset = iota
	// NextStep shows the finished game, and spends its next step on starting another.
	NextStep
	// Never leaves a finished game as it is, with rewards of 0, until it is reset.
	Never
)

// Batch steps many games together. It is not safe for concurrent use.
type Batch struct {
	// AutoReset may be changed between steps.
	AutoReset AutoReset
	// Workers is the number of goroutines that share a step, which pays if the
	// opponent is slow. Above 1, Config's functions are called concurrently.
	Workers int
	// Spread, if set, takes the place of Workers. It calls do for each number
	// below count, in any order or all at once, and returns when all have returned.
	Spread func(count int, do func(i int))

	rules      *rules
	envs, last []*Env
	all        []int // every game's number
	outcomes   Outcomes
	errs       []error
	tensors    *tensors
}

// Outcomes is what a step brought to each game; see Outcome. The next Step reuses it.
type Outcomes struct {
	Rewards               []float32 // games × players
	Terminated, Truncated []bool
}

// NewBatch returns a batch as it is after Reset(0).
func NewBatch(spec env.Spec, config Config, games int) (*Batch, error) {
	if games < 1 {
		return nil, fmt.Errorf("a batch cannot have %d games", games)
	}
	r, err := newRules(spec, config)
	if err != nil {
		return nil, err
	}
	b := &Batch{rules: r, envs: make([]*Env, games), last: make([]*Env, games), errs: make([]error, games)}
	b.outcomes = Outcomes{make([]float32, games*len(r.Players)), make([]bool, games), make([]bool, games)}
	for i := range b.envs {
		b.all = append(b.all, i)
		if b.envs[i], err = r.newEnv(int64(i)); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Space describes each game. Its slices must not be changed.
func (b *Batch) Space() Space { return b.rules.Space }

// Len is the number of games.
func (b *Batch) Len() int { return len(b.envs) }

// Env returns one of the games, which may be reset or cloned on its own.
func (b *Batch) Env(i int) *Env { return b.envs[i] }

// Last returns the game that SameStep most recently replaced at i, or nil.
// Its Observe gives the last observation.
func (b *Batch) Last(i int) *Env { return b.last[i] }

// Copy makes game dst a clone of game src; see Env.Restore. The games that follow it stay its own.
func (b *Batch) Copy(dst, src int) { b.envs[dst].Restore(b.envs[src], false) }

// Reset starts game i with seed+i. Each later game's seed is drawn from the one before it.
func (b *Batch) Reset(seed int64) error {
	for i, e := range b.envs {
		if err := e.Reset(seed + int64(i)); err != nil {
			return err
		}
	}
	return nil
}

// Close closes every game.
func (b *Batch) Close() {
	for _, e := range b.envs {
		e.Close()
	}
}

// Step steps every game, given games × players × units actions or
// nil; see Env.Step. If any action is refused, no game has changed.
func (b *Batch) Step(actions []int) (Outcomes, error) { return b.step(b.all, actions) }

// StepSome is Step for the listed games alone. Actions and outcomes are in the order of the list.
func (b *Batch) StepSome(games, actions []int) (Outcomes, error) {
	listed := make([]bool, len(b.envs))
	for _, game := range games {
		if game < 0 || game >= len(b.envs) {
			return Outcomes{}, fmt.Errorf("there is no game %d in a batch of %d", game, len(b.envs))
		}
		if listed[game] {
			return Outcomes{}, fmt.Errorf("game %d is listed twice", game)
		}
		listed[game] = true
	}
	return b.step(games, actions)
}

func (b *Batch) step(games, actions []int) (Outcomes, error) {
	count := len(games)
	if err := b.rules.checkActions(actions, count); err != nil {
		return Outcomes{}, err
	}
	switch {
	case b.Spread != nil:
		b.Spread(count, func(i int) { b.stepRange(games, actions, i, i+1) })
	case b.Workers > 1:
		b.stepInParallel(games, actions)
	default:
		b.stepRange(games, actions, 0, count)
	}
	all := &b.outcomes
	out := Outcomes{all.Rewards[:count*len(b.rules.Players)], all.Terminated[:count], all.Truncated[:count]}
	return out, errors.Join(b.errs[:count]...)
}

func (b *Batch) stepInParallel(games, actions []int) {
	var group sync.WaitGroup
	workers := min(b.Workers, len(games))
	for w := range workers {
		group.Go(func() { b.stepRange(games, actions, len(games)*w/workers, len(games)*(w+1)/workers) })
	}
	group.Wait()
}

func (b *Batch) stepRange(games, actions []int, from, to int) {
	for i := from; i < to; i++ {
		if actions == nil {
			b.errs[i] = b.stepGame(i, games[i], nil)
		} else {
			b.errs[i] = b.stepGame(i, games[i], row(actions, i, b.rules.rows()))
		}
	}
}

// stepGame steps a game, and writes row i of the outcomes.
func (b *Batch) stepGame(i, game int, actions []int) (err error) {
	e, out := b.envs[game], &b.outcomes
	rewards := row(out.Rewards, i, len(b.rules.Players))
	clear(rewards)
	if !e.Over() {
		err = e.play(actions, rewards)
	} else if b.AutoReset != Never {
		err = e.Reset(e.NextSeed)
	}
	out.Terminated[i], out.Truncated[i] = e.ending()
	if b.AutoReset != SameStep || !e.Over() {
		return err
	}
	if b.last[game] == nil {
		b.last[game] = e.Clone()
	}
	last := b.last[game]
	last.episode, e.episode = e.episode, last.episode
	return errors.Join(err, e.Reset(e.NextSeed))
}
