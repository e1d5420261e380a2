package gym

import "github.com/broadside/broadside/env"

// Controls observe and move one seat for one game, in an environment's terms: its feature
// set, views, actions and mirror. With them, a policy from the gym can play as an env.Agent:
//
//	for due := c.Begin(); due; due = c.Choose(pick(&sparse)) {
//		sparse.Clear()
//		c.Observe(&sparse)
//	}
//
// If the feature set has Units, a turn is one Observe and one Choose, and Begin may be left out.
type Controls struct {
	rules    *rules
	mirrored bool
	seat     env.Seat // the game's own
	// shown is where the encoders work. It is a copy of the seat if it is mirrored or holds a half-made answer.
	shown env.Seat
	kept  env.Seat // holds the seat's answer while the encoders use the seat itself

	// actor takes the actions. With the full action set, viewer gives the features, and otherwise it is nil.
	actor, viewer env.Controls
	atStart       env.Controls // the actor before this turn, if a step is one decision

	turn   int   // how far an Env's game had come at begin; see controlsOf
	asked  bool  // whether the encoders may be used this turn
	chosen []int // the turn's actions so far
	masked bool

	units  []unit
	looked bool // whether units are up to date
	seen   env.Observation
	err    error
}

// Controls returns controls for a player's seat in any game of the same Spec. It is safe for concurrent use.
func (e *Env) Controls(seat env.Seat, player int) *Controls {
	return newControls(e.rules, seat, e.rules.mirrors(player))
}

func newControls(r *rules, seat env.Seat, mirrored bool) *Controls {
	c := &Controls{rules: r, seat: seat, mirrored: mirrored, units: make([]unit, r.Units)}
	c.forget()
	return c
}

// forget prepares for a new game.
func (c *Controls) forget() {
	c.turn, c.shown, c.asked, c.atStart, c.chosen, c.err = notBegun, nil, false, nil, c.chosen[:0], nil
	if c.actor != nil && !c.rules.remembers {
		return
	}
	c.actor = c.rules.acting.NewControls()
	if c.rules.config.FullActions {
		c.viewer = c.rules.Set.NewControls()
	}
}

// cloneFor copies an Env's controls to a clone of their seat, by taking the turn's actions again.
func (c *Controls) cloneFor(r *rules, seat env.Seat) *Controls {
	clone := &Controls{rules: r, seat: seat, mirrored: c.mirrored, units: make([]unit, r.Units), turn: notBegun}
	if c.viewer != nil {
		clone.viewer = c.viewer.Clone()
	}
	if c.atStart == nil {
		clone.actor = c.actor.Clone()
		return clone
	}
	clone.actor, clone.turn = c.atStart.Clone(), c.turn
	clone.begin(c.asked)
	for _, action := range c.chosen {
		clone.choose([]int{action})
	}
	return clone
}

// Begin starts a turn, and reports whether its answer needs any Choose.
func (c *Controls) Begin() (due bool) {
	c.begin(c.seat.Moves())
	return c.goOn(c.asked && (!c.rules.stepwise || c.units[0].active()))
}

// Observe appends the player's observation.
func (c *Controls) Observe(s *Sparse) {
	if !c.rules.stepwise || c.shown == nil {
		c.begin(c.seat.Moves())
	}
	s.addPlayer(c)
}

// Choose takes an action of Space.Actions for each unit, and reports whether the answer needs more.
// It passes over inactive units, and over those whose action is negative if the set has Units.
//
// A masked action is carried out if the set has Units and fixed actions; see Masked. In other sets
// it names no candidate, or would mislead the later decisions, so the first legal action stands for it.
func (c *Controls) Choose(actions []int) (due bool) {
	if c.shown == nil || !c.rules.stepwise && !c.asked {
		c.begin(c.seat.Moves())
	}
	return c.goOn(c.choose(actions))
}

// Masked reports whether the last answer has a masked action. Such an answer must reach
// the game as text, which the game may waste or refuse. In the gym, Fallible sees to that.
func (c *Controls) Masked() bool { return c.masked }

// Err reports a decision that did not fit the sizes that its feature set declares.
func (c *Controls) Err() error { return c.err }

func (c *Controls) goOn(due bool) bool {
	if !due {
		c.finish()
	}
	return due
}

func (c *Controls) begin(asked bool) {
	r := c.rules
	c.asked, c.looked, c.masked, c.chosen, c.atStart = asked, false, false, c.chosen[:0], nil
	switch {
	case r.stepwise && asked || c.mirrored && (r.stepwise || c.shown == nil || !c.shown.Moves()):
		c.shown = c.seat.Clone()
	case !c.mirrored:
		c.shown = c.seat
	}
	if c.mirrored {
		r.Layout.Reflect(c.seat, c.shown)
	}
	if r.stepwise && asked {
		c.atStart = c.actor.Clone()
		c.actor.Begin(c.shown)
		c.next()
	}
}

// choose reports whether another decision is due.
func (c *Controls) choose(actions []int) (due bool) {
	if !c.asked {
		return false
	}
	c.look()
	if c.rules.stepwise {
		if c.units[0].active() {
			c.take(&c.units[0], actions[0])
			c.next()
		}
		return c.units[0].active()
	}
	c.actor.Begin(c.shown)
	for key, due := c.actor.Next(); due; key, due = c.actor.Next() {
		if key < len(actions) && actions[key] >= 0 {
			c.take(&c.units[key], actions[key])
		}
	}
	return false
}

// take hands one of the gym's actions to the encoder.
func (c *Controls) take(u *unit, action int) {
	c.chosen = append(c.chosen, action)
	own, legal := int32(action), false
	if c.rules.acting.MaxCandidates == 0 {
		// Legal actions rise, so none lies beyond the place of its own number.
		for place := min(action, len(u.Actions)-1); place >= 0 && u.Actions[place] >= own; place-- {
			legal = u.Actions[place] == own
		}
	} else if action >= 0 && action < len(u.Actions) {
		own, legal = u.Actions[action], true
	}
	switch {
	case legal:
	case c.rules.stepwise || c.rules.acting.MaxCandidates > 0:
		own = u.Actions[0]
	default:
		c.masked = true
	}
	c.actor.Choose(int(own))
}

// finish puts the whole answer on the game's seat.
func (c *Controls) finish() {
	if !c.asked {
		return
	}
	if c.mirrored {
		c.rules.Layout.Follow(c.seat, c.shown)
	} else if c.shown != c.seat {
		c.seat.Follow(c.shown)
	}
	c.informViewer()
	c.asked, c.atStart = false, nil
}
