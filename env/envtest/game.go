package envtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

func checkSpec(spec env.Spec) error {
	for _, field := range []struct {
		name     string
		n, limit int
	}{
		{"Rules", spec.Rules, math.MaxInt32},
		{"Players", spec.Players, env.MaxPlayers},
		{"Units", spec.Units, env.MaxUnits},
		{"Features", spec.Features, math.MaxUint16 + 1},
		{"MaxActive", spec.MaxActive, math.MaxUint16 + 1},
		{"len(Actions)", len(spec.Actions), env.MaxActions},
		{"len(Terms)", len(spec.Terms), env.MaxTerms},
	} {
		if field.n < 1 || field.n > field.limit {
			return fmt.Errorf("%s is %d, want 1 to %d", field.name, field.n, field.limit)
		}
	}
	var terms []string
	for _, term := range spec.Terms {
		terms = append(terms, term.Name)
	}
	switch {
	case spec.Name == "" || spec.FeatureSet == "" || spec.Groups == nil || spec.NewGame == nil || spec.NewSeat == nil:
		return errors.New("all of Name, FeatureSet, Groups, NewGame and NewSeat must be set")
	case !distinct(spec.Actions) || !distinct(terms):
		return errors.New("each action and each term needs a name of its own")
	case len(spec.Groups(env.DefaultLeague)) == 0:
		return errors.New("the default league has no group")
	}
	return spec.NewGame().Reset(env.Setup{League: env.DefaultLeague})
}

// checkDeterminism compares a new game with one that is reset after a forfeit in mid-game.
func checkDeterminism(t *trial) error {
	used, other := t.spec.NewGame(), t.setup
	other.Seed++
	if err := used.Reset(other); err != nil {
		return err
	}
	t.step(used)
	used.Forfeit(0)
	if err := used.Reset(t.setup); err != nil {
		return err
	}
	return t.play(func() error {
		before := same("the same setup and moves give another game", t.describe(used), t.describe(t.game))
		t.step(t.game, used)
		return cmp.Or(before, same("the same moves give another result", t.describe(used), t.describe(t.game)))
	})
}

func checkCloning(t *trial) error {
	return t.play(func() error {
		sim := t.game.Seat(0).Imagine(&t.rng)
		game, future, stray := t.describe(t.game), describeSide(sim.Side(0)), t.game.Clone()
		t.simulate(stray.Seat(0).Imagine(&t.rng))
		t.step(stray)
		if err := cmp.Or(
			same("playing a clone changes the original", t.describe(t.game), game),
			same("a clone shares the original's simulation", describeSide(sim.Side(0)), future),
		); err != nil {
			return err
		}
		clone := t.game.Clone()
		t.step(t.game, clone)
		return same("a clone plays differently", t.describe(clone), t.describe(t.game))
	})
}

func checkObservations(t *trial) error {
	return t.play(func() error {
		for player := range t.spec.Players {
			if err := t.checkSide(t.game.Seat(player)); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		t.step(t.game)
		return nil
	})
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
		side.Observe(unit, &t.obs)
		switch features := t.obs.Features; {
		case t.obs.Legal == 0 || t.obs.Legal>>len(t.spec.Actions) != 0:
			return fmt.Errorf("unit %d has the mask %b, want some of %d actions", unit, t.obs.Legal, len(t.spec.Actions))
		case len(features) > t.spec.MaxActive:
			return fmt.Errorf("unit %d has %d features, but MaxActive is %d", unit, len(features), t.spec.MaxActive)
		case len(features) > 0 && int(slices.Max(features)) >= t.spec.Features:
			return fmt.Errorf("unit %d has feature %d, but Features is %d", unit, slices.Max(features), t.spec.Features)
		}
	}
	return nil
}

