package envtest

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
)

// trial is one check's work on one setup.
type trial struct {
	spec  env.Spec
	set   env.FeatureSet
	setup env.Setup

	turn  int    // of the game in hand, from 1
	work  int    // in all its games: about 1 for each turn and each small decision
	doing string // starts the report of a panic, or of a faulty decision
}

// fault is a panic that carries a complaint, from code that every check shares.
type fault struct{ error }

func must(err error) {
	if err != nil {
		panic(fault{err})
	}
}

// place says where the trial is, so that an author can go there.
func (t *trial) place() string {
	text := fmt.Sprintf("%s, league %d, seed %d", t.set.Name, t.setup.League, t.setup.Seed)
	for _, option := range t.setup.Options {
		text += fmt.Sprintf(", %s=%d", option.Name, option.Value)
	}
	return fmt.Sprintf("%s, turn %d", text, max(t.turn, 1))
}

// table is a game with players who choose at random.
type table struct {
	env.Game
	trial    *trial
	controls []env.Controls
	dice     env.Rand
}

// start deals the trial's setup on a new game.
func (t *trial) start() *table { return t.startOn(t.spec.NewGame()) }

func (t *trial) startOn(game env.Game) *table {
	if err := game.Reset(t.setup); err != nil {
		must(fmt.Errorf("Reset refuses a league and a group that the Spec declares: %w", err))
	}
	g := &table{Game: game, trial: t, dice: env.Rand(t.setup.Seed)}
	for range t.spec.Players {
		g.controls = append(g.controls, t.set.NewControls())
	}
	return g
}

// play calls inspect before each turn of a new game, and returns the finished game. A complaint ends the trial.
func (t *trial) play(inspect func(*table) error) *table {
	g := t.start()
	for t.turn = 1; !g.Done(); t.turn++ {
		must(inspect(g))
		g.step()
		t.work++
	}
	return g
}

// finish returns a finished game.
func (t *trial) finish() *table { return t.play(func(*table) error { return nil }) }

// playMovers is play for an inspection of each player who moves.
func (t *trial) playMovers(inspect func(g *table, player int) error) error {
	t.play(func(g *table) error {
		for _, player := range g.movers() {
			if err := inspect(g, player); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		return nil
	})
	return nil
}

// sampled picks some turns, for the inspections that play a whole future.
func (t *trial) sampled() bool { return t.turn <= 2 || t.turn%(5+t.turn/32*6) == 0 }

func (g *table) movers() (players []int) {
	for player := range g.controls {
		if g.Seat(player).Moves() {
			players = append(players, player)
		}
	}
	return players
}

func (g *table) clone() *table {
	clone := &table{Game: g.Clone(), trial: g.trial, dice: g.dice}
	for _, controls := range g.controls {
		clone.controls = append(clone.controls, controls.Clone())
	}
	return clone
}

// answer gives a random answer for each player who moves.
func (g *table) answer() {
	for _, player := range g.movers() {
		g.controls[player].Begin(g.Seat(player))
		g.trial.decide(g.controls[player], &g.dice)
	}
}

func (g *table) step() {
	g.answer()
	g.Step()
}

// borrow starts a player's turn on copies of its seat and its controls.
func (g *table) borrow(player int) (env.Controls, env.Seat) {
	controls, seat := g.controls[player].Clone(), g.Seat(player).Clone()
	controls.Begin(seat)
	return controls, seat
}

// outlook gives what can be seen of a game from outside, with the answers that its players are about to give.
func (t *trial) outlook(g *table) string {
	text := fmt.Appendf(nil, "turn %d, over: %t\n", g.Turn(), g.Done())
	for player := range t.spec.Players {
		text = fmt.Appendf(text, "player %d's Score %d and terms %v\n", player, g.Score(player), t.terms(g, player))
	}
	for _, player := range g.movers() {
		controls, seat := g.borrow(player)
		dice := g.dice
		text = append(g.AppendInput(text, player), describe(t.decide(controls, &dice))...)
		text = seat.AppendAnswer(text)
	}
	return string(text)
}

// same reports the first line at which two texts differ.
func same(complaint, got, want string) error {
	if got == want {
		return nil
	}
	a, b := append(lines(got), "(the end)"), append(lines(want), "(the end)")
	i := 0
	for i < min(len(a), len(b))-1 && a[i] == b[i] {
		i++
	}
	return fmt.Errorf("%s\n\tone has:   %.400s\n\tthe other: %.400s", complaint, a[i], b[i])
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func answerOf(seat env.Seat) string { return string(seat.AppendAnswer(nil)) }
