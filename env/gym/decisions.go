package gym

import (
	"fmt"
	"iter"

	"github.com/broadside/broadside/env"
)

// unit is one decision of a step.
type unit struct {
	key int // or env.NoKey if none is due
	env.Observation
}

func (u *unit) active() bool { return u.key != env.NoKey }

// places counts from 0.
var places = func() (all [env.MaxActions]int32) {
	for i := range all {
		all[i] = int32(i)
	}
	return all
}()

// legal lists the gym's actions that a unit's mask allows.
func (r *rules) legal(u *unit) []int32 {
	switch {
	case !u.active():
		return places[:1] // so that a softmax over the mask is defined
	case r.acting.MaxCandidates > 0:
		return places[:len(u.Actions)]
	}
	return u.Actions
}

// next moves on to the following decision of a set without Units.
func (c *Controls) next() {
	c.clearUnits()
	if key, due := c.actor.Next(); due {
		c.observe(&c.units[0], key)
	}
}

func (c *Controls) clearUnits() {
	c.looked = true
	for i := range c.units {
		if u := &c.units[i]; u.active() {
			u.key = env.NoKey
			u.Clear(c.rules.Set.Values, 0)
		}
	}
}

// look brings the units up to date. It leaves the seat's answer and the encoders' memory as they were.
func (c *Controls) look() {
	if c.looked {
		return
	}
	c.clearUnits()
	if !c.asked {
		return
	}
	c.keep()
	c.actor.Begin(c.shown)
	for key, due := c.actor.Next(); due; key, due = c.actor.Next() {
		c.observe(&c.units[key], key)
	}
	c.actor.Rewind()
	if c.viewer != nil && c.rules.showsFeatures() {
		c.viewer.Begin(c.shown)
		for key, due := c.viewer.Next(); due; key, due = c.viewer.Next() {
			c.viewer.Observe(&c.seen)
			c.units[key].Facts, c.seen.Facts = c.seen.Facts, c.units[key].Facts
		}
		c.viewer.Rewind()
	}
	c.seat.Follow(c.kept)
}

// keep saves the seat's answer, which an encoder's Begin would clear.
func (c *Controls) keep() {
	if c.kept == nil {
		c.kept = c.rules.Spec.NewSeat(c.rules.config.League)
	}
	c.kept.Follow(c.seat)
}

// observe cuts an observation down to the declared sizes if it must, and then sets err.
func (c *Controls) observe(u *unit, key int) {
	set := &c.rules.acting
	u.key = key
	c.actor.Observe(&u.Observation)
	if len(u.Actions) == 0 {
		c.err = fmt.Errorf("the feature set %s allows no action in decision %d", set.Name, key)
		u.Allow(0)
	}
	if most := set.MaxCandidates; len(u.Candidates) > most {
		c.err = fmt.Errorf("the feature set %s offers %d candidates in decision %d, but its MaxCandidates is %d",
			set.Name, len(u.Candidates), key, most)
		u.Actions, u.Candidates = u.Actions[:most], u.Candidates[:most]
	}
}

// notBegun is the turn of controls that have not seen the present position.
const notBegun = -2

// controlsOf returns the controls of one of the caller's players, at the present position.
func (e *Env) controlsOf(player int) *Controls {
	c := e.controls[player]
	if c == nil {
		c = e.Controls(e.game.Seat(player), player)
		e.controls[player] = c
	}
	turn, done := e.game.Turn(), e.game.Done()
	if done {
		turn = -1 // a forfeit can end a game within a turn
	}
	if c.turn != turn {
		c.turn = turn
		c.begin(c.seat.Moves() || done && e.rules.Set.ObservesEnd && e.rules.acting.ObservesEnd)
	}
	return c
}

// checkDecisions finds a step that cannot be shown. One of independent decisions with fixed actions always can.
func (e *Env) checkDecisions() error {
	if !e.rules.stepwise && e.rules.acting.MaxCandidates == 0 {
		return nil
	}
	for _, player := range e.rules.Players {
		c := e.controlsOf(player)
		c.look()
		if c.err != nil {
			return fmt.Errorf("seed %d, turn %d: %w", e.setup.Seed, e.game.Turn()+1, c.err)
		}
	}
	return nil
}

// Decisions yields each active unit of one of Space.Players, with what a network would read. That must not be changed.
func (e *Env) Decisions(player int) iter.Seq2[int, *env.Observation] {
	return func(yield func(int, *env.Observation) bool) {
		c := e.controlsOf(player)
		c.look()
		for i := range c.units {
			if u := &c.units[i]; u.active() && !yield(i, &u.Observation) {
				return
			}
		}
	}
}

// Preview returns, as text, the answer that one of Space.Players would have after these actions, one for each unit.
func (e *Env) Preview(player int, actions []int) string {
	c := e.controlsOf(player)
	trial := c.cloneFor(e.rules, c.seat.Clone())
	if trial.turn == notBegun {
		trial.begin(c.asked)
	}
	trial.choose(actions)
	trial.finish()
	return string(trial.seat.AppendAnswer(nil))
}
