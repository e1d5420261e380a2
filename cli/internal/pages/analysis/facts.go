package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// ActionName is that of an observation's i-th action. A candidate has none, so its facts stand for it, but for values of 0.
func ActionName(set env.FeatureSet, obs *env.Observation, i int) string {
	if len(obs.Candidates) == 0 {
		return set.Actions[obs.Actions[i]]
	}
	var facts []string
	for _, group := range set.Candidate.Groups {
		facts = append(facts, FactNames(set.Candidate, group, obs.Candidates[i])...)
	}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return strings.HasSuffix(fact, "=0") })
	return cmp.Or(strings.Join(facts, " "), fmt.Sprint("candidate ", obs.Actions[i]))
}

// FactNames lists a group's features that are on, as "mine" or "mine×2", or else its real values, as "speed=0.5".
func FactNames(inputs env.Inputs, group env.FeatureGroup, facts env.Facts) (names []string) {
	if group.Real {
		for i, value := range facts.Values[group.Start:][:group.Size] {
			names = append(names, fmt.Sprintf("%s=%.3g", inputs.ValueNames[group.Start+i], value+0)) // adding 0 turns -0 into 0
		}
		return names
	}
	counts := map[int]int{}
	var on []int
	for _, feature := range facts.Features {
		if f := int(feature); f >= group.Start && f < group.Start+group.Size {
			on = append(on, f)
			counts[f]++
		}
	}
	slices.Sort(on)
	for _, f := range slices.Compact(on) {
		name := inputs.FeatureNames[f]
		if counts[f] > 1 {
			name += fmt.Sprint("×", counts[f])
		}
		names = append(names, name)
	}
	return names
}
