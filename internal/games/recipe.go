package games

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// checkpointAgent is the agent that a checkpoint's path alone stands for: the
// default agent if that takes a network, and otherwise the last that does.
func (g *Game) checkpointAgent() (name string) {
	preferred, _, _ := strings.Cut(g.DefaultAgent, ",")
	for _, a := range g.Agents {
		if a.takesNetwork() && name != preferred {
			name = a.Name
		}
	}
	return name
}

// Options adjusts how an agent string is resolved.
type Options struct {
	Log io.Writer // told which model was picked; may be nil
}

// Recipe makes a built-in agent with given settings. It is safe for concurrent use.
type Recipe struct {
	Name         string // the agent's name, without settings
	Constructor  any    // its package's New
	Config       any    // its package's Config, by value
	TakesNetwork bool   // whether Constructor's first argument is a network
	Model        *models.Model
	// Spec is the game's, with the feature set that the agent plays by.
	Spec env.Spec

	row      Agent
	modelRef string
	network  *nn.Network
}

// New returns a fresh agent for one game, to be given the game's own seat.
func (r *Recipe) New() agents.Agent {
	agent := r.row.build(r.network, r.Config)
	if set := r.FeatureSet(); set.Observe != nil || set.Choose != nil {
		return agents.Viewing(agent, set.Observe, set.Choose)
	}
	return agent
}

// FeatureSet is the set that the agent plays by, or the zero value for the one that the game's seats implement.
func (r *Recipe) FeatureSet() env.FeatureSet {
	for _, set := range r.Spec.FeatureSets {
		if set.Name == r.Spec.FeatureSet {
			return set
		}
	}
	return env.FeatureSet{}
}

// String is an agent string with the settings that differ from the defaults.
// It names no file, so WithModel(r.String(), r.Model) repeats the recipe anywhere.
func (r *Recipe) String() string {
	items, defaults := []string{r.Name}, fields(reflect.ValueOf(r.row.Defaults))
	for i, f := range fields(reflect.ValueOf(r.Config)) {
		if !f.value.Equal(defaults[i].value) {
			items = append(items, fmt.Sprintf("%s=%v", f.key, f.value))
		}
	}
	if r.modelRef == noModel {
		items = append(items, modelKey+"="+noModel)
	}
	return strings.Join(items, ",")
}

// Recipe resolves "NAME[,key=value...]" or "CHECKPOINT[,key=value...]". It never runs a command.
func (g *Game) Recipe(text string, opts Options) (*Recipe, error) {
	r, err := g.parse(text)
	if err != nil || !r.needsModel() {
		return r, err
	}
	model, err := g.LoadModel(r.modelRef, opts.Log)
	if err != nil {
		return nil, err
	}
	return r.with(model)
}

// WithModel is like Recipe, but loads no file: an agent that needs a model plays
// with m, whichever one the text names. For other agents m may be nil.
func (g *Game) WithModel(text string, m *models.Model) (*Recipe, error) {
	r, err := g.parse(text)
	if err != nil || !r.needsModel() {
		return r, err
	}
	if m == nil {
		return nil, fmt.Errorf("%s needs a model", r.Name)
	}
	return r.with(m)
}

func (r *Recipe) needsModel() bool { return r.TakesNetwork && r.modelRef != noModel }

func (r *Recipe) with(m *models.Model) (_ *Recipe, err error) {
	if r.Spec, err = m.Fit(r.Spec); err != nil {
		return nil, err
	}
	network, err := m.Network()
	if err != nil {
		return nil, fmt.Errorf("the model cannot be played: %w", err)
	}
	r.Model, r.network = m, network
	return r, nil
}

// IsOutside reports whether an agent string names a program: FILE.go or exec:COMMAND.
func IsOutside(text string) bool {
	return strings.HasPrefix(text, "exec:") || strings.HasSuffix(text, ".go")
}

func (g *Game) parse(text string) (*Recipe, error) {
	names := g.AgentNames()
	if IsOutside(text) {
		return nil, Usagef("%q is an outside program: want a checkpoint or a built-in agent (%s)", text, either(names))
	}
	items := strings.Split(text, ",")
	name := strings.TrimSpace(items[0])
	if !slices.Contains(names, name) {
		if exists(text) { // a path may have commas in it
			items = []string{text}
		}
		if !exists(items[0]) && !strings.ContainsAny(name, `./\`) {
			return nil, Usagef("unknown agent %q for %s: want a checkpoint, %s", name, g.Spec.Name, either(names))
		}
		name, items = g.checkpointAgent(), append(items, modelKey+"="+items[0])
	}
	row := g.Agents[slices.Index(names, name)]
	config, ref, err := row.configure(items[1:])
	if err != nil {
		return nil, err
	}
	if ref == noModel && !row.ModelOptional {
		return nil, Usagef("%s cannot play without a model", name)
	}
	return &Recipe{
		Name: name, Constructor: row.New, Config: config, TakesNetwork: row.takesNetwork(),
		Spec: g.Spec, row: row, modelRef: ref,
	}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
