// Package envtest checks that a game keeps the promises that the trainer, the
// search, the arena and the exporter rely on. A new game needs two short tests:
//
//	func TestConformance(t *testing.T) { envtest.Run(t, Spec()) }
//	func FuzzSeat(f *testing.F)        { envtest.FuzzSeat(f, Spec()) }
package envtest

import (
	"testing"

	"github.com/broadside/broadside/env"
)

// checks are each run on every setup.
var checks = []struct {
	name string
	run  func(*trial) error
}{
	{"determinism", checkDeterminism},
	{"cloning", checkCloning},
	{"observations", checkObservations},
	{"outcome", checkOutcome},
	{"text", checkText},
	{"simulation", checkSimulation},
	{"forfeits", checkForfeits},
	{"bad setups", checkBadSetups},
	{"bad answers", checkBadAnswers},
	{"bad input", checkBadInput},
	{"allocation", checkAllocation},
}

// Run plays random games in every league and group, with a subtest for each
// promise. It counts allocations, so it must not run beside a parallel test.
func Run(t *testing.T, spec env.Spec) {
	t.Helper()
	if err := checkSpec(spec); err != nil {
		t.Fatalf("spec: %v", err)
	}
	for _, check := range checks {
		t.Run(check.name, func(t *testing.T) {
			for _, setup := range setups(spec) {
				if err := check.run(newTrial(spec, setup)); err != nil {
					t.Fatalf("%+v: %v", setup, err)
				}
			}
		})
	}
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
			for range seedsPerGroup {
				all = append(all, env.Setup{Seed: int64(rng.Uint64()), League: league, Options: group.Options})
			}
		}
	}
	return all
}
