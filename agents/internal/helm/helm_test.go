package helm

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

func near(rng *env.Rand, x, y, radius int) hex.Cell {
	return hex.At(x-radius+rng.Intn(2*radius+1), y-radius+rng.Intn(2*radius+1))
}

func shipAt(rng *env.Rand, centre hex.Cell, top int8) caribbean.Ship {
	return caribbean.Ship{
		Centre: centre, Heading: hex.Heading(rng.Intn(6)), Speed: int8(rng.Intn(int(top) + 1)), Rum: 100, Afloat: true,
	}
}

func TestSailAgreesWithTheRules(t *testing.T) {
	rng, hurt := env.Rand(1), 0
	for range 20000 {
		s := caribbean.State{League: 3}
		s.Ships[0] = shipAt(&rng, near(&rng, 2, 2, 2), 2)
		ship, move, mine := s.Ships[0], Moves[rng.Intn(len(Moves))], near(&rng, 2, 2, 2)
		if ship.Covers(mine) || !Useful(&ship, move, 2) {
			continue
		}
		s.Mines.Add(mine)
		if ball := near(&rng, 2, 2, 2); ball != mine || !ship.Beside(mine) && ship.Speed == 0 {
			s.AddBall(caribbean.Ball{Cell: ball, Turns: 1})
		}
		damage, _ := (&Sea{State: &s}).Sail(&ship, move, 1)
		ship.Rum -= int8(1 + damage)
		hurt += Min(damage, 1)
		s.Step(&caribbean.Orders{{Action: move}})
		if ship != s.Ships[0] {
			t.Fatalf("%v gave %+v, want %+v", move, ship, s.Ships[0])
		}
	}
	if hurt < 1000 {
		t.Errorf("only %d ships were hurt", hurt)
	}
}

// canDrink reports whether some orders take the only barrel within the turns.
func canDrink(s caribbean.State, turns int) bool {
	for _, move := range Moves {
		if next := s; turns > 0 {
			next.Step(&caribbean.Orders{{Action: move}})
			if len(next.Barrels()) == 0 || canDrink(next, turns-1) {
				return true
			}
		}
	}
	return false
}

func TestChartGivesTheFewestTurns(t *testing.T) {
	rng := env.Rand(2)
	for i := range 300 {
		s := caribbean.State{League: int8(2 + i%2)}
		s.Ships[0] = shipAt(&rng, Middle, s.TopSpeed())
		cell := near(&rng, 11, 10, 3)
		if s.Ships[0].Covers(cell) {
			continue
		}
		s.AddBarrel(caribbean.Barrel{Cell: cell, Rum: 10})
		if turns := ChartFor(&s).Turns(&s.Ships[0], cell); !canDrink(s, turns) || canDrink(s, turns-1) {
			t.Fatalf("%+v does not need %d turns to reach %d", s.Ships[0], turns, cell)
		}
	}
}

func TestLeadHitsAShipThatHoldsItsCourse(t *testing.T) {
	rng, shots := env.Rand(3), 0
	for range 2000 {
		s := caribbean.State{League: 3}
		s.Ships[0], s.Ships[3] = shipAt(&rng, hex.At(11, 7), 0), shipAt(&rng, near(&rng, 11, 15, 5), 2)
		target := Lead(&s.Ships[0], &s.Ships[3])
		if target == hex.None || hex.Distance(s.Ships[0].Centre, target) < 5 || s.Ships[3].Heading == 1 || s.Ships[3].Heading == 2 {
			continue // no shot, or the ships may collide
		}
		shots++
		turns := Landing(&s.Ships[0], target)
		for turn, orders := 0, (caribbean.Orders{Shot(target)}); turn < turns; turn, orders = turn+1, (caribbean.Orders{}) {
			s.Step(&orders)
		}
		if int(s.Ships[3].Rum) > 100-turns-caribbean.EndDamage {
			t.Fatalf("the shot at %d missed %+v", target, s.Ships[3])
		}
	}
	if shots < 300 {
		t.Errorf("only %d shots", shots)
	}
}
