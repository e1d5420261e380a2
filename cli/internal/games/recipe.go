package games

import (
	"fmt"
	"io"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// Options adjusts how an agent string is resolved.
type Options struct {
	Log io.Writer // told which model was picked; may be nil
}

// Recipe makes a built-in agent with given settings. It is safe for concurrent use.
type Recipe struct {
	Name        string // the agent's name, without settings
	Constructor any    // its package's New
	Config      any    // its package's Config, by value
	// Whether Constructor takes a feature set's controls, and whether it then takes a network.
	TakesControls, TakesNetwork bool
	Model                       *models.Model
	Spec                        env.Spec
	// Set is the model's feature set, or else the game's default.
	Set env.FeatureSet

	row      Agent
	source   *AgentString
	modelRef string
	network  *nn.Network
}

// New returns a fresh agent for one game.
func (r *Recipe) New() agents.Agent { return r.NewWith(r.Set.NewControls()) }

// NewWith is New for a caller who also holds the agent's controls, which are of the recipe's Set.
func (r *Recipe) NewWith(controls env.Controls) agents.Agent {
	return r.row.build(controls, r.network, r.configWithScript())
}

// Reseeded returns the recipe with a number added to its agent's unsigned "seed" key, if it has one.
func (r *Recipe) Reseeded(offset uint64) *Recipe {
	config := pointerToCopy(r.Config)
	for _, f := range setting.Fields(config.Interface(), "key") {
		if f.Key == "seed" && f.Value.CanUint() {
			f.Value.SetUint(f.Value.Uint() + offset)
		}
	}
	return r.WithConfig(config.Elem().Interface())
}

// String is an agent string with the settings that differ from the defaults.
// It names no file, so WithModel(r.String(), r.Model) repeats the recipe anywhere.
func (r *Recipe) String() string {
	bare := AgentString{Agent: r.row, Config: r.row.Defaults, game: r.source.game, items: []string{r.Name}}
	items, defaults := bare.items, fields(r.WithSettings(&bare).Config)
	for i, f := range fields(r.Config) {
		if !f.Value.Equal(defaults[i].Value) {
			items = append(items, f.Key+"="+f.String())
		}
	}
	if r.modelRef == NoModel {
		items = append(items, modelKey+"="+NoModel)
	}
	return strings.Join(items, ",")
}

// WithConfig returns a recipe that shares this one's network, and has another Config of the same agent.
func (r *Recipe) WithConfig(config any) *Recipe {
	other := *r
	other.Config = config
	return &other
}

// WithSettings is WithConfig for what a string of the same agent gives with this recipe's model.
func (r *Recipe) WithSettings(s *AgentString) *Recipe {
	if r.Model == nil {
		return r.WithConfig(s.Config)
	}
	return r.WithConfig(s.configFor(r.Model.FeatureSet))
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
	s, err := g.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.WithModel(m)
}

// WithModel is Game.WithModel for a string that is parsed already.
func (s *AgentString) WithModel(m *models.Model) (*Recipe, error) {
	switch r := s.recipe(); {
	case !r.needsModel():
		return r, nil
	case m == nil:
		return nil, fmt.Errorf("%s needs a model", r.Name)
	default:
		return r.with(m)
	}
}

func (r *Recipe) needsModel() bool { return r.TakesNetwork && r.modelRef != NoModel }

func (r *Recipe) with(m *models.Model) (_ *Recipe, err error) {
	if r.Set, err = m.Fit(r.Spec); err != nil {
		return nil, err
	}
	network, err := m.Network()
	if err != nil {
		return nil, fmt.Errorf("the model cannot be played: %w", err)
	}
	r.Model, r.network, r.Config = m, network, r.source.configFor(m.FeatureSet)
	return r, nil
}

func (g *Game) parse(text string) (*Recipe, error) {
	s, err := g.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.recipe(), nil
}

// recipe has no model yet.
func (s *AgentString) recipe() *Recipe {
	return &Recipe{
		Name: s.Agent.Name, Constructor: s.Agent.New, Config: s.Config,
		TakesControls: s.Agent.takesControls(), TakesNetwork: s.Agent.takesNetwork(),
		Spec: s.game.Spec, Set: s.game.Spec.FeatureSets[0], row: s.Agent, source: s, modelRef: s.Model,
	}
}
