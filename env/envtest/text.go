package envtest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// pipe is a bot's standard input. It notes a read that a real one would block on.
type pipe struct {
	bytes.Buffer
	starved bool
}

func (p *pipe) Read(dst []byte) (int, error) {
	p.starved = p.starved || p.Len() == 0
	return p.Buffer.Read(dst)
}

// bot is a seat that knows only what it reads, as a submission's does.
type bot struct {
	env.Seat
	stdin   pipe
	scanner *env.Scanner
}

func (t *trial) newBot() *bot {
	b := &bot{Seat: t.spec.View(t.spec.NewSeat(t.setup.League))}
	b.scanner = env.NewScanner(&b.stdin)
	return b
}

func (b *bot) readTurn(input []byte) error {
	b.stdin.Write(input)
	b.stdin.starved = false
	if err := b.Read(b.scanner); err != nil {
		return fmt.Errorf("its seat cannot read the input %.200q: %w", input, err)
	}
	if b.stdin.starved {
		return fmt.Errorf("its seat waits for more than the turn's input %.200q, so a bot would never answer: "+
			"the input must end its last line, and Read must stop there", input)
	}
	if err := b.Read(b.scanner); err != io.EOF {
		return fmt.Errorf("reading past the turn gives %v, want io.EOF: Read must take all of a turn's input", err)
	}
	return nil
}

// checkText plays the game twice over: by Choose on its own seats, and by text with bots.
func checkText(t *trial) error {
	byText := t.spec.NewGame()
	if err := byText.Reset(t.setup); err != nil {
		return err
	}
	bots := [env.MaxPlayers]*bot{t.newBot(), t.newBot()}
	return t.play(func() error {
		for player := range t.spec.Players {
			if waits(byText, player) {
				continue
			}
			if err := t.answerByText(byText, player, bots[player]); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		t.game.Step()
		byText.Step()
		return same("an action and its text play differently", t.describe(byText), t.describe(t.game))
	})
}

func (t *trial) answerByText(byText env.Game, player int, b *bot) error {
	if err := b.readTurn(byText.AppendInput(nil, player)); err != nil {
		return err
	}
	own := t.seat(t.game, player)
	if err := cmp.Or(
		same("a seat fed by text observes otherwise than the game's own", describeSide(b), describeSide(own)),
		same("a seat fed by text has another default answer", answer(b), answer(own)),
	); err != nil {
		return err
	}
	t.choose(own, b)
	text := answer(b)
	if err := same("a seat fed by text answers otherwise", text, answer(own)); err != nil {
		return err
	}
	if strings.Count(text, "\n") != byText.Lines(player) || !strings.HasSuffix(text, "\n") {
		return fmt.Errorf("the answer is %q, want %d whole lines", text, byText.Lines(player))
	}
	if err := byText.Answer(player, lines(text)); err != nil {
		return fmt.Errorf("a legal action's answer %q is refused: %w", text, err)
	}
	return nil
}

// firstTurns plays a game, and inspects each player on the first turn that it does not wait.
func (t *trial) firstTurns(inspect func(player int) error) error {
	var inspected [env.MaxPlayers]bool
	return t.playMovers(func(player int) error {
		if inspected[player] {
			return nil
		}
		inspected[player] = true
		return inspect(player)
	})
}

func checkBadAnswers(t *trial) error {
	return t.firstTurns(func(player int) error {
		game := t.game.Clone()
		t.choose(game.Seat(player))
		good := lines(answer(game.Seat(player)))
		for _, bad := range [][]string{
			good[1:],
			slices.Concat(good, good[:1]),
			slices.Concat(good[1:], []string{"\x00 nonsense"}),
		} {
			if game.Answer(player, bad) == nil {
				return fmt.Errorf("the answer %q is accepted", bad)
			}
		}
		return nil
	})
}

var word = regexp.MustCompile(`\S+`)

func checkBadInput(t *trial) error {
	return t.firstTurns(func(player int) error {
		input := strings.TrimRight(string(t.game.AppendInput(nil, player)), " \r\n")
		bad := []string{"nonsense\n" + input}
		// The last line may be free text, which is as good when it is cut short.
		for _, span := range word.FindAllStringIndex(input[:strings.LastIndex(input, "\n")+1], -1) {
			bad = append(bad, input[:span[1]])
		}
		for _, input := range bad {
			err := t.spec.NewSeat(t.setup.League).Read(env.NewScanner(strings.NewReader(input)))
			if err == nil || errors.Is(err, io.EOF) {
				return fmt.Errorf("reading %.200q gives %v, want an error other than io.EOF", input, err)
			}
		}
		return nil
	})
}

// FuzzSeat feeds a seat altered games. Whatever Read accepts must be safe to
// observe, to choose any action on, to answer and to simulate, in every feature set.
func FuzzSeat(f *testing.F, spec env.Spec) {
	if err := spec.Validate(); err != nil {
		f.Fatal(err)
	}
	sets := withEachSet(spec)
	for _, setup := range setups(spec) {
		for player := range spec.Players {
			input, err := newTrial(sets[0], setup).record(player)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(uint8(setup.League), input)
		}
	}
	f.Fuzz(func(test *testing.T, league uint8, input []byte) {
		setup := env.Setup{League: int(league)}
		if spec.NewGame().Reset(setup) != nil {
			test.Skip("no such league")
		}
		for _, set := range sets {
			if err := newTrial(set, setup).playInput(input); err != nil {
				test.Fatalf("features %s: %v", set.FeatureSet, err)
			}
		}
	})
}

// record returns a player's first inputs. The player chooses as playInput does,
// which keeps them true to the seat's own moves.
func (t *trial) record(player int) (input []byte, err error) {
	const turns = 4
	own, others := env.Rand(0), env.Rand(1)
	for err = t.game.Reset(t.setup); err == nil && t.game.Turn() < turns && !t.game.Done(); t.game.Step() {
		for p := range t.spec.Players {
			if t.rng = env.Rand(others.Uint64()); p == player && !waits(t.game, p) {
				input, t.rng = t.game.AppendInput(input, p), env.Rand(own.Uint64())
			}
			t.choose(t.seat(t.game, p))
		}
	}
	return input, err
}

func (t *trial) playInput(input []byte) error {
	own := env.Rand(0)
	seat, scanner := t.spec.View(t.spec.NewSeat(t.setup.League)), env.NewScanner(bytes.NewReader(input))
	for seat.Read(scanner) == nil {
		if err := t.checkSide(seat); err != nil {
			return err
		}
		if err := t.checkFuture(seat.Imagine(&t.rng)); err != nil {
			return fmt.Errorf("in a simulation: %w", err)
		}
		for i := range t.spec.Units * len(t.spec.Actions) {
			if unit := i % t.spec.Units; seat.Active(unit) {
				seat.Choose(unit, i/t.spec.Units)
			}
		}
		t.rng = env.Rand(own.Uint64())
		t.choose(seat)
		if text := answer(seat); !strings.HasSuffix(text, "\n") {
			return fmt.Errorf("the answer %q does not end a line", text)
		}
	}
	return nil
}
