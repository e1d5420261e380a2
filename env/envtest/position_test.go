package envtest

import (
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// These wrap Ultimate Tic-Tac-Toe, to give its Position a flaw.
type (
	treeGame struct {
		env.Game
		flaw string
	}
	treeSeat struct {
		env.Seat
		flaw string
	}
	treePosition struct {
		env.Position
		flaw string
	}
)

func (g treeGame) Seat(player int) env.Seat { return treeSeat{g.Game.Seat(player), g.flaw} }
func (g treeGame) Clone() env.Game          { return treeGame{g.Game.Clone(), g.flaw} }

func (s treeSeat) Imagine(rng *env.Rand) env.Simulation {
	return treePosition{s.Seat.Imagine(rng).(env.Position), s.flaw}
}

func (p treePosition) Mover() int  { return p.Position.Mover() ^ count(p.flaw == "Mover") }
func (p treePosition) Key() uint64 { return p.Position.Key() * uint64(count(p.flaw != "Key")) }

func (p treePosition) AppendMoves(dst []uint16) []uint16 {
	return append(p.Position.AppendMoves(dst), make([]uint16, count(p.flaw == "AppendMoves"))...)
}

func (p treePosition) Playout(rng *env.Rand) int {
	return p.Position.Playout(rng) * count(p.flaw != "Playout")
}

func (p treePosition) Verdict() (int, bool) {
	result, known := p.Position.Verdict()
	return result * count(p.flaw != "Verdict"), known
}

func TestAFlawedPositionIsExplained(t *testing.T) {
	for _, flaw := range []string{"", "Mover", "Key", "AppendMoves", "Playout", "Verdict"} {
		spec := uttt.Spec()
		spec.NewGame = func() env.Game { return treeGame{new(uttt.Game), flaw} }
		err := named("position").apply(spec)
		if (err == nil) != (flaw == "") || err != nil && !strings.Contains(err.Error(), flaw) {
			t.Errorf("a flaw in %q gives %v", flaw, err)
		}
	}
}

func TestASymmetryMustTurnFeaturesAndActionsAlike(t *testing.T) {
	spec := uttt.Spec()
	all := spec.Symmetries()
	spec.Symmetries = func() []env.Symmetry { return all }
	if err := named("symmetries").apply(spec); err != nil {
		t.Error(err)
	}
	all[1].Actions = all[2].Actions
	if err := named("symmetries").apply(spec); err == nil || !strings.Contains(err.Error(), "symmetry 1") {
		t.Errorf("got %v", err)
	}
}

func named(name string) check {
	return checks[slices.IndexFunc(checks, func(c check) bool { return c.name == name })]
}
