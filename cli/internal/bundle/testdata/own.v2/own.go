// Package own stands for a user's code: further feature sets for Shadows, and an agent.
// The dot in its path is one that the linker escapes.
package own

import (
	"embed"
	"math"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

//go:embed *.go
var Files embed.FS

// Jumps is the encoder of a feature set that jumps to a corner of the box.
type Jumps struct{ shadows.Encoder }

func (Jumps) Observe(s *shadows.State, _ *env.Plan[shadows.Point], obs *env.Observation) {
	obs.Features = append(obs.Features, uint16(s.JumpsLeft%4))
	obs.AllowBits(0, 3)
}

func (Jumps) Choose(s *shadows.State, plan *env.Plan[shadows.Point], action int) {
	plan.Add([2]shadows.Point{s.Box.Min, s.Box.Max}[action])
}

// More adds a feature to the game's own.
type More struct{ shadows.Encoder }

func (m More) Observe(s *shadows.State, plan *env.Plan[shadows.Point], obs *env.Observation) {
	m.Encoder.Observe(s, plan, obs)
	obs.Features = append(obs.Features, 0)
}

type config struct {
	Pause   time.Duration `key:"pause"`
	Ceiling float32
	Skips   map[string]int
	Pick    func(shadows.Box) shadows.Point
	Unset   *int
	shift   struct{ by int }
}

func lowCorner(box shadows.Box) shadows.Point { return box.Min }

type agent struct{ config }

func newAgent(c config) agents.Agent { return &agent{c} }

func (a *agent) Decide(seat env.Seat) {
	s := seat.(*shadows.Seat)
	if a.Pause == time.Second && a.Ceiling > math.MaxFloat32 && a.Skips["a"] == a.shift.by {
		s.Add(a.Pick(s.State.Box))
	}
}

// Agent returns a constructor and a Config, neither of which is exported.
func Agent() (constructor, defaults any) {
	c := config{Pause: time.Second, Ceiling: float32(math.Inf(1)), Skips: map[string]int{"a": 2}, Pick: lowCorner}
	c.shift.by = 2
	return newAgent, c
}
