package selfplay

import (
	"slices"

	"github.com/broadside/broadside/env"
)

// Symmetries lists a feature set's symmetries, with the identity even if the game leaves that out.
func Symmetries(spec env.Spec) []env.Symmetry {
	if spec.Symmetries == nil {
		return nil
	}
	all := spec.Symmetries()
	isIdentity := func(s env.Symmetry) bool { return slices.IsSorted(s.Features) && slices.IsSorted(s.Actions) }
	if len(all) == 0 || slices.ContainsFunc(all, isIdentity) {
		return all
	}
	identity := env.Symmetry{
		Features: slices.Sorted(slices.Values(all[0].Features)), Actions: slices.Sorted(slices.Values(all[0].Actions)),
	}
	return append([]env.Symmetry{identity}, all...)
}

// turnObservation shows the actor's observation in a symmetry. PPO turns a position before it acts and not when it learns,
// because its ratio needs the probability that the acting policy gave in the very position that is learned from.
func (a *Actor) turnObservation(symmetry *env.Symmetry) *env.Observation {
	a.turned.Clear()
	for _, feature := range a.obs.Features {
		a.turned.Features = append(a.turned.Features, symmetry.Features[feature])
	}
	a.legal = a.obs.AppendLegal(a.legal[:0])
	for _, action := range a.legal {
		a.turned.Allow(int(symmetry.Actions[action]))
	}
	return &a.turned
}
