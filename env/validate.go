package env

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

// maxFeatures is as many as Facts.Features can number.
const maxFeatures = math.MaxUint16 + 1

// maxCounters keeps a report readable.
const maxCounters = 32

// Validate says what is wrong with a Spec, or returns nil. It plays no turn;
// package envtest checks how the game behaves.
func (s Spec) Validate() error {
	if s.Name == "" {
		return errors.New("the game's Spec has no Name")
	}
	if s.NewGame == nil || s.NewSeat == nil {
		return fmt.Errorf("the Spec of %s has not been through env.Define", s.Name)
	}
	if err := firstError(s.checkCounts, s.checkTerms, s.checkCounters, s.checkMethods, s.checkSets, s.checkLeagues); err != nil {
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

func inRange(field string, n, least, most int) func() error {
	return func() error {
		if n < least || n > most {
			return fmt.Errorf("%s is %d, want %d to %d", field, n, least, most)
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
	if s.FirstTurnLimit <= 0 || s.TurnLimit <= 0 {
		return fmt.Errorf("the time limits are %v and %v, and both must be above 0", s.FirstTurnLimit, s.TurnLimit)
	}
	if s.ZeroSum && s.Players != 2 {
		return fmt.Errorf("ZeroSum is for two players, and Players is %d", s.Players)
	}
	return firstError(
		inRange("Rules", s.Rules, 1, math.MaxInt32),
		inRange("Players", s.Players, 1, MaxPlayers),
		inRange("MaxTurns", s.MaxTurns, 1, LongestGame),
		inRange("Leagues.First", s.Leagues.First, 0, DefaultLeague),
		inRange("Leagues.Last", s.Leagues.Last, DefaultLeague, 99),
		distinctNames("Options", s.Options),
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
	return firstError(inRange("len(Terms)", len(names), 1, MaxTerms), distinctNames("Terms", names))
}

func (s Spec) checkCounters() error {
	var names []string
	for _, counter := range s.Counters {
		if counter.Count == nil {
			return fmt.Errorf("the counter %q has no Count", counter.Name)
		}
		names = append(names, counter.Name)
	}
	return firstError(inRange("len(Counters)", len(names), 0, maxCounters), distinctNames("Counters", names))
}

// checkMethods finds an optional method whose signature is wrong, since it would never be called.
func (s Spec) checkMethods() error {
	state, dice := reflect.PointerTo(s.State), reflect.TypeOf(new(Rand))
	checks := []func() error{
		signature(state, "Guess", []reflect.Type{typeOf[int](), dice}),
		signature(state, "CopyFrom", []reflect.Type{state}),
		signature(s.Order, "Gap", []reflect.Type{s.Order}, typeOf[float64]()),
	}
	for _, set := range s.FeatureSets {
		if set.Encoder != nil {
			encoder := reflect.PointerTo(set.Encoder)
			checks = append(checks, signature(encoder, "CopyFrom", []reflect.Type{encoder}),
				signature(encoder, "Position", []reflect.Type{state}, typeOf[Position]()))
		}
	}
	return firstError(checks...)
}

func signature(owner reflect.Type, name string, in []reflect.Type, out ...reflect.Type) func() error {
	return func() error {
		method, found := owner.MethodByName(name)
		if found && method.Type != reflect.FuncOf(append([]reflect.Type{owner}, in...), out, false) {
			return fmt.Errorf("the method %s of %v must be a %v", name, owner, reflect.FuncOf(in, out, false))
		}
		return nil
	}
}

func (s Spec) checkSets() error {
	if len(s.FeatureSets) == 0 {
		return errors.New("FeatureSets is empty, want at least one set from env.Encode")
	}
	var names []string
	for _, set := range s.FeatureSets {
		if err := s.checkSet(set); err != nil {
			return fmt.Errorf("the feature set %q: %w", set.Name, err)
		}
		names = append(names, set.Name)
	}
	return distinctNames("FeatureSets", names)()
}

func (s Spec) checkSet(f FeatureSet) error {
	switch hasCandidates := f.Candidate.Features+f.Candidate.Values > 0; {
	case f.newControls == nil:
		return errors.New("it has not been through env.Encode")
	case f.state != s.State || f.order != s.Order:
		return fmt.Errorf("it encodes %v and %v, but the game has %v and %v", f.state, f.order, s.State, s.Order)
	case f.Traits.Players != s.Players:
		return errors.New("it was added to the Spec after env.Define")
	case f.Features+f.Values == 0:
		return errors.New("it has no features and no values")
	case (len(f.Actions) > 0) == (f.MaxCandidates > 0):
		return errors.New("it must have either Actions or MaxCandidates")
	case hasCandidates != (f.MaxCandidates > 0):
		return errors.New("MaxCandidates and the candidates' own features or values go together")
	}
	return firstError(
		inRange("Units", f.Units, 0, MaxActions),
		inRange("len(Actions)", len(f.Actions), 0, MaxActions),
		inRange("MaxCandidates", f.MaxCandidates, 0, MaxActions),
		distinctNames("Actions", f.Actions),
		f.check, f.Candidate.check, f.checkSymmetries,
	)
}

func (in Inputs) check() error {
	if len(in.FeatureNames) != in.Features || len(in.ValueNames) != in.Values {
		return fmt.Errorf("there are %d and %d names for %d features and %d values",
			len(in.FeatureNames), len(in.ValueNames), in.Features, in.Values)
	}
	return firstError(
		inRange("Features", in.Features, 0, maxFeatures),
		inRange("Values", in.Values, 0, MaxValues),
		inRange("MaxActive", in.MaxActive, 0, maxFeatures),
		distinctNames("FeatureNames", in.FeatureNames),
		distinctNames("ValueNames", in.ValueNames),
	)
}

func (f FeatureSet) checkSymmetries() error {
	if f.Symmetries == nil {
		return nil
	}
	for i, symmetry := range f.Symmetries() {
		if !symmetry.fits(f.Inputs) || !symmetry.Candidate.fits(f.Candidate) ||
			!isPermutation(symmetry.Actions, len(f.Actions)) {
			return fmt.Errorf("symmetry %d must take each feature, value and action to one of its own", i)
		}
	}
	return nil
}

func (r Renumbering) fits(in Inputs) bool {
	return isPermutation(r.Features, in.Features) && isPermutation(r.Values, in.Values) && len(r.Negated) == in.Values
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

func (s Spec) checkLeagues() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("starting a game: %v", cause)
		}
	}()
	game := s.NewGame()
	for league := s.Leagues.First; league <= s.Leagues.Last; league++ {
		groups := s.Groups(league)
		if len(groups) == 0 {
			return fmt.Errorf("league %d has no group, and Groups must list at least one", league)
		}
		if league > DefaultLeague && league < s.Leagues.Last { // there may be many alike, and dealing may be slow
			continue
		}
		for _, group := range groups {
			if err := game.Reset(Setup{League: league, Options: group.Options}); err != nil {
				return fmt.Errorf("in league %d, Reset refuses the group %q: %w", league, group.Name, err)
			}
		}
	}
	return nil
}
