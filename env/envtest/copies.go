package envtest

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/broadside/broadside/env"
)

// checkDeterminism plays a new game beside one that has been used before.
func checkDeterminism(t *trial) error {
	const complaint = "the same seed and moves give two different games: take all chance from the seed and the dice, " +
		"and do not loop over a map, read the clock or change a global variable"
	t.setup.Seed++
	used := t.start()
	used.step()
	t.setup.Seed--
	twin := t.startOn(used.Game)
	g := t.play(func(g *table) error {
		err := same(complaint, t.outlook(twin), t.outlook(g))
		twin.step()
		return err
	})
	return same(complaint, t.outlook(twin), t.outlook(g))
}

// parts lists the values in a table that are the author's.
func (g *table) parts() []reflect.Value {
	all := []reflect.Value{reflect.ValueOf(g.State())}
	for player, controls := range g.controls {
		all = append(all, stateOf(g.Seat(player)), fieldOf(controls, "memory"))
	}
	return all
}

// unchangedBy checks that work on a copy leaves the values as they were.
func unchangedBy(work func(), values ...reflect.Value) error {
	var before []picture
	for _, value := range values {
		before = append(before, snapshot(value))
	}
	work()
	for i, value := range values {
		if path := before[i].changeIn(value); path != "" {
			return fmt.Errorf("playing on a copy changes %s in the original: hold it in an array, or copy it in CopyFrom", path)
		}
	}
	return nil
}

// checkCopies plays different moves on two copies in turn, since appending to a shared slice shows only then.
func checkCopies(t *trial) error {
	t.play(func(g *table) error {
		if !t.sampled() {
			return nil
		}
		one, other := g.clone(), g.clone()
		other.dice++
		before := t.outlook(g)
		if err := cmp.Or(
			unchangedBy(one.step, g.parts()...),
			unchangedBy(other.step, one.parts()...),
			same("a copy differs from its original: CopyFrom must copy every field", t.outlook(g.clone()), before),
		); err != nil {
			return err
		}
		for _, player := range g.movers() {
			controls, seat := g.borrow(player)
			dice := g.dice
			if err := unchangedBy(func() { t.future(controls, dice, 3) }, stateOf(seat)); err != nil {
				return fmt.Errorf("in player %d's simulation, %w", player, err)
			}
		}
		return nil
	})
	return nil
}

// future describes a simulation of random moves, for a number of turns or until it is over.
func (t *trial) future(controls env.Controls, dice env.Rand, turns int) (text string) {
	chance := ^dice
	sim := controls.Imagine(&chance)
	for ; turns > 0 && !sim.Done(); turns-- {
		text += describe(t.simulate(sim, &dice))
		sim.Step()
		for player := range t.spec.Players {
			text += fmt.Sprintf("player %d's terms %v\n", player, t.terms(sim, player))
		}
	}
	return text
}

// simulate gives a random answer for each player who moves in a simulation.
func (t *trial) simulate(sim env.Simulation, dice *env.Rand) (taken []decision) {
	for player := range t.spec.Players {
		if side := sim.Side(player); side != nil {
			taken = append(taken, t.decide(side, dice)...)
		}
	}
	return taken
}

// checkSimulations checks what a search relies on: a player can play every side on its own State, again and again.
func checkSimulations(t *trial) error {
	t.doing = "in a simulation, which plays every side on the State that ReadInput and Guess have filled in, "
	return t.playMovers(func(g *table, player int) error {
		if !t.sampled() {
			return nil
		}
		controls, _ := g.borrow(player)
		dice, again, chance := g.dice, g.dice, ^g.dice
		side := controls.Imagine(&chance).Side(controls.Player())
		if side == nil {
			return fmt.Errorf("Moves(%d) is false in its own State: ReadInput must set whose turn it is, "+
				"and return the reader's number", controls.Player())
		}
		imagined := describe(t.decide(side, &dice))
		if err := same("Guess changes what the player itself observes",
			imagined, describe(t.decide(controls, &again))); err != nil {
			return err
		}
		const turns = 6
		first := t.future(controls, dice, turns)
		t.future(controls, dice+1, turns)
		return same("the same dice give another simulation: Guess and Step must take all chance from them, "+
			"and CopyFrom must overwrite everything", t.future(controls, dice, turns), first)
	})
}
