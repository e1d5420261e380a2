package envtest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// checkText plays the game twice over: by Choose on its own seats, and by text
// with seats that know only what they read, as a submission's does.
func checkText(t *trial) error {
	byText := t.spec.NewGame()
	if err := byText.Reset(t.setup); err != nil {
		return err
	}
	var input bytes.Buffer
	var seats []env.Seat
	for range t.spec.Players {
		seats = append(seats, t.spec.NewSeat(t.setup.League))
	}
	scanner := env.NewScanner(&input)
	return t.play(func() error {
		for player, seat := range seats {
			input.Write(byText.AppendInput(nil, player))
			if err := seat.Read(scanner); err != nil {
				return fmt.Errorf("player %d cannot read its input: %w", player, err)
			}
			if err := seat.Read(scanner); err != io.EOF {
				return fmt.Errorf("reading past the turn gives %v, want io.EOF", err)
			}
			own := t.game.Seat(player)
			if err := cmp.Or(
				same("a seat fed by text observes otherwise", describeSide(seat), describeSide(own)),
				same("a seat fed by text has another default answer", answer(seat), answer(own)),
			); err != nil {
				return err
			}
			t.choose(own, seat)
			if err := same("a seat fed by text answers otherwise", answer(seat), answer(own)); err != nil {
				return err
			}
			if text := answer(seat); strings.Count(text, "\n") != byText.Lines(player) || !strings.HasSuffix(text, "\n") {
				return fmt.Errorf("the answer is %q, want %d whole lines", text, byText.Lines(player))
			}
			if err := byText.Answer(player, lines(answer(seat))); err != nil {
				return fmt.Errorf("a legal action's answer is refused: %w", err)
			}
		}
		t.game.Step()
		byText.Step()
		return same("an action and its text play differently", t.describe(byText), t.describe(t.game))
	})
}

func answer(seat env.Seat) string { return string(seat.AppendAnswer(nil)) }

func checkSimulation(t *trial) error {
	return t.play(func() error {
		before := t.describe(t.game)
		for player := range t.spec.Players {
			seat, dice := t.game.Seat(player), t.rng
			if err := same("a simulation does not start from the present", describeSide(seat.Imagine(&t.rng).Side(0)), describeSide(seat)); err != nil {
				return err
			}
			var futures [2]string
			for i := range futures {
				t.rng = dice
				sim := seat.Imagine(&t.rng)
				if err := t.checkFuture(sim); err != nil {
					return err
				}
				futures[i] = describeSide(sim.Side(0))
			}
			if err := same("the same dice give another future", futures[1], futures[0]); err != nil {
				return err
			}
		}
		if err := same("a simulation changes the game", t.describe(t.game), before); err != nil {
			return err
		}
		t.step(t.game)
		return nil
	})
}

// checkFuture plays a simulation about as far as a search would.
func (t *trial) checkFuture(sim env.Simulation) error {
	for range 6 {
		for player := range env.MaxPlayers {
			side := sim.Side(player)
			if (side != nil) != (player < t.spec.Players) {
				return fmt.Errorf("a simulation's Side(%d) is %v in a game for %d", player, side, t.spec.Players)
			}
			if side != nil {
				if err := t.checkSide(side); err != nil {
					return fmt.Errorf("in a simulation: %w", err)
				}
			}
		}
		t.simulate(sim)
		if err := t.checkTerms(sim.Measure); err != nil || sim.Done() {
			return err
		}
	}
	return nil
}

func checkBadAnswers(t *trial) error {
	if err := t.game.Reset(t.setup); err != nil {
		return err
	}
	for player := range t.spec.Players {
		good := lines(answer(t.game.Seat(player)))
		for _, bad := range [][]string{
			good[1:],
			slices.Concat(good, good[:1]),
			slices.Concat(good[1:], []string{"\x00 nonsense"}),
		} {
			if t.game.Answer(player, bad) == nil {
				return fmt.Errorf("the answer %q is accepted", bad)
			}
		}
	}
	return nil
}

func checkBadInput(t *trial) error {
	if err := t.game.Reset(t.setup); err != nil {
		return err
	}
	words := strings.Fields(string(t.game.AppendInput(nil, 0)))
	bad := []string{"nonsense " + strings.Join(words, " ")}
	for n := 1; n < len(words); n++ {
		bad = append(bad, strings.Join(words[:n], " "))
	}
	for _, input := range bad {
		err := t.spec.NewSeat(t.setup.League).Read(env.NewScanner(strings.NewReader(input)))
		if err == nil || errors.Is(err, io.EOF) {
			return fmt.Errorf("reading %q gives %v, want an error other than io.EOF", input, err)
		}
	}
	return nil
}

// FuzzSeat feeds a seat altered games. Whatever Read accepts must be safe to
// observe, to choose any action on, to answer and to simulate.
func FuzzSeat(f *testing.F, spec env.Spec) {
	for _, setup := range setups(spec) {
		// Choosing as the target does keeps the recorded input true to the seat's own moves.
		t, rng, input := newTrial(spec, setup), env.Rand(0), []byte(nil)
		if err := t.game.Reset(setup); err != nil {
			f.Fatal(err)
		}
		for ; t.game.Turn() < 4 && !t.game.Done(); t.step(t.game) {
			input, t.rng = t.game.AppendInput(input, 0), env.Rand(rng.Uint64())
		}
		f.Add(uint8(setup.League), input)
	}
	f.Fuzz(func(test *testing.T, league uint8, input []byte) {
		setup := env.Setup{League: int(league)}
		if spec.NewGame().Reset(setup) != nil {
			test.Skip("no such league")
		}
		t, rng := newTrial(spec, setup), env.Rand(0)
		seat, scanner := spec.NewSeat(setup.League), env.NewScanner(bytes.NewReader(input))
		for seat.Read(scanner) == nil {
			if err := cmp.Or(t.checkSide(seat), t.checkFuture(seat.Imagine(&t.rng))); err != nil {
				test.Fatal(err)
			}
			for i := range spec.Units * len(spec.Actions) {
				if unit := i % spec.Units; seat.Active(unit) {
					seat.Choose(unit, i/spec.Units)
				}
			}
			t.rng = env.Rand(rng.Uint64())
			t.choose(seat)
			if text := answer(seat); !strings.HasSuffix(text, "\n") {
				test.Fatalf("the answer %q does not end a line", text)
			}
		}
	})
}
