package caribbean

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// alone has one ship, and no enemy: Step plays on regardless.
func alone(league int, ship Ship) State {
	s := State{League: int8(league)}
	s.Ships[0] = ship
	s.Ships[0].Afloat = true
	return s
}

func after(s State, orders ...int) State {
	for _, move := range orders {
		s.Step(&Orders{{Action: Action(move)}})
	}
	return s
}

func TestOutlookAgreesWithTheRulesOnEveryCourse(t *testing.T) {
	rng, harmed := env.Rand(1), 0
	for i := range 4000 {
		centre := hex.At(rng.Intn(hex.Width), rng.Intn(hex.Height))
		s := alone(2+i%2, Ship{Centre: centre, Heading: hex.Heading(rng.Intn(6)), Speed: int8(rng.Intn(2 + i%2)), Rum: MaxRum})
		c, isMine := s.Ships[0].Coast(1)+hex.Offset(rng.Intn(5)-2, rng.Intn(5)-2), i%4 < 2
		switch {
		case !c.OnBoard() || isMine && s.Ships[0].Covers(c):
			continue
		case isMine:
			s.Mines.Add(c)
		default:
			s.AddBall(Ball{Cell: c, Turns: int8(1 + rng.Intn(2))})
		}
		var v survey
		v.take(&s)
		o := &v.ships[0]
		for rest := o.all; rest != 0; rest &= rest - 1 {
			course := bits.TrailingZeros32(rest)
			end := after(s, course/moves, course%moves)
			if isMine && end.Ships[0].Speed == 2 { // it can do no better than slow down
				end = after(end, int(Slower))
			}
			want, got := MaxRum-int(end.Turn)-int(end.Ships[0].Rum), []int{0, 10, 25, 50}[o.leastHarm(1<<course)]
			harmed += min(want, 1)
			if got != want {
				t.Fatalf("%+v with a hazard at %v: course %d costs %d, and the outlook says %d", s.Ships[0], c, course, want, got)
			}
		}
	}
	if harmed < 1000 {
		t.Errorf("only %d courses met a hazard", harmed)
	}
}

// turnsToDrink tries every sequence of moves.
func turnsToDrink(s State) int {
	type pose struct {
		centre  hex.Cell
		heading hex.Heading
		speed   int8
	}
	seen := map[pose]bool{}
	for queue := []State{s}; ; queue = queue[1:] {
		if queue[0].barrelCount == 0 {
			return int(queue[0].Turn)
		}
		for move := range moves {
			next := after(queue[0], move)
			if p := (pose{next.Ships[0].Centre, next.Ships[0].Heading, next.Ships[0].Speed}); !seen[p] || next.barrelCount == 0 {
				seen[p], queue = true, append(queue, next)
			}
		}
	}
}

func TestVoyagesAreTheQuickestTripsInOpenWater(t *testing.T) {
	rng := env.Rand(2)
	for i := range 200 {
		s := alone(2+i%2, Ship{Centre: hex.At(11, 10), Heading: hex.Heading(i % 6), Speed: int8(rng.Intn(2 + i%2)), Rum: MaxRum})
		c := hex.At(6+rng.Intn(11), 5+rng.Intn(11))
		if s.Ships[0].Covers(c) {
			continue
		}
		s.AddBarrel(Barrel{c, 10})
		turns, starts := chartFor(s.TopSpeed()).voyage(&s.Ships[0], c)
		if want := turnsToDrink(s); turns != want || starts == 0 {
			t.Fatalf("%+v needs %d turns to get to %v, not %d by %05b", s.Ships[0], want, c, turns, starts)
		}
		for ; starts != 0; starts &= starts - 1 {
			if move := bits.TrailingZeros(uint(starts)); turnsToDrink(after(s, move)) != turns {
				t.Fatalf("%+v: %v does not start a quickest trip to %v", s.Ships[0], Action(move), c)
			}
		}
	}
}

func TestEveryCellHasAVoyageToEveryOther(t *testing.T) {
	for top := int8(1); top <= 2; top++ {
		for i := range boardCells * 4 * 6 {
			corner := hex.At(i/6%2*(hex.Width-1), i/12%2*(hex.Height-1))
			ship, to := Ship{Centre: corner, Heading: hex.Heading(i % 6)}, hex.At(i/24%hex.Width, i/24/hex.Width)
			if turns, _ := chartFor(top).voyage(&ship, to); turns < 1 || turns >= never {
				t.Fatalf("top speed %d: %+v takes %d turns to %v", top, ship, turns, to)
			}
		}
	}
}

// seen2 returns the names of a ship's features in caribbean/2, and whether each action is legal.
func seen2(s State, slot int) (names string, allows [actionCount]bool) {
	obs := observe(new(Encoder2), s, slot)
	for _, f := range obs.Features {
		names += " " + spec.FeatureSets[0].FeatureNames[f]
	}
	for _, action := range obs.Actions {
		allows[action] = true
	}
	return names, allows
}

func TestABarrelThatABallWillSinkIsOutOfTheRace(t *testing.T) {
	s := alone(3, Ship{Centre: hex.At(3, 10), Rum: 60})
	s.Ships[FleetSize] = Ship{Centre: hex.At(20, 10), Heading: 3, Rum: 50, Afloat: true}
	s.AddBarrel(Barrel{hex.At(11, 10), 15})
	if names, allows := seen2(s, 0); !strings.Contains(names, " race-") || !allows[shootBarrel] {
		t.Fatalf("there is no race in%s", names)
	}
	plan := planFor(0)
	new(Encoder2).Choose(&Match{State: s}, plan, shootBarrel)
	if plan.Orders[0].Order != (Order{Fire, hex.At(11, 10)}) {
		t.Errorf("the shot at the barrel is %v", plan.Orders[0])
	}
	s.AddBall(Ball{Cell: hex.At(11, 10), Turns: 3})
	if names, allows := seen2(s, 0); strings.Contains(names, " race-") || allows[shootBarrel] {
		t.Errorf("the race is still on in%s", names)
	}
}

func TestAShipMaySinkItselfOnlyWhereTheRichestGetsTheWreck(t *testing.T) {
	for _, c := range []struct {
		ally, enemy int // columns
		want        bool
	}{{8, 21, true}, {21, 8, false}} {
		s := alone(3, Ship{Centre: hex.At(4, 10), Rum: 25})
		s.Ships[1] = Ship{Centre: hex.At(c.ally, 10), Heading: 3, Rum: 50, Afloat: true}
		s.Ships[FleetSize] = Ship{Centre: hex.At(c.enemy, 10), Heading: 3, Rum: 60, Afloat: true}
		_, poor := seen2(s, 0)
		_, rich := seen2(s, 1)
		if poor[shootSelf] != c.want || rich[shootAlly] != c.want || rich[shootSelf] || poor[shootAlly] {
			t.Errorf("%+v: the poor ship may %v, and the rich one %v", c, poor, rich)
		}
	}
}
