package models

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// Carry returns the model for another feature set of its game, and a note of what was carried. Inputs and
// actions keep their weights by name, so the new model gives the old one's outputs. A new input has no effect at
// first. A new action gets the mean of the old logits, so it is seldom the likeliest, and yet is tried.
func (m *Model) Carry(from, to env.FeatureSet) (carried *Model, note string, err error) {
	next := *m
	next.FeatureSet, next.Reward = to.Name, slices.Clone(m.Reward)
	next.Shape = ShapeFor(to, m.Shape.Hidden1, m.Shape.Hidden2)
	if next.Shape.Scorer > 0 && m.Shape.Scorer > 0 {
		next.Shape.Scorer = m.Shape.Scorer
	}
	inputs, what := sharedInputs(from.Inputs, to.Inputs), "actions"
	choices, had, has := sharedNames(from.Actions, to.Actions), len(from.Actions), len(to.Actions)
	if to.MaxCandidates > 0 {
		choices, what = sharedInputs(from.Candidate, to.Candidate), "features of candidates"
		had, has = inputCount(from.Candidate), inputCount(to.Candidate)
	}
	if len(inputs) == 0 && inputCount(to.Inputs) > 0 || len(choices) == 0 {
		return nil, "", fmt.Errorf("no weights can be carried from %s to %s, which share the names of %d features and %d %s",
			from.Name, to.Name, len(inputs), len(choices), what)
	}

	next.Weights = make([]float32, WeightCount(next.Shape))
	old := Layers(m.Shape, m.Weights)
	for i, layer := range Layers(next.Shape, next.Weights) {
		switch {
		case i == Embedding:
			carryRows(layer, old[i], inputs)
		case i == Candidate:
			carryRows(layer, old[i], choices)
		case i == Output && next.Shape.Scorer == 0:
			for unit := range layer.Inputs {
				carryLogits(layer.row(unit), old[i].row(unit), choices)
			}
			carryLogits(layer.Bias, old[i].Bias, choices)
		default:
			copy(layer.Matrix, old[i].Matrix)
			copy(layer.Bias, old[i].Bias)
		}
	}
	next.Shape.Shallow = next.looksShallow()
	return &next, fmt.Sprintf("carried from %s to %s: %d of its %d features and %d of its %d %s; %d and %d are new",
		from.Name, to.Name, len(inputs), inputCount(from.Inputs), len(choices), had, what,
		inputCount(to.Inputs)-len(inputs), has-len(choices)), nil
}

func (l Layer) row(i int) []float32 { return l.Matrix[i*l.Outputs:][:l.Outputs] }

func inputCount(in env.Inputs) int { return in.Features + in.Values }

// shared is where one name stands in two lists.
type shared struct{ from, to int }

func sharedNames(from, to []string) (all []shared) {
	places := make(map[string]int, len(from))
	for i, name := range from {
		places[name] = i
	}
	for i, name := range to {
		if place, ok := places[name]; ok {
			all = append(all, shared{place, i})
		}
	}
	return all
}

// sharedInputs gives rows. A binary feature never stands for a real value of the same name.
func sharedInputs(from, to env.Inputs) []shared {
	all := sharedNames(from.FeatureNames, to.FeatureNames)
	for _, value := range sharedNames(from.ValueNames, to.ValueNames) {
		all = append(all, shared{from.Features + value.from, to.Features + value.to})
	}
	return all
}

func carryRows(to, from Layer, rows []shared) {
	for _, row := range rows {
		copy(to.row(row.to), from.row(row.from))
	}
	copy(to.Bias, from.Bias)
}

func carryLogits(to, from []float32, actions []shared) {
	var sum float32
	for _, a := range actions {
		sum += from[a.from]
	}
	for i := range to {
		to[i] = sum / float32(len(actions))
	}
	for _, a := range actions {
		to[a.to] = from[a.from]
	}
	to[len(to)-1] = from[len(from)-1] // the value
}
