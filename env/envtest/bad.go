package envtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// This file checks that bad text gives an error, and never a panic.

const nonsense = "\x00 nonsense"

var word = regexp.MustCompile(`[^\s;]+`)

// tryAnswer plays a turn in which a player gives some lines, and forfeits if they are refused.
func (t *trial) tryAnswer(g *table, player int, answer []string) {
	t.doing = fmt.Sprintf("ReadOrders must refuse what Step cannot play, but on the answer %.200q ", answer)
	game := g.Clone()
	if game.Answer(player, answer) != nil {
		game.Forfeit(player)
	}
	game.Step()
	t.doing = ""
}

// checkMaskedActions plays what the gym lets through: any fixed action at all. The game may waste it, or forfeit.
func checkMaskedActions(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		if len(t.set.Actions) == 0 {
			return nil
		}
		controls, seat := g.borrow(player)
		g = g.clone()
		g.answer()
		t.doing = "the gym may Choose an action that Observe does not allow, and then "
		for _, due := controls.Next(); due; _, due = controls.Next() {
			controls.Choose(g.dice.Intn(len(t.set.Actions)))
		}
		t.tryAnswer(g, player, lines(answerOf(seat)))
		return nil
	})
}

// checkBadAnswers spoils a word of a good answer at a time, as an outside bot might.
func checkBadAnswers(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		if !t.sampled() {
			return nil
		}
		g = g.clone()
		g.answer()
		good := lines(answerOf(g.Seat(player)))
		i := g.dice.Intn(len(good))
		line, spoilt := good[i], []string{"", " ", ";", good[i] + ";" + good[i]}
		words := word.FindAllStringIndex(line, -1)
		for _, span := range words[:min(len(words), 5)] {
			spoilt = append(spoilt, line[:span[0]])
			for _, other := range []string{"", "-1", "0", "7", "99", "70000", "99999999999999999999", "x"} {
				spoilt = append(spoilt, line[:span[0]]+other+line[span[1]:])
			}
		}
		for _, bad := range spoilt {
			t.tryAnswer(g, player, slices.Replace(slices.Clone(good), i, i+1, bad))
		}
		return nil
	})
}

// checkBadInput cuts the first input short, and puts nonsense before it.
func checkBadInput(t *trial) error {
	g := t.start()
	for _, player := range g.movers() {
		input := strings.TrimSpace(string(g.AppendInput(nil, player)))
		bad := []string{"nonsense\n" + input}
		// The last line may be free text, which is as good when it is cut short.
		for _, span := range word.FindAllStringIndex(input[:strings.LastIndex(input, "\n")+1], -1) {
			bad = append(bad, input[:span[1]])
		}
		for _, input := range bad {
			t.doing = fmt.Sprintf("when ReadInput is given %.200q, ", input)
			t.work++
			err := t.spec.NewSeat(t.setup.League).Read(env.NewScanner(strings.NewReader(input)))
			if err == nil || errors.Is(err, io.EOF) {
				return fmt.Errorf("ReadInput accepts %.200q: it must call in.Fail on what it does not expect", input)
			}
		}
	}
	return nil
}

// FuzzSeat feeds a seat altered games. Whatever ReadInput accepts must be safe
// to observe, to answer and to simulate, in every feature set.
func FuzzSeat(f *testing.F, spec env.Spec) {
	if err := spec.Validate(); err != nil {
		f.Fatal(err)
	}
	for _, setup := range setups(spec, 0) {
		for player := range spec.Players {
			t := &trial{spec: spec, set: spec.FeatureSets[0], setup: setup}
			f.Add(uint8(setup.League), t.record(player))
		}
	}
	f.Fuzz(func(test *testing.T, league uint8, input []byte) {
		if int(league) < spec.Leagues.First || int(league) > spec.Leagues.Last {
			test.Skip("no such league")
		}
		read := check{run: func(t *trial) error { return t.playInput(input) }}
		for _, set := range spec.FeatureSets {
			if err := read.try(&trial{spec: spec, set: set, setup: env.Setup{League: int(league)}}); err != nil {
				test.Fatalf("%s: %v", set.Name, err)
			}
		}
	})
}

// record returns a player's first inputs. It chooses as playInput does, which keeps them true to its own moves.
func (t *trial) record(player int) (input []byte) {
	const turns = 4
	dice := [env.MaxPlayers]env.Rand{1, 2, 3, 4}
	dice[player] = 0
	for g := t.start(); g.Turn() < turns && !g.Done(); g.Step() {
		input = g.AppendInput(input, player)
		for _, mover := range g.movers() {
			g.controls[mover].Begin(g.Seat(mover))
			t.decide(g.controls[mover], &dice[mover])
		}
	}
	return input
}

func (t *trial) playInput(input []byte) error {
	var dice env.Rand
	seat, controls, scanner := t.spec.NewSeat(t.setup.League), t.set.NewControls(), env.NewScanner(bytes.NewReader(input))
	for seat.Read(scanner) == nil {
		controls.Begin(seat)
		t.future(controls, dice, 3)
		t.decide(controls, &dice)
		if text := answerOf(seat); !strings.HasSuffix(text, "\n") {
			return fmt.Errorf("WriteOrders does not End its line in %q", text)
		}
	}
	return nil
}
