package envtest

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// longestGame is where the checks give up on a game's ever ending.
const longestGame = 10000

// trial is one game, played at random.
type trial struct {
	spec  env.Spec
	setup env.Setup
	game  env.Game
	rng   env.Rand
	obs   env.Observation
}

func newTrial(spec env.Spec, setup env.Setup) *trial {
	return &trial{spec: spec, setup: setup, game: spec.NewGame(), rng: env.Rand(setup.Seed)}
}

// play resets the game, then calls playTurn until it is over.
func (t *trial) play(playTurn func() error) error {
	if err := t.game.Reset(t.setup); err != nil {
		return err
	}
	for turn := 0; !t.game.Done(); turn++ {
		if turn == longestGame {
			return fmt.Errorf("the game is not over after %d turns", turn)
		}
		if err := playTurn(); err != nil {
			return fmt.Errorf("turn %d: %w", turn, err)
		}
	}
	return nil
}

// choose gives each active unit a random legal action, the same on all the sides.
func (t *trial) choose(sides ...env.Side) {
	for unit := range t.spec.Units {
		if !sides[0].Active(unit) {
			continue
		}
		sides[0].Observe(unit, &t.obs)
		legal := t.obs.Legal
		for range t.rng.Intn(bits.OnesCount64(legal)) {
			legal &= legal - 1
		}
		for _, side := range sides {
			side.Choose(unit, bits.TrailingZeros64(legal))
		}
	}
}

// step plays one random turn, the same in all the games.
func (t *trial) step(games ...env.Game) {
	start := t.rng
	for _, game := range games {
		t.rng = start
		for player := range t.spec.Players {
			t.choose(game.Seat(player))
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
			text = fmt.Appendf(text, "unit %d: legal %b, features %v\n", unit, obs.Legal, obs.Features)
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
		text = fmt.Appendf(text, "player %d: score %d, result %d, terms %v\n", player, game.Score(player), game.Result(player), terms)
		text = append(game.AppendInput(text, player), describeSide(game.Seat(player))...)
		text = game.Seat(player).AppendAnswer(text)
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

func distinct(names []string) bool {
	return !slices.Contains(names, "") && len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
}
