package gunner

import (
	"math"
	"testing"

	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

func ship(x, y, heading, speed int) caribbean.Ship {
	return caribbean.Ship{Centre: hex.At(x, y), Heading: hex.Heading(heading), Speed: int8(speed), Rum: 100, Afloat: true}
}

// A target's flight time depends on where it has got to, not on where it was.
func TestRetroactiveShotsHitThePlannedCourse(t *testing.T) {
	rng, g, shots := env.Rand(1), New(Weights{Retro: 1}, 0), 0
	for range 1000 {
		s := caribbean.State{League: 3}
		s.Ships[0], s.Ships[3] = ship(11, 3, 5, 0), ship(5+rng.Intn(13), 7+rng.Intn(7), rng.Intn(6), rng.Intn(3))
		plans := helm.Plans{{helm.Blank}}
		for turn := range plans {
			plans[turn][3].Action = helm.Moves[rng.Intn(len(helm.Moves))]
		}
		plans[0][0] = g.Orders(&s, &plans)[0]
		if plans[0][0].Action != caribbean.Fire {
			continue
		}
		shots++
		var track helm.Track
		track.Follow(&s, &plans)
		turn := helm.Landing(&s.Ships[0], plans[0][0].Target)
		if lost := track[turn-1][3].Rum - track[turn][3].Rum; lost <= caribbean.EndDamage {
			t.Fatalf("%v missed %+v", plans[0][0], s.Ships[3])
		}
	}
	if shots < 500 {
		t.Errorf("only %d shots", shots)
	}
}

func TestAShotThatCannotBeDodgedIsWorthItsDamage(t *testing.T) {
	value := func(enemy caribbean.Ship) float64 {
		s := caribbean.State{League: 3}
		s.Ships[0], s.Ships[3] = ship(4, 0, 3, 0), enemy
		g := New(Weights{Corner: 1}, 4)
		g.Survey(&s, &helm.Plans{})
		_, value := g.Aim(0)
		return value
	}
	cornered, free := value(ship(0, 0, 2, 0)), value(ship(4, 4, 5, 1))
	if math.Abs(cornered-caribbean.EndDamage) > 3 || free > cornered/3 {
		t.Errorf("a shot is worth %.1f at a ship in a corner and %.1f at a free one", cornered, free)
	}
}

func TestASunkenShipTakesNoTarget(t *testing.T) {
	s := caribbean.State{League: 3}
	s.Ships[0], s.Ships[1], s.Ships[3] = ship(8, 8, 0, 0), ship(8, 12, 0, 0), ship(12, 10, 0, 1)
	s.Ships[0].Afloat = false
	g := New(Weights{Corner: 1, Retro: 1, Spread: true}, 3)
	alone := g.Orders(&s, &helm.Plans{{1: helm.Blank}})
	if got := g.Orders(&s, &helm.Plans{{helm.Blank, helm.Blank}}); got != alone || got[1].Action != caribbean.Fire {
		t.Errorf("orders are %v, want the one shot %v", got, alone)
	}
}
