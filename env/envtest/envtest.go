// Package envtest checks that a game keeps the promises that the trainer, the
// gym, the searches, the arena and the exporter rely on. A new game needs two short tests:
//
//	func TestConformance(t *testing.T) { envtest.Run(t, Spec()) }
//	func FuzzSeat(f *testing.F)        { envtest.FuzzSeat(f, Spec()) }
package envtest

import (
	"errors"
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/broadside/broadside/env"
)

// check looks for a fault in one game of random moves.
type check struct {
	name     string
	run      func(*trial) error
	everySet bool // whether the feature set can change its verdict
	// owed is for a check that tests a declaration both ways. If the Spec says that run must
	// find something, it returns the complaint for when run never does. Otherwise it returns "".
	owed func(env.Spec, env.FeatureSet) string
}

// checks has the basic ones first, since a game that fails one may fail the rest for the same reason.
var checks = []check{
	{name: "decisions", run: checkDecisions, everySet: true},
	{name: "determinism", run: checkDeterminism, everySet: true},
	{name: "copies", run: checkCopies, everySet: true},
	{name: "text", run: checkText, everySet: true},
	{name: "simulations", run: checkSimulations, everySet: true},
	{name: "MaxTurns", run: checkMaxTurns},
	{name: "TurnBased", run: findSharedTurn, owed: owedSharedTurn},
	{name: "Chance", run: findChance, owed: owedChance},
	{name: "Hidden", run: findHidden, owed: owedHidden},
	{name: "ZeroSum", run: findSurplus, owed: owedSurplus},
	{name: "Terms", run: checkTerms},
	{name: "Counters", run: checkCounters},
	{name: "FindsLeague", run: checkLeagueFinding, owed: owedLeague},
	{name: "Units", run: checkUnits, everySet: true, owed: owedSecondDecision},
	{name: "ObservesEnd", run: checkEnd, everySet: true},
	{name: "Symmetries", run: checkSymmetries, everySet: true},
	{name: "Position", run: checkPosition, everySet: true},
	{name: "Board", run: checkBoard},
	{name: "forfeits", run: checkForfeits},
	{name: "masked actions", run: checkMaskedActions, everySet: true},
	{name: "bad answers", run: checkBadAnswers},
	{name: "bad input", run: checkBadInput},
}

// Run plays random games in each league and group, through every feature set, with a subtest for each promise.
// The games are the same on every run.
func Run(t *testing.T, spec env.Spec) {
	t.Helper()
	if err := spec.Validate(); err != nil {
		t.Fatal(err)
	}
	for i, check := range checks {
		passed := t.Run(check.name, func(t *testing.T) {
			if err := check.apply(spec); err != nil {
				t.Fatal(err)
			}
		})
		if !passed && i == 0 {
			t.Fatal("the other checks play by taking decisions, so they were not run")
		}
	}
}

// apply returns the check's first complaint about a game.
func (c check) apply(spec env.Spec) error {
	// A check does about this much work, and looks for longer before it says that something never happens.
	const enough, thorough = 3000, 100_000
	for i, set := range spec.FeatureSets {
		if i > 0 && !c.everySet {
			break
		}
		complaint := ""
		if c.owed != nil {
			complaint = c.owed(spec, set)
		}
		if complaint == "" {
			if err := c.search(spec, set, enough); err != nil {
				return err
			}
		} else if c.search(spec, set, thorough) == nil {
			return errors.New(complaint)
		}
	}
	return nil
}

// search runs the check on every kind of setup, with new seeds until it has done enough work.
func (c check) search(spec env.Spec, set env.FeatureSet, work int) error {
	const least = 25 // what a game counts for, however short it is
	for round := 0; work > 0; round++ {
		for _, setup := range setups(spec, round) {
			t := &trial{spec: spec, set: set, setup: setup}
			if err := c.try(t); err != nil {
				return fmt.Errorf("%s: %w", t.place(), err)
			}
			work -= max(t.work, least)
		}
	}
	return nil
}

func (c check) try(t *trial) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = cause.error
		default:
			err = fmt.Errorf("%sthe game panics: %v\n%s", t.doing, cause, debug.Stack())
		}
	}()
	return c.run(t)
}

// setups has one for each group of each league. Of the leagues above the default it takes only the last.
func setups(spec env.Spec, round int) (all []env.Setup) {
	for league := spec.Leagues.Last; league >= spec.Leagues.First; league = min(league-1, env.DefaultLeague) {
		for _, group := range spec.Groups(league) {
			// Training's seeds are negative, and evaluation's are not.
			seed := int64(101*round+len(all)) * int64(1-(round+len(all))/2%2*2)
			all = append(all, env.Setup{Seed: seed, League: league, Options: group.Options})
		}
	}
	return all
}
