// Package catalog describes games and agents as plain values. A program hands
// a Catalog to cli.Main, and then has every command for what is in it.
package catalog

import (
	"io/fs"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// Catalog lists a program's games. The first is the default.
type Catalog []Game

// Game is what a game brings to the commands.
type Game struct {
	Spec env.Spec

	// The time that CodinGame allows for an answer.
	FirstTurnLimit, TurnLimit time.Duration

	Agents []Agent

	// These are agent strings. A one-player game has no opponents.
	DefaultAgent    string
	DefaultOpponent string
	Yardstick       string   // what training reports against
	Pool            []string // training's scripted opponents

	// Tuned has agent strings by feature set. With a model of that set, their settings are those agents' defaults.
	Tuned map[string][]string

	// Openings is how many random moves start each pair of a match in a league, unless told
	// otherwise. A game that always starts alike needs some, or its matches repeat. Others leave it nil.
	Openings func(league int) int
	// Training is TOML, as train -config reads, that replaces some of training's defaults.
	Training string

	// Sources has the game's code for the exporter, if that is outside Broadside.
	Sources []Source
	// Model returns the model that "builtin" names. It may be nil.
	Model func() (*models.Model, error)
	// OtherModels have other feature sets. "builtin:SET" names the one for a set.
	OtherModels []func() (*models.Model, error)
	// Drawing is optional.
	Drawing drawing.Drawing
	// Records is optional. It has what is particular to the game in the site's replays and a bot's input.
	Records records.Readers
}

// Source is Go source that a submission may draw on, usually a whole module's:
//
//	//go:embed *.go */*.go
//	var files embed.FS
//
//	var sources = []catalog.Source{{ImportPath: "example.com/mine", Files: files}}
type Source struct {
	ImportPath string // of the root of Files
	Files      fs.FS
}

// Agent is a kind of player. Scripted and Trained make one.
type Agent struct {
	Name, Summary string
	// New is a func(Config) agents.Agent or a func(*nn.Network, Config) agents.Agent.
	// A submission calls it by name, so it is a top-level function.
	New any
	// Defaults is a Config: a struct whose fields with a "key" tag are the agent's settings.
	Defaults any
	// ModelOptional allows model=none, which passes New a nil network.
	ModelOptional bool
	// FillsTurn makes the default of its agents.Budget all the time that the game's TurnLimit safely allows.
	// Without it, the default is replaced only if it is not under the limit, or is an agents.FullTime that is too long.
	FillsTurn bool
	// Sources has the agent's code for the exporter, unless Broadside's or the game's has it.
	Sources []Source
}

// Scripted describes an agent that has no network.
func Scripted[Config any](name, summary string, newAgent func(Config) agents.Agent, defaults Config) Agent {
	return Agent{Name: name, Summary: summary, New: newAgent, Defaults: defaults}
}

// Trained describes an agent that plays with a network.
func Trained[Config any](name, summary string, newAgent func(*nn.Network, Config) agents.Agent, defaults Config) Agent {
	return Agent{Name: name, Summary: summary, New: newAgent, Defaults: defaults}
}
