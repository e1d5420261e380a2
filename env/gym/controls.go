package gym

import "github.com/broadside/broadside/env"

// Controls observe and move one seat in an environment's terms: its feature set,
// views, action set and mirror. With them, a policy that was trained in the gym
// can play as an agents.Agent.
type Controls struct {
	rules  *rules
	seat   env.Seat   // the game's own
	mirror env.Mirror // the same, if the player is shown its image
	shown  env.Seat   // the seat or its image
	view   env.Seat   // that, through the feature set
	unit   env.Observation
}

// Controls returns controls for a player's seat in any game of the same Spec. It is safe for concurrent use.
func (e *Env) Controls(seat env.Seat, player int) *Controls {
	c := new(Controls)
	c.attach(e.rules, seat, player)
	return c
}

func (e *Env) controlsOf(player int) *Controls {
	c := &e.controls[player]
	if seat := e.game.Seat(player); seat != c.seat {
		c.attach(e.rules, seat, player)
	}
	return c
}

func (c *Controls) attach(r *rules, seat env.Seat, player int) {
	c.rules, c.seat, c.shown, c.mirror = r, seat, seat, nil
	if mirror, ok := seat.(env.Mirror); ok && r.config.OwnSide && player == 1 {
		c.mirror, c.shown = mirror, r.Spec.NewSeat(r.config.League)
	}
	c.view = r.Spec.View(c.shown)
}

// Choose takes an action of Space.Actions for each unit. It passes over
// inactive units, and those whose action is negative.
func (c *Controls) Choose(actions []int) {
	if c.mirror != nil {
		c.mirror.Reflect(c.shown)
	}
	for unit, action := range actions {
		switch {
		case action < 0 || !c.seat.Active(unit):
		case c.rules.config.FullActions:
			c.shown.(env.Board).ChooseFull(unit, action)
		default:
			c.view.Choose(unit, action)
		}
	}
	if c.mirror != nil {
		c.mirror.Follow(c.shown)
	}
}

// Observe appends the player's observation.
func (c *Controls) Observe(s *Sparse) {
	if c.mirror != nil {
		c.mirror.Reflect(c.shown)
	}
	for unit := range c.rules.Spec.Units {
		c.observeUnit(s, unit)
	}
	if c.rules.config.Views&Planes != 0 {
		start := len(s.Marks)
		s.Marks = c.shown.(env.Board).AppendMarks(s.Marks)
		s.MarkCounts = append(s.MarkCounts, uint32(len(s.Marks)-start))
	}
}

func (c *Controls) observeUnit(s *Sparse, unit int) {
	config, obs := &c.rules.config, &c.unit
	active, wantsFeatures := c.seat.Active(unit), config.Views&(Indices|Features) != 0
	s.Active = append(s.Active, active)
	obs.Clear()
	if active && (wantsFeatures || !config.FullActions) {
		c.view.Observe(unit, obs)
	}
	if wantsFeatures {
		s.FeatureCounts = append(s.FeatureCounts, uint16(len(obs.Features)))
		s.Features = append(s.Features, obs.Features...)
	}
	start := len(s.Legal)
	for range c.rules.maskWords() {
		s.Legal = append(s.Legal, 0)
	}
	switch legal := s.Legal[start:]; {
	case !active:
		legal[0] = 1 // action 0, so that a softmax over the mask is defined
	case config.FullActions:
		c.shown.(env.Board).LegalFull(unit, legal)
	default:
		legal[0] = obs.Legal
		copy(legal[1:], obs.Wide)
	}
}
