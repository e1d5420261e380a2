package envtest

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// checkSymmetries checks that one symmetry after another is a symmetry too. Where nothing is random or
// hidden and the start is its own image, it also plays a game beside its image.
func checkSymmetries(t *trial) error {
	if t.set.Symmetries == nil {
		return nil
	}
	all := t.set.Symmetries()
	for i, first := range all {
		for j, second := range all {
			if !slices.ContainsFunc(all, func(both env.Symmetry) bool { return composes(first, second, both) }) {
				return fmt.Errorf("symmetry %d followed by %d is none of the Symmetries: check each axis's Turn", i, j)
			}
		}
		t.work += len(all)
		if t.spec.TurnBased && !t.spec.Chance && !t.spec.Hidden && t.set.Units == 1 && len(t.set.Actions) > 0 {
			if err := t.playImage(first); err != nil {
				return fmt.Errorf("symmetry %d: %w", i, err)
			}
		}
	}
	return nil
}

func composes(first, second, both env.Symmetry) bool {
	tables := func(s env.Symmetry) [5][]uint16 {
		return [...][]uint16{s.Actions, s.Features, s.Values, s.Candidate.Features, s.Candidate.Values}
	}
	a, b, c := tables(first), tables(second), tables(both)
	for table := range a {
		for from, to := range a[table] {
			if b[table][to] != c[table][from] {
				return false
			}
		}
	}
	return true
}

func (t *trial) playImage(symmetry env.Symmetry) error {
	g, image := t.start(), t.start()
	for t.turn = 1; !g.Done(); t.turn++ {
		mover := g.movers()[0]
		if !slices.Equal(image.movers(), g.movers()) {
			return fmt.Errorf("the turned moves lead to a turn of the players %v, and not of %d", image.movers(), mover)
		}
		g.controls[mover].Begin(g.Seat(mover))
		image.controls[mover].Begin(image.Seat(mover))
		taken := t.decide(g.controls[mover], &g.dice)
		for i := range taken {
			turn(&taken[i], symmetry)
		}
		seen := t.decide(copying{image.controls[mover], taken}, &image.dice)
		err := same("the turned moves do not lead to the turned observation: check each axis's Turn",
			describe(seen), describe(taken))
		if err != nil && t.turn == 1 {
			return nil // the start is not its own image
		} else if err != nil {
			return err
		}
		g.Step()
		image.Step()
		t.work++
	}
	return nil
}

// copying is a Side that takes the action of a turn's one decision, if that is legal.
type copying struct {
	env.Side
	taken []decision
}

func (c copying) Choose(fallback int) {
	var obs env.Observation
	c.Observe(&obs)
	if len(c.taken) > 0 && obs.Index(c.taken[0].action) >= 0 {
		fallback = c.taken[0].action
	}
	c.Side.Choose(fallback)
}

// turn makes a decision its image.
func turn(d *decision, symmetry env.Symmetry) {
	d.action = int(symmetry.Actions[d.action])
	for i, action := range d.obs.Actions {
		d.obs.Actions[i] = int32(symmetry.Actions[action])
	}
	slices.Sort(d.obs.Actions)
	for i, feature := range d.obs.Features {
		d.obs.Features[i] = symmetry.Features[feature]
	}
	for i, value := range slices.Clone(d.obs.Values) {
		if symmetry.Negated[i] && value != 0 {
			value = -value
		}
		d.obs.Values[symmetry.Values[i]] = value
	}
}
