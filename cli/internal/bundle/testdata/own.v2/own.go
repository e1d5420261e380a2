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

// ObserveJumps has no use for the seat's own Observe.
func ObserveJumps(side env.Side, _ int, obs *env.Observation) {
	obs.Clear()
	obs.Features, obs.Legal = append(obs.Features, uint16(side.(*shadows.Seat).JumpsLeft%4)), 3
}

// ObserveMore adds to it.
func ObserveMore(side env.Side, unit int, obs *env.Observation) {
	side.Observe(unit, obs)
	obs.Features = append(obs.Features, 0)
}

// ObserveDirectly calls it on the seat's own type.
func ObserveDirectly(side env.Side, unit int, obs *env.Observation) {
	side.(*shadows.Seat).Observe(unit, obs)
}

// ChooseCorner jumps to a corner of the box.
func ChooseCorner(side env.Side, _, action int) {
	seat := side.(*shadows.Seat)
	seat.Target = [2]shadows.Point{seat.Box.Min, seat.Box.Max}[action]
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
		s.Target = a.Pick(s.Box)
	}
}

// Agent returns a constructor and a Config, neither of which is exported.
func Agent() (constructor, defaults any) {
	c := config{Pause: time.Second, Ceiling: float32(math.Inf(1)), Skips: map[string]int{"a": 2}, Pick: lowCorner}
	c.shift.by = 2
	return newAgent, c
}
