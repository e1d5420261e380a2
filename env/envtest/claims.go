package envtest

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
)

// This file checks what the Spec says of the rules. Each find function looks for something that a
// declaration either rules out or promises, and its owed function knows which.

func owedIf(promised bool, complaint string) string {
	if promised {
		return complaint
	}
	return ""
}

func countMovers(state rules, players int) (count int) {
	for player := range players {
		if state.Moves(player) {
			count++
		}
	}
	return count
}

func checkMaxTurns(t *trial) error {
	g := t.finish()
	if g.Turn() == 0 {
		return errors.New("the game is over before it starts: Moves is false for every player after Reset")
	}
	if countMovers(g.State().(rules), t.spec.Players) > 0 {
		return fmt.Errorf("Moves is still true after MaxTurns, which is %d: raise it, or let the rules end the game",
			t.spec.MaxTurns)
	}
	return t.playMovers(func(g *table, player int) error {
		if t.turn != 1 && t.turn != 4 {
			return nil
		}
		controls, _ := g.borrow(player)
		dice := g.dice
		sim := controls.Imagine(&dice)
		for turn := g.Turn(); !sim.Done(); turn++ {
			if turn == t.spec.MaxTurns {
				return errors.New("its simulation runs past MaxTurns: ReadInput must keep count of the turns, as in.Turn does")
			}
			t.simulate(sim, &dice)
			sim.Step()
			t.work++
		}
		return nil
	})
}

func owedSharedTurn(spec env.Spec, _ env.FeatureSet) string {
	return owedIf(!spec.TurnBased && spec.Players > 1, "just one player moves on every turn: set TurnBased")
}

func findSharedTurn(t *trial) error {
	t.play(func(g *table) error {
		if movers := g.movers(); len(movers) > 1 {
			return fmt.Errorf("Moves is true for the players %v, so TurnBased must be false", movers)
		}
		return nil
	})
	return nil
}

func owedChance(spec env.Spec, _ env.FeatureSet) string {
	return owedIf(spec.Chance, "Step never rolls its dice, so Chance must be false")
}

func findChance(t *trial) error {
	t.play(func(g *table) error {
		g = g.clone()
		g.answer()
		var seats []env.Seat
		for player := range t.spec.Players {
			seats = append(seats, g.Seat(player))
		}
		var dice env.Rand
		stepState(g.State().(rules), seats, &dice)
		if dice != 0 {
			return errors.New("Step rolls its dice: set Chance")
		}
		return nil
	})
	return nil
}

func owedHidden(spec env.Spec, _ env.FeatureSet) string {
	return owedIf(spec.Hidden, "every player's own State foretells the game exactly, so Hidden must be false")
}

// findHidden looks for a player's simulation that parts from the true game, under the same orders and dice.
func findHidden(t *trial) error {
	t.doing = "with a simulation's orders on the true State, "
	return t.playMovers(func(g *table, player int) (err error) {
		if !t.sampled() {
			return nil
		}
		// A player may number the others as it likes, so the numbering that fits is the one.
		for _, numbering := range permutations(t.spec.Players) {
			if numbering[player] != playerOf(g.Seat(player)) {
				continue
			}
			if err = t.foretell(g, player, numbering); err == nil {
				return nil
			}
		}
		return fmt.Errorf("its own State lacks something: set Hidden, or let ReadInput fill it in: %w", err)
	})
}

