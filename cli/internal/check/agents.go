package check

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

// The agents that only a check has.
const (
	recklessAgent = "reckless"
	forfeitAgent  = "forfeit"
)

// ownAgents makes them, by name.
var ownAgents = map[string]func(spec env.Spec, league int, seed uint64) arena.Player{
	recklessAgent: func(spec env.Spec, _ int, seed uint64) arena.Player {
		return arena.Player{Name: recklessAgent, Agent: func() env.Agent { return newReckless(spec, seed) }, Untimed: true}
	},
	forfeitAgent: func(spec env.Spec, league int, seed uint64) arena.Player {
		f := &forfeiter{seat: spec.NewSeat(league), agent: newReckless(spec, seed)}
		f.valid = f.agent.dice.Intn(1 + f.agent.dice.Intn(spec.MaxTurns)) // early turns are likelier, since many games end early
		return arena.Player{Name: forfeitAgent, Bot: f, Untimed: true}
	},
}

// reckless plays at random, and also gives orders that the port thinks are wasted: masked actions, and its
// earlier answers. No other agent would show a rule that is too strict, such as a cooldown that is too long.
type reckless struct {
	controls env.Controls
	fixed    int // the number of fixed actions
	dice     env.Rand
	obs      env.Observation
	answers  [][]string
}

func newReckless(spec env.Spec, seed uint64) *reckless {
	set := spec.FeatureSets[0]
	return &reckless{controls: set.NewControls(), fixed: len(set.Actions), dice: env.Rand(seed)}
}

func (r *reckless) Decide(seat env.Seat) {
	r.controls.Begin(seat)
	var wild []string
	switch roll := r.dice.Intn(6); {
	case roll == 0 && len(r.answers) > 0:
		wild = r.answers[len(r.answers)-1]
	case roll == 1 && len(r.answers) > 0:
		wild = r.answers[r.dice.Intn(len(r.answers))]
	case roll == 2 && r.fixed > 0:
		wild = r.unmasked(seat)
	}
	r.decide(func() int { return r.obs.Draw(&r.dice) })
	if wild != nil {
		_ = seat.ReadAnswer(wild) // if it would forfeit, the legal answer stands
	}
	r.answers = append(r.answers, replay.AnswerOf(seat))
}

// unmasked returns an answer whose first decisions ignore the mask, and takes it back.
func (r *reckless) unmasked(seat env.Seat) []string {
	defer r.controls.Rewind()
	defer func() { _ = recover() }() // an encoder may never have been given a masked action
	left := 8                        // after these, legal actions bring the answer to an end
	r.decide(func() int {
		left--
		if left < 0 {
			return r.obs.Draw(&r.dice)
		}
		return r.dice.Intn(r.fixed)
	})
	return replay.AnswerOf(seat)
}

func (r *reckless) decide(pick func() int) {
	for _, due := r.controls.Next(); due; _, due = r.controls.Next() {
		r.controls.Observe(&r.obs)
		r.controls.Choose(pick())
	}
}

// forfeiter is reckless, and on one turn spoils a line. It is a bot, because an agent cannot write an invalid one.
type forfeiter struct {
	seat  env.Seat
	agent *reckless
	valid int // the answers that are left before the invalid one
}

func (f *forfeiter) Ask(_ context.Context, input []byte, _ int, _ time.Duration) ([]string, error) {
	if err := f.seat.Read(env.NewScanner(bytes.NewReader(input))); err != nil {
		return nil, fmt.Errorf("could not read its input: %w", err)
	}
	f.agent.Decide(f.seat)
	answer := replay.AnswerOf(f.seat)
	if f.valid == 0 {
		answer[f.agent.dice.Intn(len(answer))] = "?"
	}
	f.valid--
	return answer, nil
}

func (f *forfeiter) Close() int64 { return 0 }
