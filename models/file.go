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

// Version 2 adds real values and candidates. A model with neither is written as version 1, which every release reads.
var checkpointFormat = frame.Format{
	Name: "checkpoint", Magic: "BSCK", Version: 2,
	MaxSize: 4*WeightCount(nn.Shape{
		Features: maxFeatures, Values: env.MaxValues, Hidden1: nn.MaxHidden, Hidden2: nn.MaxHidden, Actions: env.MaxActions,
		CandidateFeatures: maxFeatures, CandidateValues: env.MaxValues, Scorer: scorerUnits,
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
	Values  int          `msgpack:"values,omitempty"` // how many of the inputs, the last ones, are real values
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
	for i, l := range Layers(m.Shape, m.Weights) {
		stored.Layers = append(stored.Layers, storedLayer{l.Name, l.Inputs, l.Outputs, l.Matrix, l.Bias, valueRows(m.Shape, i)})
	}
	format := checkpointFormat
	if !m.Shape.Extended() {
		format.Version = 1
	}
	return format.Marshal(stored)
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
	has, want := describe(m.Shape), describe(ShapeFor(set, m.Shape.Hidden1, m.Shape.Hidden2))
	// Terms that were added since have no weight in the model's reward.
	if has != want || len(m.Reward) > len(spec.Terms) {
		return set, fmt.Errorf("the model has %s and %d reward terms, but the feature set %q has %s and %d reward terms",
			has, len(m.Reward), set.Name, want, len(spec.Terms))
	}
	return set, nil
}

func (c *checkpoint) shape() (nn.Shape, error) {
	l := c.Layers
	if len(l) != Output+1 && len(l) != Score+1 {
		return nn.Shape{}, fmt.Errorf("the model has %d layers, not 3 or 5", len(l))
	}
	s := nn.Shape{
		Features: l[Embedding].Inputs - l[Embedding].Values, Values: l[Embedding].Values,
		Hidden1: l[Embedding].Outputs, Hidden2: l[Hidden].Outputs, Actions: l[Output].Outputs - 1,
	}
	if len(l) > Candidate {
		s.CandidateFeatures, s.CandidateValues = l[Candidate].Inputs-l[Candidate].Values, l[Candidate].Values
		s.Actions, s.Scorer = 0, s.Actions
	}
	return s, nil
}

func (c *checkpoint) model() (*Model, error) {
	shape, err := c.shape()
	if err != nil {
		return nil, err
	}
	m := &Model{
		Game: c.Game, FeatureSet: c.FeatureSet, League: c.League, Steps: c.Steps, Discount: c.Discount, Reward: c.Reward,
		Shape: shape,
	}
	for _, l := range c.Layers {
		m.Weights = append(append(m.Weights, l.Matrix...), l.Bias...)
	}
	if err := m.validate(); err != nil {
		return nil, err
	}
	for i, want := range Layers(m.Shape, m.Weights) {
		l := c.Layers[i]
		if l.Name != want.Name || l.Inputs != want.Inputs || l.Outputs != want.Outputs ||
			len(l.Matrix) != len(want.Matrix) || len(l.Bias) != len(want.Bias) {
			return nil, fmt.Errorf("the model's layer %.40q is not the %s layer of %d by %d that belongs there",
				l.Name, want.Name, want.Inputs, want.Outputs)
		}
	}
	m.Shape.Shallow = m.looksShallow()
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

func notFinite(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }
