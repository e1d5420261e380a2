package env_test

import (
	"math"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// misguided has a Guess that would never be called.
type misguided struct{ toys.PigState }

func (*misguided) Guess(*env.Rand) {}

func TestValidateNamesTheMistake(t *testing.T) {
	groups := func(groups ...env.Group) func(int) []env.Group { return func(int) []env.Group { return groups } }
	empty := func() []env.Symmetry { return make([]env.Symmetry, 1) }
	odd := env.Group{Name: "odd", Options: []env.Option{{Name: "colour"}}}
	for want, spoil := range map[string]func(*env.Spec){
		"no Name":                   func(s *env.Spec) { s.Name = "" },
		"through env.Define":        func(s *env.Spec) { s.NewGame = nil },
		"Rules is 0":                func(s *env.Spec) { s.Rules = 0 },
		"Players is 5, want 1 to 4": func(s *env.Spec) { s.Players, s.ZeroSum = 5, false },
		"ZeroSum is for two":        func(s *env.Spec) { s.Players = 3 },
		"MaxTurns is 4097":          func(s *env.Spec) { s.MaxTurns = env.LongestGame + 1 },
		"MaxTurns is 0":             func(s *env.Spec) { s.MaxTurns = 0 },
		"must be above 0":           func(s *env.Spec) { s.TurnLimit = -1 },
		"Leagues.Last is 2":         func(s *env.Spec) { s.Leagues.Last = 2 },
		"len(Terms) is 0":           func(s *env.Spec) { s.Terms = nil },
		"Terms[1] has no name":      func(s *env.Spec) { s.Terms[1].Name = "" },
		`"win" has the weight NaN`:  func(s *env.Spec) { s.Terms[1].Weight = float32(math.NaN()) },
		"FeatureSets is empty":      func(s *env.Spec) { s.FeatureSets = nil },
		"through env.Encode":        func(s *env.Spec) { s.FeatureSets[0] = env.FeatureSet{} },
		"but the game has":          func(s *env.Spec) { s.FeatureSets = toys.Stones().FeatureSets },
		"after env.Define":          func(s *env.Spec) { s.FeatureSets[0].Traits = env.Traits{} },
		"either Actions or":         func(s *env.Spec) { s.FeatureSets[0].MaxCandidates = 1 },
		"Units is -1":               func(s *env.Spec) { s.FeatureSets[0].Units = -1 },
		"Actions[0] and [1]":        func(s *env.Spec) { s.FeatureSets[0].Actions[1] = "hold" },
		"0 and 2 names":             func(s *env.Spec) { s.FeatureSets[0].FeatureNames = nil },
		"symmetry 0 must":           func(s *env.Spec) { s.FeatureSets[0].Symmetries = empty },
		`both called "pig/1"`:       func(s *env.Spec) { s.FeatureSets = append(s.FeatureSets, s.FeatureSets[0]) },
		"league 3 has no group":     func(s *env.Spec) { s.Groups = groups() },
		`refuses the group "odd"`:   func(s *env.Spec) { s.Groups = groups(odd) },
		"the method Guess":          func(s *env.Spec) { *s = env.Define(*s, env.Hooks[misguided, toys.PigMove]{}) },
	} {
		spec := toys.Pig()
		spoil(&spec)
		if err := spec.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
