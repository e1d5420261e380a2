package server

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

func appendInts(dst []int, values frame.Int32s) []int {
	for _, value := range values {
		dst = append(dst, int(value))
	}
	return dst
}

func (b *batch) checkIndex(index int) error {
	if index < 0 || index >= b.Len() {
		return fmt.Errorf("there is no game %d in a batch of %d", index, b.Len())
	}
	return nil
}

// list returns the games that a request names, or all. The next call reuses the slice.
func (b *batch) list(indices frame.Int32s) ([]int, error) {
	b.listed = appendInts(b.listed[:0], indices)
	for _, index := range b.listed {
		if err := b.checkIndex(index); err != nil {
			return nil, err
		}
	}
	if indices == nil {
		for i := range b.Len() {
			b.listed = append(b.listed, i)
		}
	}
	return b.listed, nil
}

// replace calls do for each place in a list of games. Of a game that is listed twice, only the last counts.
func (b *batch) replace(listed []int, do func(place int, e *gym.Env)) {
	places := make(map[int]int, len(listed))
	for place, index := range listed {
		places[index] = place
		b.replaced(index)
	}
	one := func(place int) {
		if index := listed[place]; places[index] == place {
			do(place, b.Env(index))
		}
	}
	if b.opponents != nil && (b.Workers > 1 || b.opponents.hasGuest()) {
		b.relay.run(len(listed), one)
		return
	}
	for place := range listed {
		one(place)
	}
}

func (b *batch) reset(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	if len(r.Seeds) != len(listed) {
		return nil, fmt.Errorf("got %d seeds for %d games", len(r.Seeds), len(listed))
	}
	// Options can suit one seed and not another, so try them all before losing any game.
	trial := b.spare.Clone()
	for _, seed := range r.Seeds {
		if err := trial.Reset(seed); err != nil {
			return nil, err
		}
	}
	errs := make([]error, len(listed))
	b.replace(listed, func(place int, e *gym.Env) { errs[place] = e.Reset(r.Seeds[place]) })
	if err := errors.Join(errors.Join(errs...), b.start()); err != nil {
		return nil, err
	}
	return b.observe(&request{})
}

func (b *batch) observe(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	return fields{"state": b.state(listed)}, nil
}

func (b *batch) state(listed []int) *state {
	players := b.Space().Players
	b.present.clear()
	for _, index := range listed {
		b.present.add(index, b.Env(index), players, b.opponents)
	}
	return b.present.finish()
}

func (b *batch) step(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	if len(r.Actions) == 0 && len(listed) > 0 {
		return nil, errors.New("the step has no actions")
	}
	b.actions = appendInts(b.actions[:0], r.Actions)
	// Observing each game as soon as it has moved, while it is still in the cache, is faster than a second pass.
	inOnePass := b.Workers <= 1 && !b.opponents.hasGuest()
	if inOnePass {
		players := b.Space().Players
		b.present.clear()
		b.Spread = func(count int, step func(int)) {
			for place, index := range listed[:count] {
				step(place)
				b.present.add(index, b.Env(index), players, b.opponents)
			}
		}
	}
	var out gym.Outcomes
	if r.Indices == nil {
		out, err = b.Step(b.actions)
	} else {
		out, err = b.StepSome(listed, b.actions)
	}
	if err != nil {
		return nil, err
	}
	reply := &b.stepped
	reply.Last, reply.Rewards = nil, out.Rewards
	if inOnePass {
		reply.State = b.present.finish()
	} else {
		reply.State = b.state(listed)
	}
	reply.Terminated = appendFlags(reply.Terminated[:0], out.Terminated)
	reply.Truncated = appendFlags(reply.Truncated[:0], out.Truncated)
	b.last.clear()
	for place, index := range listed {
		b.steps[index]++
		if !out.Terminated[place] && !out.Truncated[place] {
			continue
		}
		b.replaced(index)
		if b.AutoReset == gym.SameStep {
			b.last.add(index, b.Last(index), b.Space().Players, b.opponents)
		}
	}
	if len(b.last.state.Indices) > 0 {
		reply.Last = b.last.finish()
	}
	return reply, nil
}

func (b *batch) copy(r *request) (any, error) {
	if err := errors.Join(b.checkIndex(r.Index), b.checkIndex(r.Source)); err != nil {
		return nil, err
	}
	b.replace([]int{r.Index}, func(int, *gym.Env) { b.Copy(r.Index, r.Source) })
	return fields{}, nil
}
