package selfplay

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/forward"
)

// midTurn is controls whose turn starts after some decisions that have been taken, so that a search can start there.
type midTurn struct {
	env.Controls
	taken []int
}

func (m *midTurn) Begin(env.Seat) { m.Rewind() }

func (m *midTurn) Rewind() {
	m.Controls.Rewind()
	m.repeat(m.Controls)
}

func (m *midTurn) Imagine(dice *env.Rand) env.Simulation {
	future := m.Controls.Imagine(dice)
	if len(m.taken) > 0 {
		m.repeat(future.Side(m.Player()))
	}
	return future
}

func (m *midTurn) repeat(side env.Side) {
	for _, action := range m.taken {
		side.Next()
		side.Choose(action)
	}
}

// evaluator is the tree.Evaluator of a network at full precision.
type evaluator struct {
	forward.Pass
	err error // the first fault in an observation
}

func (e *evaluator) Evaluate(obs *env.Observation, gaps []float32) float32 {
	if e.err == nil {
		e.err = forward.Bound(obs)
	}
	if e.err != nil {
		clear(gaps)
		return 0
	}
	e.Run(obs)
	row, places := e.Logits(0)
	top := row[places[0]]
	for i, place := range places {
		gaps[i] = row[place]
		if gaps[i] > top {
			top = gaps[i]
		}
	}
	for i := range gaps {
		gaps[i] -= top
	}
	return e.Value(0)
}
