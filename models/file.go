package models

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models/nn"
)

// maxFeatures is as many as an env.Observation can number.
const maxFeatures = 1 << 16

var checkpointFormat = frame.Format{
	Name: "checkpoint", Magic: "BSCK", Version: 1,
	MaxSize: 4*WeightCount(nn.Shape{
		Features: maxFeatures, Hidden1: nn.MaxHidden, Hidden2: nn.MaxHidden, Actions: env.MaxActions,
	}) + 1<<12,
	MaxValues: 1 << 10,
}

// checkpoint is a Model as it is stored.
type checkpoint struct {
	Game       string        `msgpack:"game"`
	FeatureSet string        `msgpack:"feature_set"`
	League     int           `msgpack:"league"`
	Steps      int64         `msgpack:"steps"`
	Discount   float32       `msgpack:"discount"`
	Reward     []float32     `msgpack:"reward"`
	Layers     []storedLayer `msgpack:"layers"`
}

type storedLayer struct {
	Name    string       `msgpack:"name"`
	Inputs  int          `msgpack:"inputs"`
	Outputs int          `msgpack:"outputs"`
	Matrix  frame.Floats `msgpack:"matrix"`
	Bias    frame.Floats `msgpack:"bias"`
}

// Load reads a checkpoint. Its errors name the file.
func Load(path string) (*Model, error) {
	var stored checkpoint
	if err := checkpointFormat.ReadFile(path, &stored); err != nil {
		return nil, err
	}
	m, err := stored.model()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode reads the contents of a checkpoint.
func Decode(data []byte) (*Model, error) {
	var stored checkpoint
	if err := checkpointFormat.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	return stored.model()
}

// Save writes a checkpoint atomically. On any error, a file that was there is left as it was.
func (m *Model) Save(path string) error {
	data, err := m.Encode()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}

// Encode returns the contents of a checkpoint. It refuses a model that Decode would refuse.
func (m *Model) Encode() ([]byte, error) {
	if err := m.validate(); err != nil {
		return nil, err
	}
	stored := checkpoint{
		Game: m.Game, FeatureSet: m.FeatureSet, League: m.League, Steps: m.Steps, Discount: m.Discount, Reward: m.Reward,
	}
	for _, l := range Layers(m.Shape, m.Weights) {
		stored.Layers = append(stored.Layers, storedLayer{l.Name, l.Inputs, l.Outputs, l.Matrix, l.Bias})
	}
	return checkpointFormat.Marshal(stored)
}

// Fit returns the game's feature set that the model plays by, or says why it cannot play the game.
func (m *Model) Fit(spec env.Spec) (env.FeatureSet, error) {
	if err := m.validate(); err != nil {
		return env.FeatureSet{}, err
	}
	if m.Game != spec.Name {
		return env.FeatureSet{}, fmt.Errorf("the model is for the game %.40q, not %q", m.Game, spec.Name)
	}
	set, err := spec.FeatureSet(m.FeatureSet)
	if err != nil {
		return set, fmt.Errorf("the model's features are unknown here: %w", err)
	}
	// Terms that were added since have no weight in the model's reward.
	if m.Shape.Features != set.Features || m.Shape.Actions != len(set.Actions) || len(m.Reward) > len(spec.Terms) {
		return set, fmt.Errorf(
			"the model has %d features, %d actions and %d reward terms, but the feature set %q has %d, %d and %d",
			m.Shape.Features, m.Shape.Actions, len(m.Reward), set.Name, set.Features, len(set.Actions), len(spec.Terms))
	}
	return set, nil
}

func (c *checkpoint) model() (*Model, error) {
	if len(c.Layers) != 3 {
		return nil, fmt.Errorf("the model has %d layers, not 3", len(c.Layers))
	}
	m := &Model{
		Game: c.Game, FeatureSet: c.FeatureSet, League: c.League, Steps: c.Steps, Discount: c.Discount, Reward: c.Reward,
		Shape: nn.Shape{
			Features: c.Layers[0].Inputs, Hidden1: c.Layers[0].Outputs, Hidden2: c.Layers[1].Outputs,
			Actions: c.Layers[2].Outputs - 1,
		},
	}
	for _, l := range c.Layers {
		m.Weights = append(append(m.Weights, l.Matrix...), l.Bias...)
	}
	if err := m.validate(); err != nil {
		return nil, err
	}
	for i, want := range Layers(m.Shape, m.Weights) {
		if l := c.Layers[i]; l.Name != want.Name || l.Inputs != want.Inputs || len(l.Matrix) != len(want.Matrix) ||
			len(l.Bias) != len(want.Bias) {
			return nil, fmt.Errorf("the model's layer %.40q is not the %s layer of %d by %d that belongs there",
				l.Name, want.Name, want.Inputs, want.Outputs)
		}
	}
	return m, nil
}

func (m *Model) validate() error {
	if err := checkShape(m.Shape); err != nil {
		return err
	}
	switch {
	case len(m.Weights) != WeightCount(m.Shape):
		return fmt.Errorf("the model has %d weights, but its shape needs %d", len(m.Weights), WeightCount(m.Shape))
	case m.Game == "" || m.FeatureSet == "":
		return errors.New("the model does not name its game and feature set")
	case m.Steps < 0:
		return fmt.Errorf("the model claims %d steps of training", m.Steps)
	case !(m.Discount >= 0 && m.Discount <= 1):
		return fmt.Errorf("the model's discount is %v, not from 0 to 1", m.Discount)
	case len(m.Reward) > env.MaxTerms:
		return fmt.Errorf("the model has %d reward terms, and the limit is %d", len(m.Reward), env.MaxTerms)
	case slices.ContainsFunc(m.Reward, notFinite):
		return errors.New("the model's reward holds NaN or infinity")
	}
	for _, l := range Layers(m.Shape, m.Weights) {
		if slices.ContainsFunc(l.Matrix, notFinite) || slices.ContainsFunc(l.Bias, notFinite) {
			return fmt.Errorf("the model's %s layer holds NaN or infinity", l.Name)
		}
	}
	return nil
}

func checkShape(s nn.Shape) error {
	for _, size := range []struct {
		name           string
		n, step, limit int
	}{
		{"features", s.Features, 1, maxFeatures},
		{"units in the first layer", s.Hidden1, 32, nn.MaxHidden},
		{"units in the second layer", s.Hidden2, 1, nn.MaxHidden},
		{"actions", s.Actions, 1, env.MaxActions},
	} {
		if size.n < size.step || size.n > size.limit {
			return fmt.Errorf("the model has %d %s, not from %d to %d", size.n, size.name, size.step, size.limit)
		}
		if size.n%size.step != 0 {
			return fmt.Errorf("the model has %d %s, not a multiple of %d", size.n, size.name, size.step)
		}
	}
	return nil
}

func notFinite(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }
