package gym

import "github.com/broadside/broadside/env"

// Nearest writes the legal actions with which one of Space.Players would come nearest, in this step, to the answer
// on another seat, and whether each gives just what that has. There is one for each unit; an inactive one has 0.
func (e *Env) Nearest(player int, answer env.Seat, actions []int, exact []bool) {
	clear(actions)
	clear(exact)
	c := e.controlsOf(player)
	c.look()
	if !c.asked {
		return
	}
	wanted := c.asShown(answer)
	if e.rules.stepwise {
		if c.units[0].active() {
			actions[0], exact[0] = c.nearest(&c.units[0], wanted)
		}
		return
	}
	c.keep()
	if wanted == c.seat {
		wanted = c.kept
	}
	c.actor.Begin(c.shown)
	for key, due := c.actor.Next(); due; key, due = c.actor.Next() {
		actions[key], exact[key] = c.nearest(&c.units[key], wanted)
		c.take(&c.units[key], actions[key])
	}
	c.actor.Rewind()
	c.chosen = c.chosen[:0]
	c.seat.Follow(c.kept)
}

// asShown returns an answer as it looks in the mirror, if there is one.
func (c *Controls) asShown(answer env.Seat) env.Seat {
	if !c.mirrored {
		return answer
	}
	image, own := c.shown.Clone(), c.seat.Clone()
	own.Follow(answer)
	c.rules.Layout.Follow(image, own)
	return image
}

func (c *Controls) nearest(u *unit, wanted env.Seat) (action int, exact bool) {
	action, exact = c.actor.Nearest(&u.Observation, wanted)
	if c.rules.acting.MaxCandidates > 0 {
		action = u.Index(action)
	}
	return action, exact
}

// follow ends a turn whose answer is already on the seat. For the sake of their memory, the encoders take
// the given actions, and for the decisions that are left, those that come nearest to the answer.
func (c *Controls) follow(actions []int) {
	if c.asked && c.rules.remembers {
		c.chosen = append(c.chosen, actions...)
		actions, c.chosen = c.chosen, nil
		if c.atStart != nil {
			c.actor = c.atStart
		}
		c.imitate(c.actor, actions)
		c.informViewer()
	}
	c.asked, c.atStart = false, nil
}

// informViewer shows the features' encoder an answer that was given with the full action set.
func (c *Controls) informViewer() {
	if c.viewer != nil && c.rules.remembers {
		c.imitate(c.viewer, nil)
	}
}

// imitate takes an encoder through the turn on a copy of the seat. Only the actor can be given actions.
func (c *Controls) imitate(encoder env.Controls, actions []int) {
	wanted := c.asShown(c.seat)
	encoder.Begin(wanted.Clone())
	var u unit
	for key, due := encoder.Next(); due; key, due = encoder.Next() {
		if len(actions) > 0 {
			c.observe(&u, key)
			c.take(&u, actions[0])
			actions = actions[1:]
			continue
		}
		encoder.Observe(&u.Observation)
		action, _ := encoder.Nearest(&u.Observation, wanted)
		encoder.Choose(action)
	}
}
