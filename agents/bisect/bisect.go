// Package bisect is the agent that solves Shadows of the Knight by binary search on both axes.
package bisect

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

// Config holds the agent's settings. It has none.
type Config struct{}

// Defaults returns the default settings.
func Defaults() Config { return Config{} }

type agent struct{}

// New returns an agent for one game.
func New(Config) agents.Agent { return agent{} }

func (agent) Decide(seat env.Seat) {
	s := seat.(*shadows.Seat)
	s.Target = shadows.Point{X: (s.Box.Min.X + s.Box.Max.X) / 2, Y: (s.Box.Min.Y + s.Box.Max.Y) / 2}
}
