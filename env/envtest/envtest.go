// Package envtest checks that a game keeps the promises that the trainer, the
// gym, the searches, the arena and the exporter rely on. A new game needs two short tests:
//
//	func TestConformance(t *testing.T) { envtest.Run(t, Spec()) }
//	func FuzzSeat(f *testing.F)        { envtest.FuzzSeat(f, Spec()) }
package envtest

import (
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/broadside/broadside/env"
)

// check is run on every setup.
type check struct {
	name     string
	run      func(*trial) error
	everySet bool // whether the feature set can change its verdict
}

// checks has the basic ones first, since a game that fails one may fail the rest for the same reason.
var checks = []check{
	{"observations", checkObservations, true},
	{"turns", checkTurns, false},
	{"determinism", checkDeterminism, true},
	{"cloning", checkCloning, true},
	{"outcome", checkOutcome, false},
	{"text", checkText, true},
	{"simulation", checkSimulation, true},
	{"position", checkPosition, false},
	{"symmetries", checkSymmetries, true},
	{"rewards", checkRewards, false},
	{"board", checkBoard, false},
	{"mirror", checkMirror, false},
	{"forfeits", checkForfeits, false},
	{"masked actions", checkMaskedActions, true},
	{"bad setups", checkBadSetups, false},
	{"bad answers", checkBadAnswers, false},
	{"bad input", checkBadInput, false},
	{"allocation", checkAllocation, true},
}

// Run plays random games in every league and group, through every feature set,
// with a subtest for each promise. It counts allocations, so it must not run
// beside a parallel test.
func Run(t *testing.T, spec env.Spec) {
	t.Helper()
	if err := spec.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, check := range checks {
		passed := t.Run(check.name, func(t *testing.T) {
			if err := check.apply(spec); err != nil {
				t.Fatal(err)
			}
		})
		if !passed && check.name == "observations" {
			t.Fatal("the other checks choose their moves from observations, so they were not run")
		}
	}
}

// apply returns the check's first complaint about a game.
func (c check) apply(spec env.Spec) error {
	for i, set := range withEachSet(spec) {
		for _, setup := range setups(set) {
			if err := c.try(newTrial(set, setup)); err != nil {
				return fmt.Errorf("features %s, %+v: %w", set.FeatureSet, setup, err)
			}
		}
		if i == 0 && !c.everySet {
			break
		}
	}
	return nil
}

func (c check) try(t *trial) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("turn %d: the game panics: %v\n%s", t.turn, cause, debug.Stack())
		}
	}()
	return c.run(t)
}

// withEachSet returns the Spec with each of its feature sets, the seats' own first.
func withEachSet(spec env.Spec) (all []env.Spec) {
	for _, set := range spec.Sets() {
		with, _ := spec.With(set.Name) // it has that set
		all = append(all, with)
	}
	return all
}

// setups covers the default league, and the lower ones that the game accepts.
func setups(spec env.Spec) (all []env.Setup) {
	const seedsPerGroup = 3
	rng := env.Rand(1)
	for league := env.DefaultLeague; league >= 0; league-- {
		if spec.NewGame().Reset(env.Setup{League: league}) != nil {
			continue
		}
		for _, group := range spec.Groups(league) {
			for i := range seedsPerGroup {
				// Training's seeds are negative, and evaluation's are not.
				seed := int64(rng.Uint64()>>1) * int64(i%2*2-1)
				all = append(all, env.Setup{Seed: seed, League: league, Options: group.Options})
			}
		}
	}
	return all
}
