package selfplay

import (
	"errors"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/forward"
)

// Check reports whether a batch that was read from a file or a message is safe to learn from.
func (b *Batch) Check(set env.FeatureSet) error {
	if b == nil {
		return errors.New("a batch is missing")
	}
	if !b.lengthsAgree(&set) {
		return errors.New("a batch's lists do not agree in length")
	}
	if !fits(b.Features, b.Values, &set.Inputs) || !fits(b.CandidateFeatures, b.CandidateValues, &set.Candidate) {
		return errors.New("a batch has a feature that the game lacks, or a value out of bounds")
	}
	var obs env.Observation
	shape, choices := models.ShapeFor(set, 0, 0), 0
	for i, p := range b.Probabilities {
		b.Read(&shape, i, &obs)
		choices += len(obs.Actions)
		if obs.Index(b.Action(i)) < 0 || shape.Scorer == 0 && int(slices.Max(obs.Actions)) >= shape.Actions ||
			noProbability(p) || p == 0 {
			return errors.New("a batch has an impossible action")
		}
	}
	if len(b.Targets) > 0 && len(b.Targets) != choices || slices.ContainsFunc(b.Targets, noProbability) {
		return errors.New("a batch's targets are not a probability for each legal action")
	}
	for i, advantage := range b.Advantages {
		if x := float64(advantage + b.Returns[i]); math.IsNaN(x) || math.IsInf(x, 0) {
			return errors.New("a batch has a return that is not a finite number")
		}
	}
	if slices.ContainsFunc(b.Outcomes, func(o Outcome) bool { return !(o.Result >= -1 && o.Result <= 1) }) {
		return errors.New("a batch has an impossible outcome")
	}
	return nil
}

func (b *Batch) lengthsAgree(set *env.FeatureSet) bool {
	shape := models.ShapeFor(*set, 0, 0)
	steps, teams, candidates := b.Steps(), len(b.Advantages), len(b.CandidateFeatureEnds)
	// A decision may list more than its set declares, since a network reads any number.
	const anyNumber = math.MaxInt32
	return len(b.Legal) == steps*words(&shape) && (len(b.HighActions) == 0 || len(b.HighActions) == steps) &&
		len(b.Probabilities) == steps && len(b.Returns) == teams &&
		len(b.Values) == steps*shape.Values && len(b.CandidateValues) == candidates*shape.CandidateValues &&
		len(b.FeatureStarts) == steps+1 && b.FeatureStarts[0] == 0 &&
		divides(b.FeatureStarts[1:], len(b.Features), 0, anyNumber) &&
		len(b.TeamStarts) == teams+1 && b.TeamStarts[0] == 0 &&
		divides(b.TeamStarts[1:], steps, 1, max(set.Units, 1)) &&
		len(b.CandidateEnds) == steps*min(shape.Scorer, 1) &&
		divides(b.CandidateEnds, candidates, 1, forward.MostCandidates) &&
		divides(b.CandidateFeatureEnds, len(b.CandidateFeatures), 0, anyNumber)
}

func fits(features []uint16, values []float32, in *env.Inputs) bool {
	return !slices.ContainsFunc(features, func(f uint16) bool { return int(f) >= in.Features }) &&
		!slices.ContainsFunc(values, func(value float32) bool { return !forward.InBounds(value) })
}

func noProbability(p float32) bool { return !(p >= 0 && p < 1.001) }

// divides reports whether ends cuts total items into parts of least to most items.
func divides(ends []int32, total, least, most int) bool {
	for i, end := range ends {
		if size := int(end) - startOf(ends, i); size < least || size > most {
			return false
		}
	}
	return startOf(ends, len(ends)) == total
}