// checkTerms checks that measure writes a finite number for each term, and no more.
func (t *trial) checkTerms(measure func([]float32)) error {
	terms := slices.Repeat([]float32{float32(math.NaN())}, env.MaxTerms)
	measure(terms)
	for i, term := range terms {
		if finite := math.Abs(float64(term)) <= math.MaxFloat32; finite != (i < len(t.spec.Terms)) {
			return fmt.Errorf("measured %v, want %d finite terms", terms, len(t.spec.Terms))
		}
	}
	return nil
}

func checkOutcome(t *trial) error {
	turns := 0
	err := t.play(func() error {
		t.step(t.game)
		if turns++; t.game.Turn() != turns {
			return fmt.Errorf("the turn is %d after %d steps", t.game.Turn(), turns)
		}
		return t.checkStanding(t.game)
	})
	if err == nil && turns == 0 {
		return errors.New("the game is over before it starts")
	}
	return cmp.Or(err, t.checkOver(t.game))
}

func (t *trial) checkStanding(game env.Game) error {
	sum := 0
	for player := range t.spec.Players {
		score, result := game.Score(player), game.Result(player)
		if score < 0 || result < -1 || result > 1 || result != 0 && !game.Done() {
			return fmt.Errorf("player %d has score %d and result %d, and Done is %t", player, score, result, game.Done())
		}
		if err := t.checkTerms(func(terms []float32) { game.Measure(player, terms) }); err != nil {
			return err
		}
		sum += result
	}
	if t.spec.Players > 1 && sum != 0 {
		return errors.New("one player's win is not the other's loss")
	}
	return nil
}

func (t *trial) checkOver(game env.Game) error {
	if !game.Done() {
		return errors.New("the game is not over")
	}
	before := t.describe(game)
	game.Step()
	return cmp.Or(t.checkStanding(game), same("a step changes a finished game", t.describe(game), before))
}

func checkForfeits(t *trial) error {
	return t.play(func() error {
		everyone := t.game.Clone()
		for player := range t.spec.Players {
			game := t.game.Clone()
			game.Forfeit(player)
			everyone.Forfeit(player)
			if game.Result(player) != -1 || game.Turn() != t.game.Turn() {
				return fmt.Errorf("player %d's forfeit gives result %d at turn %d", player, game.Result(player), game.Turn())
			}
			if err := t.checkOver(game); err != nil {
				return fmt.Errorf("after a forfeit: %w", err)
			}
		}
		if t.spec.Players > 1 && everyone.Result(0) != 0 {
			return errors.New("every player forfeited, but it is not a draw")
		}
		t.step(t.game)
		return nil
	})
}

func checkBadSetups(t *trial) error {
	for _, bad := range []env.Setup{
		{League: -1},
		{League: 256 + t.setup.League},
		{League: t.setup.League, Options: []env.Option{{Name: "no such option"}}},
	} {
		if t.game.Reset(bad) == nil {
			return fmt.Errorf("the setup %+v is accepted", bad)
		}
	}
	return t.game.Reset(t.setup)
}

// checkAllocation counts over a whole game, after a first one has grown every buffer.
func checkAllocation(t *trial) (err error) {
	start, terms, answer := t.rng, make([]float32, env.MaxTerms), []byte(nil)
	playTurn := func() error {
		seat := t.game.Seat(0)
		sim := seat.Imagine(&t.rng)
		t.simulate(sim)
		sim.Measure(terms)
		answer = seat.AppendAnswer(answer[:0])
		t.step(t.game)
		t.game.Measure(0, terms)
		return nil
	}
	count := func(turn func() error) float64 {
		return testing.AllocsPerRun(2, func() {
			t.rng = start
			err = cmp.Or(err, t.play(turn))
		})
	}
	whole := count(playTurn)
	first := count(func() error {
		defer t.game.Forfeit(0)
		return playTurn()
	})
	if err == nil && whole > first {
		return fmt.Errorf("%v allocations after the first turn, in Step, Observe, Choose, Measure, Imagine or AppendAnswer", whole-first)
	}
	return err
}
