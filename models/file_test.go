package models

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models/nn"
)

var (
	toySet = env.FeatureSet{Name: "toy/1", Inputs: env.Inputs{Features: 3}, Actions: []string{"left", "right"}}
	toy    = env.Spec{Name: "toy", FeatureSets: []env.FeatureSet{toySet}, Terms: []env.Term{{Name: "win", Weight: 1}}}
	nan    = float32(math.NaN())
)

// fixture is the model in testdata/format1.msgpack.
func fixture() *Model {
	m := &Model{
		Game: "toy", FeatureSet: "toy/1", League: 2, Steps: 1 << 40, Discount: 0.75, Reward: []float32{0.5},
		Shape: nn.Shape{Features: 3, Hidden1: 32, Hidden2: 2, Actions: 2},
	}
	for i := range WeightCount(m.Shape) {
		m.Weights = append(m.Weights, float32(i-100)/128)
	}
	return m
}

// extendedFixture is the model in testdata/format2.msgpack.
func extendedFixture() *Model {
	m := fixture()
	m.Shape = nn.Shape{Features: 1, Values: 2, Hidden1: 32, Hidden2: 2, CandidateFeatures: 3, CandidateValues: 1, Scorer: 32}
	for i := len(m.Weights); i < WeightCount(m.Shape); i++ {
		m.Weights = append(m.Weights, float32(i-300)/128)
	}
	return m
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// A model is written in the earliest format that can hold it, so older programs read all that they can play.
func TestEachFormatOpensAndIsWrittenAsItWas(t *testing.T) {
	for path, want := range map[string]*Model{"testdata/format1.msgpack": fixture(), "testdata/format2.msgpack": extendedFixture()} {
		if got, err := Load(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (error %v)", path, got, err)
		}
		stored, _ := os.ReadFile(path)
		if data, err := want.Encode(); err != nil || string(data) != string(stored) {
			t.Errorf("%s is written otherwise (error %v)", path, err)
		}
	}
}

func TestABadModelNeverReplacesAGoodFile(t *testing.T) {
	path, good := filepath.Join(t.TempDir(), "best.msgpack"), New(toy, toySet, 64, 5, 1)
	if err := good.Save(path); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Model){
		"embedding layer holds NaN": func(m *Model) { m.Weights[0] = nan },
		"output layer holds NaN":    func(m *Model) { m.Weights[len(m.Weights)-1] = float32(math.Inf(-1)) },
		"reward holds NaN":          func(m *Model) { m.Reward[0] = nan },
		"discount is NaN":           func(m *Model) { m.Discount = nan },
		"17 reward terms":           func(m *Model) { m.Reward = make([]float32, 17) },
		"-1 steps":                  func(m *Model) { m.Steps = -1 },
		"does not name its game":    func(m *Model) { m.Game = "" },
		"not a multiple of 32":      func(m *Model) { m.Shape.Hidden1 = 40 },
		"1025 actions":              func(m *Model) { m.Shape.Actions = 1025 },
		"but its shape needs":       func(m *Model) { m.Weights = m.Weights[1:] },
	} {
		m := fixture()
		spoil(m)
		wantError(t, m.Save(path), want)
	}
	if got, err := Load(path); err != nil || !reflect.DeepEqual(got, good) {
		t.Errorf("the saved model changed (error %v)", err)
	}
}

// storedFixture is the fixture as a script might read and edit it.
func storedFixture(t testing.TB) (c checkpoint) {
	if err := checkpointFormat.ReadFile("testdata/format1.msgpack", &c); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestImpossibleCheckpointsAreRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "edited.msgpack")
	for want, spoil := range map[string]func(*checkpoint){
		"has 2 layers":           func(c *checkpoint) { c.Layers = c.Layers[:2] },
		"1073741824 features":    func(c *checkpoint) { c.Layers[0].Inputs = 1 << 30 },
		"-1 actions":             func(c *checkpoint) { c.Layers[2].Outputs = 0 },
		"-1 features":            func(c *checkpoint) { c.Layers[0].Values = 4 },
		"but its shape needs":    func(c *checkpoint) { c.Layers[1].Bias = nil },
		"hidden layer holds NaN": func(c *checkpoint) { c.Layers[1].Matrix[5] = nan },
		`layer "dense" is not`:   func(c *checkpoint) { c.Layers[1].Name = "dense" },
		"output layer of 2 by 3": func(c *checkpoint) { c.Layers[2].Inputs = 3 },
		"embedding layer of":     func(c *checkpoint) { l := &c.Layers[0]; l.Matrix, l.Bias = l.Bias, l.Matrix },
	} {
		c := storedFixture(t)
		spoil(&c)
		if err := checkpointFormat.WriteFile(path, c); err != nil {
			t.Fatal(err)
		}
		_, err := Load(path)
		wantError(t, err, want)
		wantError(t, err, path)
	}
}

func TestFitNamesTheMismatch(t *testing.T) {
	if set, err := fixture().Fit(toy); err != nil || set.Name != toySet.Name {
		t.Error(set.Name, err)
	}
	for want, change := range map[string]func(*env.Spec, *env.FeatureSet){
		`game "toy", not "chess"`:             func(s *env.Spec, _ *env.FeatureSet) { s.Name = "chess" },
		`no feature set "toy/1": want toy/2`:  func(_ *env.Spec, f *env.FeatureSet) { f.Name = "toy/2" },
		"has 4 features, 2 actions":           func(_ *env.Spec, f *env.FeatureSet) { f.Features++ },
		"has 3 features, 1 values, 2 actions": func(_ *env.Spec, f *env.FeatureSet) { f.Values++ },
		"has 3 features, 1 actions":           func(_ *env.Spec, f *env.FeatureSet) { f.Actions = f.Actions[:1] },
		"has 3 features, candidates":          func(_ *env.Spec, f *env.FeatureSet) { f.Actions, f.MaxCandidates = nil, 2 },
		"and 0 reward terms":                  func(s *env.Spec, _ *env.FeatureSet) { s.Terms = nil },
	} {
		spec := toy
		spec.FeatureSets = []env.FeatureSet{toySet}
		change(&spec, &spec.FeatureSets[0])
		_, err := fixture().Fit(spec)
		wantError(t, err, want)
	}
}

func TestBuiltin(t *testing.T) {
	for name, want := range map[string]string{
		"caribbean": "caribbean/2", "caribbean/1": "caribbean/1", "caribbean/2": "caribbean/2", "uttt": "uttt/1", "uttt/1": "uttt/1",
		"caribbean/3": "caribbean/3", "uttt/2": "uttt/2",
	} {
		if m, err := Builtin(name); err != nil || m.FeatureSet != want {
			t.Errorf("%s is not a model for %s (error %v)", name, want, err)
		}
	}
	_, err := Builtin("chess")
	wantError(t, err, "no model for chess")
}

// Whatever decodes must play, and encode again.
func FuzzDecode(f *testing.F) {
	for _, path := range []string{"testdata/format1.msgpack", "testdata/format2.msgpack"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data[frame.HeaderSize:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		data, err := checkpointFormat.Marshal(msgpack.RawMessage(body))
		if err != nil {
			return
		}
		m, err := Decode(data)
		if err != nil {
			return
		}
		net, err := m.Network()
		if err != nil && strings.Contains(err.Error(), "too large to quantise") {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		net.NewEvaluator().Run(randomObservation(rand.New(rand.NewPCG(1, 1)), m.Shape))
		if _, err := m.Encode(); err != nil {
			t.Error(err)
		}
	})
}
