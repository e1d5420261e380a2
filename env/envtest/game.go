package envtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

// checkDeterminism compares a new game with one that is reset after a forfeit in mid-game.
func checkDeterminism(t *trial) error {
	used, other := t.spec.NewGame(), t.setup
	other.Seed++
	if err := used.Reset(other); err != nil {
		return err
	}
	idle := t.spec.NewGame()
	if err := idle.Reset(t.setup); err != nil {
		return err
	}
	untouched := t.describe(idle)
	t.step(used)
	used.Forfeit(0)
	if err := same("two games from NewGame share their state", t.describe(idle), untouched); err != nil {
		return err
	}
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
		mover := t.mover(t.game)
		sim := t.seat(t.game, mover).Imagine(&t.rng)
		game, future, stray := t.describe(t.game), describeSide(sim.Side(0)), t.game.Clone()
		t.simulate(t.seat(stray, mover).Imagine(&t.rng))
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

// checkTurns checks that the seats and the referee agree on who moves. Unless the
// game is turn-based, a player without an active unit may still owe an answer.
func checkTurns(t *trial) error {
	return t.play(func() error {
		movers := 0
		for player := range t.spec.Players {
			moves, owed := env.Moves(t.game.Seat(player)), t.game.Lines(player)
			switch {
			case owed < 0 || moves && owed == 0:
				return fmt.Errorf("Lines(%d) is %d, but only a player without an active unit waits, with 0", player, owed)
			case t.spec.TurnBased && !moves && owed > 0:
				return fmt.Errorf("player %d has no active unit, so it waits, but Lines(%d) is %d, want 0",
					player, player, owed)
			case owed == 0 && len(t.game.AppendInput(nil, player)) > 0:
				return fmt.Errorf("player %d waits, so it must be sent no input", player)
			case moves:
				movers++
			}
		}
		if err := t.checkMovers(movers); err != nil {
			return err
		}
		t.step(t.game)
		return nil
	})
}

func (t *trial) checkMovers(movers int) error {
	if t.spec.TurnBased && movers != 1 {
		return fmt.Errorf("%d players have an active unit, but TurnBased promises exactly one until the end", movers)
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
			return fmt.Errorf("player %d has score %d and result %d, and Done is %t: "+
				"a score is never negative, and a result is -1, 0 or 1, and 0 until the end",
				player, score, result, game.Done())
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
				return fmt.Errorf("player %d's forfeit gives result %d at turn %d, want -1 and no turn played",
					player, game.Result(player), game.Turn())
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

// checkAllocation counts over a whole game, after a first one has grown every
// buffer. What is allocated until each player has had its first turn is free.
func checkAllocation(t *trial) (err error) {
	start, terms, answer := t.rng, make([]float32, env.MaxTerms), []byte(nil)
	var moved [env.MaxPlayers]bool
	playTurn := func() error {
		for player := range t.spec.Players {
			if seat := t.seat(t.game, player); !waits(t.game, player) {
				sim := seat.Imagine(&t.rng)
				t.simulate(sim)
				sim.Measure(terms)
				answer, moved[player] = seat.AppendAnswer(answer[:0]), true
			}
		}
		t.step(t.game)
		t.game.Measure(0, terms)
		return nil
	}
	count := func(turn func() error) float64 {
		return testing.AllocsPerRun(2, func() {
			t.rng, moved = start, [env.MaxPlayers]bool{}
			err = cmp.Or(err, t.play(turn))
		})
	}
	whole := count(playTurn)
	first := count(func() error {
		err := playTurn()
		if !slices.Contains(moved[:t.spec.Players], false) {
			t.game.Forfeit(0)
		}
		return err
	})
	if err == nil && whole > first {
		return fmt.Errorf("%v allocations after the first turn, in Step, Observe, Choose, Measure, Imagine or "+
			"AppendAnswer: a submission collects no garbage", whole-first)
	}
	return err
}
