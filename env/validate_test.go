package env_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

func numbered(n int) (names []string) {
	for i := range n {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

func twoSets() env.Spec {
	spec := shadows.Spec()
	spec.FeatureSets = []env.FeatureSet{{
		Name: "shadows/2", Features: 3, FeatureNames: numbered(3), MaxActive: 1, Actions: numbered(env.MaxWideActions),
		Observe: func(env.Side, int, *env.Observation) {}, Choose: func(env.Side, int, int) {},
	}}
	return spec
}

func TestASoundSpecIsValidWithEverySet(t *testing.T) {
	spec := twoSets()
	for _, name := range []string{"shadows/1", "shadows/2", "shadows/1"} {
		var err error
		if spec, err = spec.With(name); err != nil || spec.Validate() != nil {
			t.Errorf("%s: %v, %v", name, err, spec.Validate())
		}
	}
}

func TestValidateNamesTheMistake(t *testing.T) {
	groups := func(league int, groups ...env.Group) func(int) []env.Group {
		return func(asked int) []env.Group {
			if asked == league {
				return groups
			}
			return []env.Group{{}}
		}
	}
	empty := func() []env.Symmetry { return make([]env.Symmetry, 1) }
	odd := env.Group{Name: "odd", Options: []env.Option{{Name: "colour"}}}
	for want, spoil := range map[string]func(*env.Spec){
		"no Name":                     func(s *env.Spec) { s.Name = "" },
		"Rules is 0":                  func(s *env.Spec) { s.Rules = 0 },
		"Players is 3, want 1 to 2":   func(s *env.Spec) { s.Players = 3 },
		"Units is 5, want 1 to 4":     func(s *env.Spec) { s.Units = 5 },
		"len(Terms) is 0":             func(s *env.Spec) { s.Terms = nil },
		"Terms[1] has no name":        func(s *env.Spec) { s.Terms[1].Name = "" },
		`"win" has the weight NaN`:    func(s *env.Spec) { s.Terms[2].Weight = float32(math.NaN()) },
		`such as "shadows/1"`:         func(s *env.Spec) { s.FeatureSet = "" },
		"Features is 65537":           func(s *env.Spec) { s.Features, s.FeatureNames = 65537, nil },
		"MaxActive is 0":              func(s *env.Spec) { s.MaxActive = 0 },
		"len(Actions) is 1025":        func(s *env.Spec) { s.Actions = numbered(1025) },
		"Actions[0] and [1]":          func(s *env.Spec) { s.Actions[1] = s.Actions[0] },
		"FeatureNames has 2 names":    func(s *env.Spec) { s.FeatureNames = numbered(2) },
		`2": FeatureNames[0] and [2]`: func(s *env.Spec) { s.FeatureSets[0].FeatureNames[2] = "0" },
		`"shadows/2": MaxActive is 0`: func(s *env.Spec) { s.FeatureSets[0].MaxActive = 0 },
		"symmetry 0 must list":        func(s *env.Spec) { s.Symmetries = empty },
		"needs a Choose":              func(s *env.Spec) { s.FeatureSets[0].Choose = nil },
		"FeatureSets[0] has no name":  func(s *env.Spec) { s.FeatureSets[0].Name = "" },
		"FeatureSets[0] and [1]":      func(s *env.Spec) { s.FeatureSets = append(s.FeatureSets, s.FeatureSets[0]) },
		`both called "shadows/1"`:     func(s *env.Spec) { s.FeatureSets[0].Name = "shadows/1" },
		"no Groups":                   func(s *env.Spec) { s.Groups = nil },
		"no NewGame":                  func(s *env.Spec) { s.NewGame = nil },
		"no NewSeat":                  func(s *env.Spec) { s.NewSeat = nil },
		"NewGame returns nil":         func(s *env.Spec) { s.NewGame = func() env.Game { return nil } },
		"league 1 has no group":       func(s *env.Spec) { s.Groups = groups(1) },
		`refuses the group "odd"`:     func(s *env.Spec) { s.Groups = groups(3, odd) },
	} {
		spec := twoSets()
		spoil(&spec)
		if err := spec.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
