package envtest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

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

// bot is a player who knows only what it reads, as a submission does.
type bot struct {
	seat     env.Seat
	controls env.Controls
	stdin    pipe
	scanner  *env.Scanner
}

func (t *trial) newBots(league int) (bots []*bot) {
	for range t.spec.Players {
		b := &bot{seat: t.spec.NewSeat(league), controls: t.set.NewControls()}
		b.scanner = env.NewScanner(&b.stdin)
		bots = append(bots, b)
	}
	return bots
}

// readTurn also begins the bot's answer.
func (b *bot) readTurn(input []byte) error {
	if len(bytes.TrimSpace(input)) == 0 {
		return errors.New("WriteInput writes nothing, so a bot would never know that it is asked")
	}
	b.stdin.Write(input)
	b.stdin.starved = false
	if err := b.seat.Read(b.scanner); err != nil {
		return fmt.Errorf("ReadInput cannot read %.200q: %w", input, err)
	}
	if b.stdin.starved || !bytes.HasSuffix(input, []byte("\n")) {
		return fmt.Errorf("a bot would wait for ever on %.200q: WriteInput must End its last line, "+
			"and ReadInput must stop there", input)
	}
	if err := b.seat.Clone().Read(b.scanner); err != io.EOF {
		return fmt.Errorf("ReadInput leaves some of %.200q unread", input)
	}
	b.controls.Begin(b.seat)
	return nil
}

// submit gives the answer on a seat to a game as text.
func submit(game env.Game, player int, seat env.Seat) error {
	text := answerOf(seat)
	if strings.Count(text, "\n") != game.Lines(player) || !strings.HasSuffix(text, "\n") {
		return fmt.Errorf("WriteOrders writes %q, but Lines asks for %d whole lines", text, game.Lines(player))
	}
	if err := game.Answer(player, lines(text)); err != nil {
		return fmt.Errorf("ReadOrders refuses %q, which WriteOrders wrote for legal actions: %w", text, err)
	}
	return nil
}

// checkText plays each game twice over: directly on its own seats, and by text with bots.
func checkText(t *trial) error {
	const complaint = "orders and their text play differently: ReadOrders must return what WriteOrders was given"
	byText, bots := t.start(), t.newBots(t.setup.League)
	g := t.play(func(g *table) error {
		if err := same(complaint, t.outlook(byText), t.outlook(g)); err != nil {
			return err
		}
		byText.answer() // only to keep its dice and its encoders in step
		dice := g.dice
		for _, player := range g.movers() {
			must(bots[player].readTurn(byText.AppendInput(nil, player)))
			must(t.compareSeats(g, player, bots[player], &dice))
			must(submit(byText, player, bots[player].seat))
		}
		byText.Step()
		return nil
	})
	return same(complaint, t.outlook(byText), t.outlook(g))
}

// compareSeats answers for a bot. Its seat can differ from the game's own only through Hooks.Inform.
func (t *trial) compareSeats(g *table, player int, b *bot, dice *env.Rand) error {
	const complaint = "Hooks.Inform must tell a player just what WriteInput and ReadInput do, but "
	controls, seat := g.borrow(player)
	if playerOf(seat) != playerOf(b.seat) {
		return fmt.Errorf(complaint+"it returns %d, and ReadInput returns %d", playerOf(seat), playerOf(b.seat))
	}
	// A scripted agent could read a secret that no feature shows.
	if path := (picture{exported: true}).of(stateOf(seat)).changeIn(stateOf(b.seat)); path != "" && t.spec.Hidden {
		return errors.New(complaint + "they differ in " + path)
	}
	if t.sampled() {
		const turns = 6
		if err := same(complaint+"their simulations differ",
			t.future(controls, *dice, turns), t.future(b.controls, *dice, turns)); err != nil {
			return err
		}
	}
	again := *dice
	return cmp.Or(
		same(complaint+"their observations differ",
			describe(t.decide(controls, &again)), describe(t.decide(b.controls, dice))),
		same(complaint+"their answers differ", answerOf(seat), answerOf(b.seat)),
	)
}

func owedLeague(spec env.Spec, _ env.FeatureSet) string {
	return owedIf(!spec.FindsLeague && spec.Leagues.First < spec.Leagues.Last,
		"ReadInput does as well without in.League, so one submission could play every league: set FindsLeague")
}

// checkLeagueFinding plays with bots that are not told the league. They may take a while to find it, but not for ever.
func checkLeagueFinding(t *trial) error {
	const complaint = "FindsLeague must be false, because when in.League is AnyLeague, "
	if t.spec.Leagues.First == t.spec.Leagues.Last && !t.spec.FindsLeague {
		return nil
	}
	t.doing = complaint
	for range 10 {
		found, err := t.playUntold()
		if err != nil {
			return fmt.Errorf(complaint+"%w", err)
		} else if found {
			return nil
		}
		t.setup.Seed++
	}
	return errors.New(complaint + "a player never comes to see the game as it would if it were told the league")
}

// playUntold reports whether, at their last look, the bots imagine what they would if they had been told.
func (t *trial) playUntold() (found bool, err error) {
	const turns = 4
	g, told, untold := t.start(), t.newBots(t.setup.League), t.newBots(env.AnyLeague)
	for t.turn = 1; !g.Done(); t.turn++ {
		for _, player := range g.movers() {
			a, b, input := told[player], untold[player], g.AppendInput(nil, player)
			a.controls = b.controls.Clone()
			if err := cmp.Or(a.readTurn(input), b.readTurn(input)); err != nil {
				return false, err
			}
			if !t.spec.FindsLeague && snapshot(stateOf(a.seat)).changeIn(stateOf(b.seat)) != "" {
				return false, errors.New("ReadInput gives another State")
			}
			if t.sampled() {
				found = t.future(a.controls, g.dice, turns) == t.future(b.controls, g.dice, turns)
			}
			t.decide(b.controls, &g.dice)
			a.seat.Follow(b.seat)
			if err := submit(g, player, b.seat); err != nil {
				return false, err
			}
		}
		g.Step()
		t.work++
	}
	return found, nil
}
