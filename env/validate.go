package env

import (
	"errors"
	"fmt"
	"math"
)

// maxFeatures is as many as Observation.Features can number.
const maxFeatures = math.MaxUint16 + 1

// Validate says what is wrong with a Spec, or returns nil. It plays no turn;
// package envtest checks how the game behaves.
func (s Spec) Validate() error {
	if s.Name == "" {
		return errors.New("the game's Spec has no Name")
	}
	if err := firstError(s.checkCounts, s.checkTerms, s.checkSets, s.checkFunctions); err != nil {
		return fmt.Errorf("the Spec of %s: %w", s.Name, err)
	}
	return nil
}

func firstError(checks ...func() error) error {
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func inRange(field string, n, most int) func() error {
	return func() error {
		if n < 1 || n > most {
			return fmt.Errorf("%s is %d, want 1 to %d", field, n, most)
		}
		return nil
	}
}

func distinctNames(field string, names []string) func() error {
	return func() error {
		first := make(map[string]int, len(names))
		for i, name := range names {
			if name == "" {
				return fmt.Errorf("%s[%d] has no name", field, i)
			}
			if j, taken := first[name]; taken {
				return fmt.Errorf("%s[%d] and [%d] are both called %q, and each needs a name of its own",
					field, j, i, name)
			}
			first[name] = i
		}
		return nil
	}
}

func (s Spec) checkCounts() error {
	return firstError(
		inRange("Rules", s.Rules, math.MaxInt32),
		inRange("Players", s.Players, MaxPlayers),
		inRange("Units", s.Units, MaxUnits),
	)
}

func (s Spec) checkTerms() error {
	var names []string
	for _, term := range s.Terms {
		if weight := float64(term.Weight); math.IsNaN(weight) || math.IsInf(weight, 0) {
			return fmt.Errorf("the term %q has the weight %v, want a finite number", term.Name, weight)
		}
		names = append(names, term.Name)
	}
	return firstError(inRange("len(Terms)", len(names), MaxTerms), distinctNames("Terms", names))
}

func (s Spec) checkSets() error {
	if s.FeatureSet == "" {
		return fmt.Errorf("FeatureSet is empty, want a name with a version, such as %q", s.Name+"/1")
	}
	current := FeatureSet{Features: s.Features, FeatureNames: s.FeatureNames, MaxActive: s.MaxActive, Actions: s.Actions}
	if err := current.check(); err != nil {
		return err
	}
	var names []string
	for _, set := range s.FeatureSets {
		names = append(names, set.Name)
	}
	if err := distinctNames("FeatureSets", names)(); err != nil {
		return err
	}
	sets := s.Sets()
	own := sets[0]
	// Only With puts the current set in the list, and then the seats' own set leads it.
	if listed := s.otherSet(); listed != nil &&
		(own.Observe != nil || own.Choose != nil || listed.Features != s.Features || listed.MaxActive != s.MaxActive) {
		return fmt.Errorf("FeatureSet and one of FeatureSets are both called %q, and each needs a name of its own",
			s.FeatureSet)
	}
	for _, set := range sets {
		err := firstError(set.check, set.checkSymmetries)
		if err == nil && set.Choose == nil && len(set.Actions) > len(own.Actions) {
			err = fmt.Errorf("it has %d actions and the game's seats know %d, so it needs a Choose",
				len(set.Actions), len(own.Actions))
		}
		if err != nil {
			return fmt.Errorf("the feature set %q: %w", set.Name, err)
		}
	}
	return nil
}

func (f FeatureSet) check() error {
	if len(f.FeatureNames) > 0 && len(f.FeatureNames) != f.Features {
		return fmt.Errorf("FeatureNames has %d names, but Features is %d", len(f.FeatureNames), f.Features)
	}
	return firstError(
		inRange("Features", f.Features, maxFeatures),
		inRange("MaxActive", f.MaxActive, maxFeatures),
		inRange("len(Actions)", len(f.Actions), MaxWideActions),
		distinctNames("Actions", f.Actions),
		distinctNames("FeatureNames", f.FeatureNames),
	)
}

func (f FeatureSet) checkSymmetries() error {
	if f.Symmetries == nil {
		return nil
	}
	for i, symmetry := range f.Symmetries() {
		if !isPermutation(symmetry.Features, f.Features) || !isPermutation(symmetry.Actions, len(f.Actions)) {
			return fmt.Errorf("symmetry %d must list each of the %d features once, and each of the %d actions",
				i, f.Features, len(f.Actions))
		}
	}
	return nil
}

func isPermutation(numbers []uint16, count int) bool {
	seen := make([]bool, count)
	for _, n := range numbers {
		if int(n) >= count || seen[n] {
			return false
		}
		seen[n] = true
	}
	return len(numbers) == count
}

func (s Spec) checkFunctions() error {
	switch {
	case s.Groups == nil:
		return errors.New("it has no Groups")
	case s.NewGame == nil:
		return errors.New("it has no NewGame")
	case s.NewSeat == nil:
		return errors.New("it has no NewSeat")
	case s.NewSeat(DefaultLeague) == nil:
		return errors.New("its NewSeat returns nil")
	}
	game := s.NewGame()
	if game == nil {
		return errors.New("its NewGame returns nil")
	}
	for league := DefaultLeague; league >= 0; league-- {
		if err := game.Reset(Setup{League: league}); err != nil && league == DefaultLeague {
			return fmt.Errorf("every game must accept league %d, the default, but Reset says: %w", league, err)
		} else if err != nil {
			continue
		}
		groups := s.Groups(league)
		if len(groups) == 0 {
			return fmt.Errorf("league %d has no group, and Groups must list at least one", league)
		}
		for _, group := range groups {
			if err := game.Reset(Setup{League: league, Options: group.Options}); err != nil {
				return fmt.Errorf("in league %d, Reset refuses the group %q: %w", league, group.Name, err)
			}
		}
	}
	return nil
}
