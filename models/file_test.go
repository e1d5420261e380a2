package models

import (
	"math"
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
	toy = env.Spec{
		Name: "toy", FeatureSet: "toy/1", Features: 3, Actions: []string{"left", "right"},
		Terms: []env.Term{{Name: "win", Weight: 1}},
	}
	nan = float32(math.NaN())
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

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestFormat1StillOpens(t *testing.T) {
	if got, err := Load("testdata/format1.msgpack"); err != nil || !reflect.DeepEqual(got, fixture()) {
		t.Errorf("got %+v (error %v)", got, err)
	}
}

func TestABadModelNeverReplacesAGoodFile(t *testing.T) {
	path, good := filepath.Join(t.TempDir(), "best.msgpack"), New(toy, 64, 5, 1)
	if err := good.Save(path); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Model){
		"embedding layer holds NaN": func(m *Model) { m.Weights[0] = nan },
		"output layer holds NaN":    func(m *Model) { m.Weights[len(m.Weights)-1] = float32(math.Inf(-1)) },
		"reward holds NaN":          func(m *Model) { m.Reward[0] = nan },
		"discount is NaN":           func(m *Model) { m.Discount = nan },
		"9 reward terms":            func(m *Model) { m.Reward = make([]float32, 9) },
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

func TestCheckNamesTheMismatch(t *testing.T) {
	if err := fixture().Check(toy); err != nil {
		t.Error(err)
	}
	for want, change := range map[string]func(*env.Spec){
		`game "toy", not "chess"`:          func(s *env.Spec) { s.Name = "chess" },
		`"toy/1", but toy now has "toy/2"`: func(s *env.Spec) { s.FeatureSet = "toy/2" },
		"has 4, 2 and 1":                   func(s *env.Spec) { s.Features++ },
		"has 3, 1 and 1":                   func(s *env.Spec) { s.Actions = s.Actions[:1] },
		"has 3, 2 and 0":                   func(s *env.Spec) { s.Terms = nil },
	} {
		spec := toy
		change(&spec)
		wantError(t, fixture().Check(spec), want)
	}
}

func TestBuiltin(t *testing.T) {
	if m, err := Builtin("caribbean"); err != nil || m.Game != "caribbean" {
		t.Errorf("the main game's model: %v", err)
	}
	_, err := Builtin("chess")
	wantError(t, err, "no model for chess")
}

// Whatever decodes must play, and encode again.
func FuzzDecode(f *testing.F) {
	data, err := os.ReadFile("testdata/format1.msgpack")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data[frame.HeaderSize:])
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
		if err != nil {
			t.Fatal(err)
		}
		net.NewEvaluator().Run([]uint16{0})
		if _, err := m.Encode(); err != nil {
			t.Error(err)
		}
	})
}
