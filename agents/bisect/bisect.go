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
	own := seat.(*shadows.Seat)
	box := own.State.Box
	own.Add(shadows.Point{X: (box.Min.X + box.Max.X) / 2, Y: (box.Min.Y + box.Max.Y) / 2})
}
