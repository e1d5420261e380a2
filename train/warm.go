package train

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/models"
)

// startingWeights returns the weights of the job's Init in the job's feature set, and a note if that is another.
func (j *Job) startingWeights() (weights []float32, note string, err error) {
	from, err := j.Init.Fit(j.Spec)
	if err != nil {
		return nil, "", err
	}
	s, to := &j.Settings, j.Spec
	if was := j.Init.Shape; was.Hidden1 != s.Hidden1 || was.Hidden2 != s.Hidden2 {
		return nil, "", fmt.Errorf("the starting model's hidden layers are %d and %d wide, but the settings ask for "+
			"%d and %d; to change the size, learn from it with -teacher", was.Hidden1, was.Hidden2, s.Hidden1, s.Hidden2)
	}
	if from.FeatureSet == to.FeatureSet {
		return slices.Clone(j.Init.Weights), "", nil
	}
	features, actions := sharedNames(from.FeatureNames, to.FeatureNames), sharedNames(from.Actions, to.Actions)
	if len(features) == 0 || len(actions) == 0 {
		return nil, "", fmt.Errorf("no weights can be carried from %s to %s, which share the names of %d features and "+
			"%d actions; give both sets FeatureNames, or learn from the model with -teacher",
			from.FeatureSet, to.FeatureSet, len(features), len(actions))
	}
	weights = make([]float32, models.WeightCount(s.Shape(to)))
	carry(models.Layers(s.Shape(to), weights), models.Layers(j.Init.Shape, j.Init.Weights), features, actions)
	return weights, fmt.Sprintf("carried from %s to %s: %d of its %d features and %d of its %d actions; %d and %d are new",
		from.FeatureSet, to.FeatureSet, len(features), from.Features, len(actions), len(from.Actions),
		to.Features-len(features), len(to.Actions)-len(actions)), nil
}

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

// carry fills a network of zeros so that it gives the old one's outputs. A new feature has no effect at first.
// A new action gets the mean of the old logits, so it is seldom the likeliest, and yet is tried.
func carry(to, from [3]models.Layer, features, actions []shared) {
	width := to[0].Outputs
	for _, f := range features {
		copy(to[0].Matrix[f.to*width:][:width], from[0].Matrix[f.from*width:])
	}
	copy(to[0].Bias, from[0].Bias)
	copy(to[1].Matrix, from[1].Matrix)
	copy(to[1].Bias, from[1].Bias)
	carryOutputs := func(row, old []float32) {
		var sum float32
		for _, a := range actions {
			sum += old[a.from]
		}
		for i := range row {
			row[i] = sum / float32(len(actions))
		}
		for _, a := range actions {
			row[a.to] = old[a.from]
		}
		row[len(row)-1] = old[len(old)-1] // the value
	}
	out, old := to[2], from[2]
	for unit := range out.Inputs {
		carryOutputs(out.Matrix[unit*out.Outputs:][:out.Outputs], old.Matrix[unit*old.Outputs:][:old.Outputs])
	}
	carryOutputs(out.Bias, old.Bias)
}
