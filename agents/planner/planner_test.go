package planner

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

func ship(x, y, heading, speed, rum int) caribbean.Ship {
	return caribbean.Ship{Centre: hex.At(x, y), Heading: hex.Heading(heading), Speed: int8(speed), Rum: int8(rum), Afloat: true}
}

// sail plays some turns against an enemy that waits.
func sail(s caribbean.State, depth, turns int) caribbean.State {
	a := New(Config{Budget: agents.Budget{Iters: depth}, Depth: depth})
	for range turns {
		own := caribbean.Ask(a, s)
		var orders caribbean.Orders
		copy(orders[:], own[:])
		s.Step(&orders)
	}
	return s
}

func TestItExpectsTheEnemyToAvoidAMine(t *testing.T) {
	const foe = caribbean.FleetSize
	s := caribbean.State{League: 3}
	s.Ships[0], s.Ships[foe] = ship(12, 15, 0, 1, 50), ship(6, 10, 0, 2, 90)
	s.Mines.Add(hex.At(10, 10))
	a := New(Config{Budget: agents.Budget{Iters: 4}, Depth: 4}).(*agent)
	caribbean.Ask(a, s)

	waiting := s
	for turn := range 3 {
		s.Step(&a.plans[turn])
		waiting.Step(&caribbean.Orders{})
	}
	if got, passive := s.Ships[foe].Rum, waiting.Ships[foe].Rum; got != 87 || passive != 87-caribbean.MineDamage {
		t.Errorf("the enemy is expected to keep %d rum, and would keep %d by waiting", got, passive)
	}
}

func TestAPoorShipSinksItselfToFeedTheRichest(t *testing.T) {
	s := caribbean.State{League: 3}
	s.Ships[0], s.Ships[1], s.Ships[3] = ship(11, 9, 1, 0, 30), ship(11, 5, 0, 1, 50), ship(1, 20, 3, 0, 70)
	s = sail(s, 5, 10)
	if s.Ships[0].Afloat || s.Ships[1].Rum <= 50 {
		t.Errorf("the fleet is %+v", s.Fleet(0))
	}
}
