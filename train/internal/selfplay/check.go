package selfplay

import (
	"errors"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
)

// Check reports whether a batch that was read from a file or a message is safe to learn from.
func (b *Batch) Check(spec env.Spec) error {
	if b == nil {
		return errors.New("a batch is missing")
	}
	steps, teams := b.Steps(), len(b.Advantages)
	if len(b.Legal) != steps*Words(len(spec.Actions)) || len(b.HighActions) != 0 && len(b.HighActions) != steps ||
		len(b.Probabilities) != steps || len(b.Returns) != teams ||
		!divides(b.FeatureStarts, steps, len(b.Features), 0, spec.MaxActive) ||
		!divides(b.TeamStarts, teams, steps, 1, spec.Units) {
		return errors.New("a batch's lists do not agree in length")
	}
	if slices.ContainsFunc(b.Features, func(f uint16) bool { return int(f) >= spec.Features }) {
		return errors.New("a batch has a feature that the game lacks")
	}
	var legal []uint16
	choices := 0
	for i, p := range b.Probabilities {
		obs := b.Observation(i, len(spec.Actions))
		legal = obs.AppendLegal(legal[:0])
		if choices += len(legal); !obs.Allows(b.Action(i)) || int(legal[len(legal)-1]) >= len(spec.Actions) ||
			noProbability(p) || p == 0 {
			return errors.New("a batch has an impossible action")
		}
	}
	if len(b.Targets) > 0 && len(b.Targets) != choices || slices.ContainsFunc(b.Targets, noProbability) {
		return errors.New("a batch's targets are not a probability for each legal action")
	}
	for i := range teams {
		if x := float64(b.Advantages[i] + b.Returns[i]); math.IsNaN(x) || math.IsInf(x, 0) {
			return errors.New("a batch has a return that is not a finite number")
		}
	}
	return nil
}

func noProbability(p float32) bool { return !(p >= 0 && p < 1.001) }

// divides reports whether starts cuts total items into the given number of parts, each of least to most items.
func divides(starts []int32, parts, total, least, most int) bool {
	if len(starts) != parts+1 || starts[0] != 0 || int(starts[parts]) != total {
		return false
	}
	for i := range parts {
		if size := int(starts[i+1]) - int(starts[i]); size < least || size > most {
			return false
		}
	}
	return true
}
