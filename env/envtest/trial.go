package envtest

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
)

// longestGame is where the checks give up on a game's ever ending.
const longestGame = 10000

// trial is one setup, played at random.
type trial struct {
	spec  env.Spec
	setup env.Setup
	game  env.Game
	turn  int
	rng   env.Rand
	obs   env.Observation
	legal []uint16

	repeats env.Repeats // nil unless the seats are one

	// A view is kept for as long as its seat is asked for, so that playing need not allocate.
	viewed bool
	views  [env.MaxPlayers]struct{ own, view env.Seat }
}

func newTrial(spec env.Spec, setup env.Setup) *trial {
	repeats, _ := spec.NewSeat(setup.League).(env.Repeats)
	return &trial{
		spec: spec, setup: setup, game: spec.NewGame(), rng: env.Rand(setup.Seed), repeats: repeats,
		viewed: spec.FeatureSet != spec.Sets()[0].Name,
	}
}

// seat returns a player's seat as the trial's feature set sees it.
func (t *trial) seat(game env.Game, player int) env.Seat {
	own, kept := game.Seat(player), &t.views[player]
	if !t.viewed {
		return own
	}
	if kept.own != own {
		kept.own, kept.view = own, t.spec.View(own)
	}
	return kept.view
}

// waits reports whether a player sits this turn out.
func waits(game env.Game, player int) bool { return game.Lines(player) == 0 }

// play resets the game, then calls playTurn until it is over.
func (t *trial) play(playTurn func() error) error {
	if err := t.game.Reset(t.setup); err != nil {
		return err
	}
	for t.turn = 0; !t.game.Done(); t.turn++ {
		if t.turn == longestGame {
			return fmt.Errorf("the game is not over after %d turns", t.turn)
		}
		if err := playTurn(); err != nil {
			return fmt.Errorf("turn %d: %w", t.turn, err)
		}
	}
	return nil
}

// playMovers plays a game, and before each turn inspects each player who does not wait.
func (t *trial) playMovers(inspect func(player int) error) error {
	return t.play(func() error {
		for player := range t.spec.Players {
			if waits(t.game, player) {
				continue
			}
			if err := inspect(player); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		t.step(t.game)
		return nil
	})
}

// choose gives each active unit a random legal action, the same on all the sides.
func (t *trial) choose(sides ...env.Side) {
	for unit := range t.spec.Units {
		if !sides[0].Active(unit) {
			continue
		}
		sides[0].Observe(unit, &t.obs)
		if t.legal = t.obs.AppendLegal(t.legal[:0]); len(t.legal) == 0 {
			panic(fmt.Sprintf("unit %d is active, but has no legal action", unit))
		}
		action := int(t.legal[t.rng.Intn(len(t.legal))])
		for _, side := range sides {
			side.Choose(unit, action)
		}
	}
}

// step plays one random turn, the same in all the games.
func (t *trial) step(games ...env.Game) {
	start := t.rng
	for _, game := range games {
		t.rng = start
		for player := range t.spec.Players {
			t.choose(t.seat(game, player))
		}
		game.Step()
	}
}

// simulate plays one random turn of a simulation.
func (t *trial) simulate(sim env.Simulation) {
	for player := range t.spec.Players {
		t.choose(sim.Side(player))
	}
	sim.Step()
}

// describeSide gives everything that a network could learn from a side.
func describeSide(side env.Side) string {
	var text []byte
	var obs env.Observation
	for unit := range env.MaxUnits {
		if side.Active(unit) {
			side.Observe(unit, &obs)
			text = fmt.Appendf(text, "unit %d: features %v, legal %v\n", unit, obs.Features, obs.AppendLegal(nil))
		}
	}
	return string(text)
}

// describe gives everything that can be seen of a game from outside.
func (t *trial) describe(game env.Game) string {
	text := fmt.Appendf(nil, "turn %d, done %t\n", game.Turn(), game.Done())
	terms := make([]float32, len(t.spec.Terms))
	for player := range t.spec.Players {
		game.Measure(player, terms)
		score, result := game.Score(player), game.Result(player)
		text = fmt.Appendf(text, "player %d: score %d, result %d, terms %v\n", player, score, result, terms)
		if seat := t.seat(game, player); !waits(game, player) {
			text = seat.AppendAnswer(append(game.AppendInput(text, player), describeSide(seat)...))
		}
	}
	return string(text)
}

// same reports the first line at which two descriptions differ.
func same(complaint, got, want string) error {
	if got == want {
		return nil
	}
	a, b := append(lines(got), "(the end)"), append(lines(want), "(the end)")
	i := 0
	for i < min(len(a), len(b))-1 && a[i] == b[i] {
		i++
	}
	return fmt.Errorf("%s: line %d is\n\t%s\nwant\n\t%s", complaint, i+1, a[i], b[i])
}

func lines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func answer(seat env.Seat) string { return string(seat.AppendAnswer(nil)) }
