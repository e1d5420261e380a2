package selfplay

import (
	"math"
	"slices"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestCheckRefusesEachKindOfNonsense(t *testing.T) {
	config, policy := newToy(5, 30)
	nan := float32(math.NaN())
	for name, spoil := range map[string]func(*Batch){
		"no lists":              func(b *Batch) { *b = Batch{} },
		"a mask too few":        func(b *Batch) { b.Legal = b.Legal[1:] },
		"a probability too few": func(b *Batch) { b.Probabilities = b.Probabilities[1:] },
		"a return too few":      func(b *Batch) { b.Returns = b.Returns[1:] },
		"a feature too few":     func(b *Batch) { b.Features = b.Features[1:] },
		"starts that go back":   func(b *Batch) { b.FeatureStarts[2] = -1 },
		"a result of NaN":       func(b *Batch) { b.Outcomes[0].Result = nan },
		"stray values":          func(b *Batch) { b.Values = []float32{1} },
		"stray candidates":      func(b *Batch) { b.CandidateFeatureEnds = []int32{0} },
		"an empty team":         func(b *Batch) { b.TeamStarts[2] = b.TeamStarts[1] },
		"an unknown feature":    func(b *Batch) { b.Features[0] = 3 },
		"a masked action":       func(b *Batch) { b.Actions[0] = 2 },
		"an unknown action":     func(b *Batch) { b.Actions[0] = 64 },
		"too wide a mask":       func(b *Batch) { b.Legal[0] |= 1 << 4 },
		"probability 0":         func(b *Batch) { b.Probabilities[0] = 0 },
		"probability 2":         func(b *Batch) { b.Probabilities[0] = 2 },
		"probability NaN":       func(b *Batch) { b.Probabilities[0] = nan },
		"advantage NaN":         func(b *Batch) { b.Advantages[0] = nan },
		"an infinite return":    func(b *Batch) { b.Returns[0] = float32(math.Inf(1)) },
	} {
		b := collect(t, newActor(config, 1), policy)
		spoil(b)
		if b.Check(config.Set) == nil {
			t.Errorf("a batch with %s passes", name)
		}
	}
	if (*Batch)(nil).Check(config.Set) == nil {
		t.Error("a nil batch passes")
	}
}

func TestCheckRefusesNonsenseAboutCandidates(t *testing.T) {
	for name, spoil := range map[string]func(*Batch){
		"a value too few":             func(b *Batch) { b.Values = b.Values[1:] },
		"a value out of bounds":       func(b *Batch) { b.Values[0] = env.MaxValue + 1 },
		"a candidate's value of NaN":  func(b *Batch) { b.CandidateValues[0] = float32(math.NaN()) },
		"a candidate's value too few": func(b *Batch) { b.CandidateValues = b.CandidateValues[1:] },
		"an end too few":              func(b *Batch) { b.CandidateEnds = b.CandidateEnds[1:] },
		"no candidate":                func(b *Batch) { b.CandidateEnds[0] = 0 },
		"ends that go back":           func(b *Batch) { b.CandidateFeatureEnds[1] = -1 },
		"an unknown candidate":        func(b *Batch) { b.Actions[0] = uint8(b.CandidateEnds[0]) },
		"an unknown feature": func(b *Batch) {
			b.CandidateFeatures, b.CandidateFeatureEnds[len(b.CandidateFeatureEnds)-1] = []uint16{0}, 1
		},
	} {
		config, policy := untrained(toys.Darts(), "", 32, 8, 30)
		b := collect(t, newActor(config, 1), policy)
		spoil(b)
		if b.Check(config.Set) == nil {
			t.Errorf("a batch with %s passes", name)
		}
	}
}

// Whatever passes can be read.
func FuzzCheck(f *testing.F) {
	var configs []Config
	for _, spec := range []env.Spec{toys.Darts(), toys.Market(), toys.Pig()} {
		config, policy := untrained(spec, "", 32, 8, 4)
		configs = append(configs, config)
		f.Add(encode(f, collect(f, newActor(config, 1), policy))[frame.HeaderSize:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var b Batch
		data, err := testFormat.Marshal(msgpack.RawMessage(body))
		if err != nil || testFormat.Unmarshal(data, &b) != nil {
			return
		}
		for _, config := range configs {
			for i := 0; i < b.Steps() && b.Check(config.Set) == nil; i++ {
				var obs env.Observation
				b.Read(&config.Shape, i, &obs)
				if len(obs.Actions) != b.Choices(&config.Shape, i) || !slices.Contains(obs.Actions, int32(b.Action(i))) {
					t.Errorf("decision %d is read as %+v", i, obs)
				}
			}
		}
	})
}
