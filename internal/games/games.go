// Package games is the table of games and their agents. It turns agent
// strings, such as "search,ms=10", into agents.
package games

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Game is one row of the table.
type Game struct {
	Spec env.Spec

	// The time that CodinGame allows for an answer.
	FirstTurnLimit, TurnLimit time.Duration

	// These are agent strings. A one-player game has no opponents.
	DefaultAgent    string
	DefaultOpponent string
	Yardstick       string   // what training reports against
	Pool            []string // training's scripted opponents

	Agents []Agent
}

// Agent is a built-in agent.
type Agent struct {
	Name, Summary string

	constructor     any
	defaults        any
	build           func(net *nn.Network, config any) agents.Agent
	takesNetwork    bool
	networkOptional bool
}

// scripted is the row of an agent that has no network.
func scripted[C any](name, summary string, newAgent func(C) agents.Agent, defaults func() C) Agent {
	return Agent{
		Name: name, Summary: summary, constructor: newAgent, defaults: defaults(),
		build: func(_ *nn.Network, config any) agents.Agent { return newAgent(config.(C)) },
	}
}

// trained is the row of an agent that plays with a network.
func trained[C any](name, summary string, newAgent func(*nn.Network, C) agents.Agent, defaults func() C) Agent {
	return Agent{
		Name: name, Summary: summary, constructor: newAgent, defaults: defaults(), takesNetwork: true,
		build: func(net *nn.Network, config any) agents.Agent { return newAgent(net, config.(C)) },
	}
}

// orWithoutNetwork allows model=none, which passes the agent a nil network.
func (a Agent) orWithoutNetwork() Agent {
	a.networkOptional = true
	return a
}

// UsageError is a mistake in what the user typed, as opposed to a failure such as a damaged file.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Usagef formats a *UsageError.
func Usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

// All returns every game. The first is the default.
func All() []*Game { return slices.Clone(table) }

// Names lists the games.
func Names() []string {
	var names []string
	for _, g := range table {
		names = append(names, g.Spec.Name)
	}
	return names
}

// Lookup finds a game by name.
func Lookup(name string) (*Game, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return table[i], nil
	}
	return nil, Usagef("unknown game %q: want %s", name, either(Names()))
}

// CheckLeague returns a *UsageError if the game has no such league.
func (g *Game) CheckLeague(league int) error {
	if err := g.Spec.NewGame().Reset(env.Setup{League: league}); err != nil {
		return Usagef("%v", err)
	}
	return nil
}

// AgentNames lists the game's built-in agents.
func (g *Game) AgentNames() []string {
	var names []string
	for _, a := range g.Agents {
		names = append(names, a.Name)
	}
	return names
}

// either joins names as "a, b or c".
func either(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
