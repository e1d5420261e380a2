package catalog

import (
	"reflect"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Agent is a kind of player. Scripted, Encoded and Trained make one.
type Agent struct {
	Name, Summary string
	// New is one of the three kinds of function that those take.
	// A submission calls it by name, so it is a top-level function.
	New any
	// Defaults is a Config: a struct whose fields with a "key" tag are the agent's settings.
	Defaults any
	// ModelOptional allows model=none, which passes New a nil network.
	ModelOptional bool
	// FillsTurn makes the default of its agents.Budget all the time that the game's TurnLimit safely allows.
	// Without it, the default is replaced only if it is not under the limit, or is an agents.FullTime that is too long.
	FillsTurn bool
	// Suits says why the agent cannot play a game, or returns nil. It may be nil.
	Suits func(env.Spec) error
	// Sources has the agent's code for the exporter, unless Broadside's or the game's has it.
	Sources []Source
}

// Scripted describes an agent that gives a game's orders itself.
func Scripted[Config any](name, summary string, newAgent func(Config) agents.Agent, defaults Config) Agent {
	return Agent{Name: name, Summary: summary, New: newAgent, Defaults: defaults}
}

// Encoded describes an agent that takes the decisions of the game's default feature set, with no network.
func Encoded[Config any](name, summary string, newAgent func(env.Controls, Config) agents.Agent, defaults Config) Agent {
	return Agent{Name: name, Summary: summary, New: newAgent, Defaults: defaults}
}

// Trained describes an agent that plays with a network, through the controls of that network's feature set.
func Trained[Config any](
	name, summary string, newAgent func(env.Controls, *nn.Network, Config) agents.Agent, defaults Config,
) Agent {
	return Agent{Name: name, Summary: summary, New: newAgent, Defaults: defaults}
}

// DefaultsIn returns Defaults, with a game's terms in any agents.Weights that it has left empty.
func (a Agent) DefaultsIn(spec env.Spec) any {
	config := reflect.New(reflect.TypeOf(a.Defaults)).Elem()
	config.Set(reflect.ValueOf(a.Defaults))
	for _, field := range reflect.VisibleFields(config.Type()) {
		if field.Type != reflect.TypeFor[agents.Weights]() || !field.IsExported() {
			continue
		}
		if value := config.FieldByIndex(field.Index); value.IsZero() {
			copy(value.Addr().Interface().(*agents.Weights)[:], spec.Terms)
		}
	}
	return config.Interface()
}
