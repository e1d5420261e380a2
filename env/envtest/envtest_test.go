package envtest

import (
	"math"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

// flawed is Shadows with the flaw that one check is meant to find.
type flawed struct {
	env.Game
	flaw   string
	seat   flawedSeat
	resets int64
	litter []*int
}

func (g *flawed) Reset(setup env.Setup) error {
	switch g.resets++; g.flaw {
	case "determinism":
		setup.Seed += g.resets
	case "bad setups":
		setup.Options = nil
	}
	return g.Game.Reset(setup)
}

func (g *flawed) Clone() env.Game {
	if g.flaw == "cloning" {
		return g
	}
	return &flawed{Game: g.Game.Clone(), flaw: g.flaw}
}

func (g *flawed) Step() {
	if g.flaw == "allocation" {
		g.litter = append(g.litter, new(int))
	}
	g.Game.Step()
}

func (g *flawed) Measure(player int, terms []float32) {
	if g.Game.Measure(player, terms); g.flaw == "outcome" {
		terms[0] = float32(math.Inf(1))
	}
}

func (g *flawed) Forfeit(player int) {
	if g.flaw != "forfeits" {
		g.Game.Forfeit(player)
	}
}

func (g *flawed) Answer(player int, lines []string) error {
	if g.flaw == "text" || g.flaw == "bad answers" {
		return nil
	}
	return g.Game.Answer(player, lines)
}

func (g *flawed) Seat(player int) env.Seat {
	g.seat = flawedSeat{g.Game.Seat(player), g.flaw}
	return &g.seat
}

type flawedSeat struct {
	env.Seat
	flaw string
}

func (s flawedSeat) Observe(unit int, obs *env.Observation) {
	if s.Seat.Observe(unit, obs); s.flaw == "observations" {
		obs.Features[0] = uint16(shadows.Spec().Features)
	}
}

func (s flawedSeat) Imagine(rng *env.Rand) env.Simulation {
	sim := s.Seat.Imagine(rng)
	if s.flaw == "simulation" {
		sim.Step()
	}
	return sim
}

func (s flawedSeat) Read(in *env.Scanner) error {
	if err := s.Seat.Read(in); s.flaw != "bad input" {
		return err
	}
	return nil
}

func flawedSpec(flaw string) env.Spec {
	spec := shadows.Spec()
	spec.NewGame = func() env.Game { return &flawed{Game: new(shadows.Game), flaw: flaw} }
	spec.NewSeat = func(league int) env.Seat { return flawedSeat{shadows.NewSeat(league), flaw} }
	return spec
}

func TestEachCheckFindsItsFlaw(t *testing.T) {
	for _, check := range checks {
		if err := check.apply(flawedSpec("")); err != nil {
			t.Errorf("%s: a sound game fails: %v", check.name, err)
		}
		if !testedElsewhere[check.name] && check.apply(flawedSpec(check.name)) == nil {
			t.Errorf("%s: the flaw goes unnoticed", check.name)
		}
	}
}

// These checks meet their flaws in pile_test.go and position_test.go.
var testedElsewhere = map[string]bool{
	"turns": true, "rewards": true, "board": true, "masked actions": true, "position": true, "symmetries": true,
	"mirror": true,
}
