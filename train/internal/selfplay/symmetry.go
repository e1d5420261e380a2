package selfplay

import (
	"slices"

	"github.com/broadside/broadside/env"
)

// Symmetries lists a feature set's symmetries, with the identity even if the game leaves that out.
func Symmetries(set env.FeatureSet) []env.Symmetry {
	if set.Symmetries == nil {
		return nil
	}
	all := set.Symmetries()
	isIdentity := func(s env.Symmetry) bool {
		return changesNothing(s.Renumbering) && changesNothing(s.Candidate) && slices.IsSorted(s.Actions)
	}
	if len(all) == 0 || slices.ContainsFunc(all, isIdentity) {
		return all
	}
	identity := env.Symmetry{
		Renumbering: unchanged(all[0].Renumbering), Candidate: unchanged(all[0].Candidate), Actions: sorted(all[0].Actions),
	}
	return append([]env.Symmetry{identity}, all...)
}

func changesNothing(r env.Renumbering) bool {
	return slices.IsSorted(r.Features) && slices.IsSorted(r.Values) && !slices.Contains(r.Negated, true)
}

func unchanged(r env.Renumbering) env.Renumbering {
	return env.Renumbering{Features: sorted(r.Features), Values: sorted(r.Values), Negated: make([]bool, len(r.Values))}
}

func sorted(numbers []uint16) []uint16 { return slices.Sorted(slices.Values(numbers)) }

// Turn sets image to an observation as a symmetry shows it. Each action keeps its place in the list.
func Turn(image, obs *env.Observation, symmetry *env.Symmetry) {
	image.Clear(len(obs.Values), len(symmetry.Candidate.Values))
	turnFacts(&image.Facts, &obs.Facts, &symmetry.Renumbering)
	for i := range obs.Candidates {
		turnFacts(image.Offer(int(obs.Actions[i])), &obs.Candidates[i], &symmetry.Candidate)
	}
	if len(obs.Candidates) == 0 {
		image.Actions = append(image.Actions, obs.Actions...)
		renumber(image.Actions, symmetry.Actions)
	}
}

func turnFacts(image, facts *env.Facts, r *env.Renumbering) {
	image.Features = append(image.Features, facts.Features...)
	renumber(image.Features, r.Features)
	for i, value := range facts.Values {
		if r.Negated[i] {
			value = -value
		}
		image.Values[r.Values[i]] = value
	}
}

func renumber[T uint16 | int32](list []T, numbers []uint16) {
	for i, n := range list {
		list[i] = T(numbers[n])
	}
}