func permutations(n int) (all [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for _, rest := range permutations(n - 1) {
		for i := range n {
			all = append(all, slices.Insert(slices.Clone(rest), i, n-1))
		}
	}
	return all
}

// foretell plays to the end, on a player's own State and on the true one.
func (t *trial) foretell(g *table, player int, numbering []int) error {
	controls, _ := g.borrow(player)
	dice, chance := g.dice, ^g.dice
	sim, truth := controls.Imagine(&chance), g.Clone().State().(rules)
	own := stateOf(sim.Seat(0)).Interface().(rules)
	standing := func(state rules, player int) string {
		terms := make([]float32, len(t.spec.Terms))
		state.Measure(player, 0, terms)
		return fmt.Sprintf("Moves %t, Score %d, terms %v", state.Moves(player), state.Score(player), terms)
	}
	for ahead := 0; ahead <= t.spec.MaxTurns; ahead++ {
		var seats []env.Seat
		for player, as := range numbering {
			seats = append(seats, sim.Seat(as))
			if got, want := standing(own, as), standing(truth, player); got != want {
				return fmt.Errorf("%d turns on, it gives player %d %s, and the referee's gives %s", ahead, player, got, want)
			}
		}
		if sim.Done() {
			break
		}
		t.simulate(sim, &dice)
		sameChance := chance
		stepState(truth, seats, &sameChance)
		sim.Step()
		t.work++
	}
	return nil
}

// terms measures a player in a game or a simulation, and holds Measure to the Spec.
func (t *trial) terms(game interface{ Measure(int, []float32) }, player int) []float32 {
	terms := slices.Repeat([]float32{float32(math.NaN())}, env.MaxTerms)
	game.Measure(player, terms)
	for i, term := range terms {
		if finite := math.Abs(float64(term)) <= math.MaxFloat32; finite != (i < len(t.spec.Terms)) {
			must(fmt.Errorf("Measure leaves terms[%d] at %v, and must write a finite number for each of the %d Terms and no more",
				i, term, len(t.spec.Terms)))
		}
	}
	return terms[:len(t.spec.Terms)]
}

func owedSurplus(spec env.Spec, _ env.FeatureSet) string {
	return owedIf(!spec.ZeroSum && spec.Players == 2, "each player's terms are always the negatives of the other's: set ZeroSum")
}

func findSurplus(t *trial) error {
	if t.spec.Players != 2 {
		return nil
	}
	inspect := func(g *table) error {
		first, second := t.terms(g, 0), t.terms(g, 1)
		for i, term := range t.spec.Terms {
			if math.Abs(float64(first[i]+second[i])) > 1e-4*(1+math.Abs(float64(first[i]))) {
				return fmt.Errorf("Measure gives the players %v and %v for %q, so ZeroSum must be false",
					first[i], second[i], term.Name)
			}
		}
		return nil
	}
	return inspect(t.play(inspect))
}

// checkTerms looks for terms that are measured from the wrong side. Nothing would panic: agents would just
// learn to lose. Any one game can look wrong, so only a dozen wins with no right one count.
func checkTerms(t *trial) error {
	const damning = 12
	weights := t.spec.Weights()
	if t.spec.Players == 1 || !slices.ContainsFunc(weights, func(w float32) bool { return w != 0 }) {
		return nil
	}
	rewards := func(g *table) (all []float32) {
		for player := range t.spec.Players {
			all = append(all, env.Weigh(t.terms(g, player), weights))
		}
		return all
	}
	wins, rewarded := make([]int, t.spec.Players), make([]bool, t.spec.Players)
	for games := 0; games < 2*damning*t.spec.Players && slices.Contains(rewarded, false); games++ {
		t.setup.Seed++
		gains := rewards(t.start())
		g := t.finish()
		for player, end := range rewards(g) {
			gains[player] = end - gains[player]
		}
		for player, gain := range gains {
			if g.Result(player) == 1 {
				wins[player]++
				rewarded[player] = rewarded[player] || gain > slices.Min(gains)
			}
			if wins[player] == damning && !rewarded[player] {
				return fmt.Errorf("player %d won %d games, and never had more reward than a loser: "+
					"Measure must give each player its own terms, and their weights must favour winning", player, damning)
			}
		}
	}
	return nil
}

func checkCounters(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		controls, seat := g.borrow(player)
		dice := g.dice
		t.decide(controls, &dice)
		for _, counter := range t.spec.Counters {
			if count := counter.Count(seat); count < 0 {
				return fmt.Errorf("the counter %q gives %d for %q, and a count is never negative", counter.Name, count, answerOf(seat))
			}
		}
		return nil
	})
}

// checkForfeits puts each player out, and plays on to the end.
func checkForfeits(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		if !t.sampled() {
			return nil
		}
		t.doing = fmt.Sprintf("after player %d's forfeit, from which on it gives no orders, ", player)
		g = g.clone()
		g.answer()
		if err := g.Answer(player, slices.Repeat([]string{nonsense}, g.Lines(player))); err == nil {
			return fmt.Errorf("ReadOrders accepts %q", nonsense)
		}
		for g.Forfeit(player); !g.Done(); t.work++ {
			g.Step()
			g.answer()
		}
		t.doing = ""
		// Where two others play on, the rules may leave a player the points that it has.
		if t.spec.Players <= 2 && g.Result(player) == 1 {
			return errors.New("it forfeits, and wins: after Hooks.Forfeit its Score must be the lower")
		}
		return nil
	})
}
