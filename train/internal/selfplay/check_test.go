package selfplay

import (
	"math"
	"testing"
)

func TestCheckRefusesEachKindOfNonsense(t *testing.T) {
	config, policy, _ := newToy(5, 30)
	nan := float32(math.NaN())
	for name, spoil := range map[string]func(*Batch){
		"no lists":              func(b *Batch) { *b = Batch{} },
		"a mask too few":        func(b *Batch) { b.Legal = b.Legal[1:] },
		"a probability too few": func(b *Batch) { b.Probabilities = b.Probabilities[1:] },
		"a return too few":      func(b *Batch) { b.Returns = b.Returns[1:] },
		"a feature too few":     func(b *Batch) { b.Features = b.Features[1:] },
		"starts that go back":   func(b *Batch) { b.FeatureStarts[2] = -1 },
		"too many features":     func(b *Batch) { b.FeatureStarts[1] = 2 },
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
		if spoil(b); b.Check(config.Spec) == nil {
			t.Errorf("a batch with %s passes", name)
		}
	}
	if (*Batch)(nil).Check(config.Spec) == nil {
		t.Error("a nil batch passes")
	}
}
