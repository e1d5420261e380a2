package features

import (
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// group is a FeatureGroup with its place in the network.
type group struct {
	env.FeatureGroup
	candidate bool
	names     []string
	row       int // its first in its layer, where the real values follow the binary features
}

func groupsOf(set env.FeatureSet) (all []group) {
	for side, inputs := range []env.Inputs{set.Inputs, set.Candidate} {
		for _, declared := range inputs.Groups {
			g := group{declared, side == 1, inputs.FeatureNames, declared.Start}
			if g.Real {
				g.names, g.row = inputs.ValueNames, inputs.Features+g.Start
			}
			g.names = g.names[g.Start:][:g.Size]
			all = append(all, g)
		}
	}
	return all
}

func (g group) layer() int {
	if g.candidate {
		return models.Candidate
	}
	return models.Embedding
}

func (g group) has(feature uint16) bool {
	return int(feature) >= g.Start && int(feature) < g.Start+g.Size
}

// replace gives some facts the group as others have it.
func (g group) replace(facts, from *env.Facts) {
	if g.Real {
		copy(facts.Values[g.Start:][:g.Size], from.Values[g.Start:])
		return
	}
	facts.Features = slices.DeleteFunc(facts.Features, g.has)
	for _, feature := range from.Features {
		if g.has(feature) {
			facts.Features = append(facts.Features, feature)
		}
	}
}

// shuffle gives an observation the group as it was in random other decisions.
func (g group) shuffle(obs *env.Observation, others []sample, dice *env.Rand) {
	if !g.candidate {
		g.replace(&obs.Facts, &others[dice.Intn(len(others))].Facts)
		return
	}
	for i := range obs.Candidates {
		donors := others[dice.Intn(len(others))].Candidates
		g.replace(&obs.Candidates[i], &donors[dice.Intn(len(donors))])
	}
}

func cloneFacts(facts env.Facts) env.Facts {
	return env.Facts{Features: slices.Clone(facts.Features), Values: slices.Clone(facts.Values)}
}

func cloneObservation(obs *env.Observation) env.Observation {
	clone := env.Observation{Facts: cloneFacts(obs.Facts), Actions: slices.Clone(obs.Actions)}
	for _, facts := range obs.Candidates {
		clone.Candidates = append(clone.Candidates, cloneFacts(facts))
	}
	return clone
}
