package envtest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
)

// checkObservations plays many games, because a feature that is out of range may be a rare one.
func checkObservations(t *trial) error {
	const enoughTurns = 1000
	for turns := 0; turns < enoughTurns; turns += 1 + t.turn {
		err := t.play(func() error {
			for player := range t.spec.Players {
				if err := t.checkSide(t.seat(t.game, player)); err != nil {
					return fmt.Errorf("player %d: %w", player, err)
				}
			}
			t.step(t.game)
			return nil
		})
		if err != nil {
			return fmt.Errorf("with the seed %d: %w", t.setup.Seed, err)
		}
		t.setup.Seed++
	}
	return nil
}

// checkSide checks that every active unit's observation fits the spec.
func (t *trial) checkSide(side env.Side) error {
	for unit := range env.MaxUnits {
		if !side.Active(unit) {
			continue
		}
		if unit >= t.spec.Units {
			return fmt.Errorf("unit %d is active, but Units is %d", unit, t.spec.Units)
		}
		var fresh env.Observation
		side.Observe(unit, &fresh)
		if err := t.checkObservation(&fresh); err != nil {
			return fmt.Errorf("unit %d %w", unit, err)
		}
		// Callers reuse one Observation. Only a game with wide actions has Wide to clear.
		t.obs.Features, t.obs.Legal = append(t.obs.Features[:0], math.MaxUint16), math.MaxUint64
		for action := env.MaxActions; action < len(t.spec.Actions); action++ {
			t.obs.Allow(action)
		}
		side.Observe(unit, &t.obs)
		if !slices.Equal(t.obs.Features, fresh.Features) ||
			!slices.Equal(t.obs.AppendLegal(nil), fresh.AppendLegal(nil)) {
			return fmt.Errorf("observing unit %d again gives something else: Observe must start with obs.Clear(), "+
				"and change nothing in the game", unit)
		}
	}
	return nil
}

func (t *trial) checkObservation(obs *env.Observation) error {
	switch features, legal := obs.Features, obs.AppendLegal(nil); {
	case len(legal) == 0:
		return errors.New("is active, but has no legal action: allow one, such as passing, or make it inactive")
	case int(slices.Max(legal)) >= len(t.spec.Actions):
		return fmt.Errorf("may take action %d, but Actions names only %d", slices.Max(legal), len(t.spec.Actions))
	case len(features) > t.spec.MaxActive:
		return fmt.Errorf("has %d features on, but MaxActive is %d", len(features), t.spec.MaxActive)
	case len(features) > 0 && int(slices.Max(features)) >= t.spec.Features:
		return fmt.Errorf("has feature %d, but Features is %d", slices.Max(features), t.spec.Features)
	}
	return t.checkRepeats(obs.Features)
}

func (t *trial) checkRepeats(features []uint16) error {
	if t.repeats == nil {
		return nil
	}
	sorted, count := slices.Sorted(slices.Values(features)), 0
	for i, feature := range sorted {
		if count++; i > 0 && sorted[i-1] != feature {
			count = 1
		}
		if most := t.repeats.MaxRepeats(t.spec.FeatureSet, int(feature)); count > most {
			return fmt.Errorf("lists feature %d more often than MaxRepeats allows, which is %d", feature, most)
		}
	}
	return nil
}

// checkMaskedActions plays what the gym lets through: any action at all. The game
// may ignore one that is not legal, or count it as a loss.
func checkMaskedActions(t *trial) error {
	return t.playMovers(func(int) error {
		game := t.game.Clone()
		for player := range t.spec.Players {
			for unit := range t.spec.Units {
				if seat := t.seat(game, player); seat.Active(unit) {
					seat.Choose(unit, t.rng.Intn(len(t.spec.Actions)))
				}
			}
		}
		game.Step()
		return t.checkStanding(game)
	})
}
