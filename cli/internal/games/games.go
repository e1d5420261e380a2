// Package games holds a program's catalog once it is checked, and turns agent
// strings, such as "search,ms=10", into agents.
package games

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models/nn"
)

// Table is a program's games. The first is the default.
type Table []*Game

// Game is one row of a Table.
type Game struct {
	catalog.Game
	Agents []Agent
}

// Agent is one of a game's built-in agents.
type Agent struct {
	catalog.Agent
	scripts []string // the names of the game's scripted agents
}

// NewTable checks a catalog.
func NewTable(games catalog.Catalog) (Table, error) {
	if err := games.Validate(); err != nil {
		return nil, err
	}
	var table Table
	for _, entry := range games {
		game := &Game{Game: entry}
		var scripts []string
		for _, agent := range entry.Agents {
			if !(Agent{Agent: agent}).takesControls() {
				scripts = append(scripts, agent.Name)
			}
		}
		for _, agent := range entry.Agents {
			agent.Defaults = agent.DefaultsIn(entry.Spec)
			game.Agents = append(game.Agents, Agent{game.withinLimits(agent), scripts})
		}
		if err := game.checkAgentStrings(); err != nil {
			return nil, err
		}
		table = append(table, game)
	}
	return table, nil
}

// checkAgentStrings checks the keys and values in a game's own strings, which the catalog cannot.
func (g *Game) checkAgentStrings() error {
	for _, text := range append([]string{g.DefaultAgent, g.DefaultOpponent, g.Yardstick}, g.Pool...) {
		if text == "" || IsOutside(text) {
			continue
		}
		if _, err := g.ParseBlind(text); err != nil {
			// It is not wrapped, because the mistake is the program's and not in what the user typed.
			return fmt.Errorf("the game %s names the agent %q: %v", g.Spec.Name, text, err)
		}
	}
	return g.checkTuned()
}

func (a Agent) takesControls() bool { return reflect.TypeOf(a.New).NumIn() >= 2 }
func (a Agent) takesNetwork() bool  { return reflect.TypeOf(a.New).NumIn() == 3 }

func (a Agent) build(controls env.Controls, net *nn.Network, config any) agents.Agent {
	var args []reflect.Value
	if a.takesControls() {
		args = append(args, reflect.ValueOf(controls))
	}
	if a.takesNetwork() {
		args = append(args, reflect.ValueOf(net))
	}
	return reflect.ValueOf(a.New).Call(append(args, reflect.ValueOf(config)))[0].Interface().(agents.Agent)
}

// UsageError is a mistake in what the user typed, as opposed to a failure such as a damaged file.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Usagef formats a *UsageError.
func Usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

// Names lists the games.
func (t Table) Names() []string {
	var names []string
	for _, g := range t {
		names = append(names, g.Spec.Name)
	}
	return names
}

// Lookup finds a game by name.
func (t Table) Lookup(name string) (*Game, error) {
	if i := slices.Index(t.Names(), setting.Spelled(name, t.Names())); i >= 0 {
		return t[i], nil
	}
	return nil, Usagef("unknown game %q: want %s", name, setting.Either(t.Names()))
}

// CheckLeague returns a *UsageError if the game has no such league.
func (g *Game) CheckLeague(league int) error {
	if err := g.Spec.NewGame().Reset(env.Setup{League: league}); err != nil {
		return Usagef("%v", err)
	}
	return nil
}

// OpeningMoves is the default length of a league's random openings.
func (g *Game) OpeningMoves(league int) int {
	if g.Openings == nil {
		return 0
	}
	return max(g.Openings(league), 0)
}

// AgentNames lists the game's built-in agents.
func (g *Game) AgentNames() []string {
	var names []string
	for _, a := range g.Agents {
		names = append(names, a.Name)
	}
	return names
}
