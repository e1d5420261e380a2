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

	rules      *rules
	envs, last []*Env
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

// Copy makes game dst a clone of game src.
func (b *Batch) Copy(dst, src int) {
	if dst != src {
		b.envs[dst].Close()
		b.envs[dst].episode = b.envs[src].Clone().episode
	}
}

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

// Step plays a turn of every game, given games × players × units actions or
// nil; see Env.Step. If any action is refused, no game has changed.
func (b *Batch) Step(actions []int) (Outcomes, error) {
	if err := b.rules.checkActions(actions, len(b.envs)); err != nil {
		return Outcomes{}, err
	}
	if b.Workers > 1 {
		b.stepInParallel(actions)
	} else {
		b.stepRange(actions, 0, len(b.envs))
	}
	return b.outcomes, errors.Join(b.errs...)
}

func (b *Batch) stepInParallel(actions []int) {
	var group sync.WaitGroup
	workers := min(b.Workers, len(b.envs))
	for w := range workers {
		group.Go(func() { b.stepRange(actions, len(b.envs)*w/workers, len(b.envs)*(w+1)/workers) })
	}
	group.Wait()
}

func (b *Batch) stepRange(actions []int, from, to int) {
	units := b.rules.units()
	for i := from; i < to; i++ {
		if actions == nil {
			b.errs[i] = b.step(i, nil)
		} else {
			b.errs[i] = b.step(i, actions[i*units:][:units])
		}
	}
}

func (b *Batch) step(i int, actions []int) (err error) {
	e, out, players := b.envs[i], &b.outcomes, len(b.rules.Players)
	rewards := out.Rewards[i*players:][:players]
	clear(rewards)
	if !e.Over() {
		e.play(actions, rewards)
	} else if b.AutoReset != Never {
		err = e.Reset(nextSeed(e.seed))
	}
	out.Terminated[i], out.Truncated[i] = e.ending()
	if b.AutoReset != SameStep || !e.Over() {
		return err
	}
	if b.last[i] == nil {
		b.last[i] = e.Clone()
	}
	last := b.last[i]
	last.episode, e.episode = e.episode, last.episode
	return e.Reset(nextSeed(last.seed))
}

func nextSeed(seed int64) int64 {
	rng := env.Rand(seed)
	return int64(rng.Uint64() >> 1)
}
