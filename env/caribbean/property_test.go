package caribbean

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

func checkPosition(s *State) error {
	taken := s.Mines.AppendAll(nil)
	for _, b := range s.Barrels() {
		if b.Rum < 1 || b.Rum > WreckRum || !s.HasBarrel(b.Cell) {
			return fmt.Errorf("impossible barrel %+v", b)
		}
		taken = append(taken, b.Cell)
	}
	if slices.ContainsFunc(taken, func(c hex.Cell) bool { return !c.OnBoard() }) ||
		len(s.barrelCells.AppendAll(nil)) != len(s.Barrels()) {
		return errors.New("a stray mine or barrel")
	}
	for _, ship := range s.Ships {
		if ship.Afloat != (ship.Rum > 0) || ship.Rum < 0 || ship.Rum > MaxRum || !ship.Centre.OnBoard() ||
			ship.Heading > 5 || ship.Speed < 0 || ship.Speed > s.TopSpeed() {
			return fmt.Errorf("impossible ship %+v", ship)
		}
		if ship.Afloat {
			taken = append(taken, ship.Bow(), ship.Centre, ship.Stern())
		}
	}
	slices.Sort(taken)
	if len(slices.Compact(taken)) != len(taken) {
		return errors.New("two things share a cell")
	}
	for _, b := range s.Balls() {
		if !b.Cell.OnBoard() || b.Turns < 0 || int(b.Turns) > FlightTurns(CannonRange) {
			return fmt.Errorf("impossible ball %+v", b)
		}
	}
	if s.League == 0 && (len(s.Balls()) > 0 || s.Mines != hex.Set{}) {
		return errors.New("a weapon in league 0")
	}
	return nil
}

// rumInPlay counts the rum in ships and in barrels.
func rumInPlay(s *State) (sum int) {
	for _, ship := range s.Ships {
		sum += int(ship.Rum)
	}
	for _, b := range s.Barrels() {
		sum += int(b.Rum)
	}
	return sum
}

func TestCrowdedGamesStayPossible(t *testing.T) {
	collisions := 0
	eachCrowdedTurn(2000, func(before State, orders Orders, after State) {
		err := checkPosition(&after)
		if rumInPlay(&after) >= rumInPlay(&before) {
			err = errors.New("no rum was used up")
		}
		for slot, ship := range after.Ships {
			was := before.Ships[slot]
			if hex.Distance(was.Centre, ship.Centre) > int(was.Speed)+1 || !was.Afloat && ship != was {
				err = fmt.Errorf("%+v became %+v", was, ship)
			}
			if ship.Afloat && orders[slot].Action == Port && ship.Heading == was.Heading {
				collisions++
			}
		}
		if err != nil {
			t.Fatalf("%v\nbefore: %+v\norders: %v", err, before, orders)
		}
	})
	if collisions < 1000 {
		t.Errorf("only %d turns were blocked, so the games are not crowded", collisions)
	}
}

func flipCell(c hex.Cell) hex.Cell {
	x, y := c.XY()
	return hex.At(x, hex.Height-1-y)
}

// flipped is the position in a top-bottom mirror.
func flipped(s State) State {
	f := State{Ships: s.Ships, Turn: s.Turn, League: s.League}
	for i, ship := range s.Ships {
		f.Ships[i].Centre, f.Ships[i].Heading = flipCell(ship.Centre), (6-ship.Heading)%6
	}
	for _, b := range s.Balls() {
		f.AddBall(Ball{flipCell(b.Cell), b.Turns, b.Slot})
	}
	for _, b := range s.Barrels() {
		f.AddBarrel(Barrel{flipCell(b.Cell), b.Rum})
	}
	for _, mine := range s.Mines.AppendAll(nil) {
		f.Mines.Add(flipCell(mine))
	}
	return f
}

// samePosition ignores what is left in the unused parts of the lists.
func samePosition(a, b State) bool {
	return a.Ships == b.Ships && a.Mines == b.Mines && slices.Equal(a.Balls(), b.Balls()) && slices.Equal(a.Barrels(), b.Barrels())
}

func TestMirroredOrdersGiveTheMirroredPosition(t *testing.T) {
	eachCrowdedTurn(800, func(before State, orders Orders, after State) {
		for i, order := range orders {
			if order.Action == Port || order.Action == Starboard {
				orders[i].Action = Port + Starboard - order.Action
			}
			orders[i].Target = hex.None
			if order.Target.OnBoard() {
				orders[i].Target = flipCell(order.Target)
			}
		}
		mirror := flipped(before)
		mirror.Step(&orders)
		if !samePosition(mirror, flipped(after)) {
			t.Fatalf("from %+v\nthe mirrored orders %v give\n%+v", before, orders, mirror)
		}
	})
}

func TestMapsAreTheirOwnMirrorImages(t *testing.T) {
	for seed := range int64(400) {
		s := *newGame(t, seed, int(seed%4)).state
		mirror := flipped(s)
		for unit, ship := range s.Fleet(0) {
			if ship.Afloat && ship != mirror.Fleet(1)[unit] {
				t.Fatalf("seed %d: ship %d has no twin", seed, unit)
			}
		}
		if mirror.Mines != s.Mines ||
			slices.ContainsFunc(s.Barrels(), func(b Barrel) bool { return !slices.Contains(mirror.Barrels(), b) }) {
			t.Fatalf("seed %d: the halves differ", seed)
		}
	}
}

// playImmortal plays all 200 turns of a game for six ships whose rum is kept full.
func playImmortal(t *testing.T, seed int64, order func(s *State, slot int) Order, visit func(g *game)) {
	g := newGame(t, 3*seed+2, env.DefaultLeague)
	for !g.Done() {
		var orders Orders
		for slot := range Slots {
			if ship := &g.state.Ships[slot]; ship.Afloat {
				ship.Rum = MaxRum
				orders[slot] = order(g.state, slot)
			}
		}
		g.play(orders)
		visit(g)
	}
}

func TestNothingButLongShotsFillsTheBallsExactly(t *testing.T) {
	most, shots := 0, 0
	playImmortal(t, 0, func(s *State, slot int) Order {
		for i := 0; ; i++ {
			if c := hex.At(i%hex.Width, i/hex.Width); hex.Distance(s.Ships[slot].Bow(), c) == CannonRange && s.ShipAt(c) < 0 {
				return Order{Fire, c}
			}
		}
	}, func(g *game) {
		most = max(most, len(g.state.Balls()))
		for _, b := range g.state.Balls() {
			if int(b.Turns) == FlightTurns(CannonRange) {
				shots++
			}
		}
	})
	if want := Slots * MaxTurns / cannonCooldown; most != maxBalls || shots != want {
		t.Errorf("%d shots, %d at once; want %d and %d", shots, most, want, maxBalls)
	}
}

func TestNothingButMinesStaysListed(t *testing.T) {
	rng, most := env.Rand(3), 0
	for seed := range int64(10) {
		playImmortal(t, seed, func(s *State, slot int) Order {
			if s.CanMine(slot) {
				return Order{Action: Mine}
			}
			return Order{Action: [...]Action{Faster, Port, Starboard}[rng.Intn(3)]}
		}, func(g *game) {
			onBoard, listed := len(g.state.Mines.AppendAll(nil)), int(g.match.ledger.mineCount)
			if onBoard != listed {
				t.Fatalf("turn %d: %d mines, of which %d are listed", g.Turn(), onBoard, listed)
			}
			most = max(most, listed)
		})
	}
	if most < 40 {
		t.Errorf("never more than %d mines at once", most)
	}
}

func TestSixWrecksFitBesideTheMostBarrels(t *testing.T) {
	var g *game
	for seed := int64(0); g == nil || len(g.state.Barrels()) != 27; seed++ {
		g = start(t, env.Setup{Seed: seed, League: 3, Options: []env.Option{
			{Name: OptionShips, Value: 3}, {Name: OptionBarrels, Value: 26},
		}})
	}
	for slot, ship := range g.state.Ships {
		g.state.Ships[slot].Rum = CentreDamage
		g.state.AddBall(Ball{ship.Centre, 1, int8(slot)})
	}
	g.Step()
	if len(g.state.Barrels()) != 33 || !g.Done() || g.Result(0) != 0 {
		t.Errorf("%d barrels and result %d, want 33 and a draw", len(g.state.Barrels()), g.Result(0))
	}
}

func TestFeaturesFitOnTheFullestBoard(t *testing.T) {
	rng := env.Rand(4)
	for range 200 {
		s := crowd(&rng, env.DefaultLeague)
		var board hex.Set
		board.AddDisc(s.Ships[0].Centre, SightRange)
		for _, c := range board.AppendAll(nil) {
			if c.OnBoard() && s.ShipAt(c) < 0 && !s.HasBarrel(c) && !s.Mines.Has(c) &&
				(rng.Intn(2) == 0 || !s.AddBarrel(Barrel{c, 20})) {
				s.Mines.Add(c)
			}
		}
		for i := range maxBalls {
			s.AddBall(Ball{s.Ships[i%Slots].Centre, int8(1 + rng.Intn(4)), int8(i % Slots)})
		}
		checkBounds(t, s)
	}
}

// checkBounds holds every ship's features, in every set, to the bounds that the exporter and the gym rely on.
func checkBounds(t *testing.T, s State) {
	t.Helper()
	for i, encoder := range []env.Encoder[Match, ShipOrder]{new(Encoder2), new(Encoder1), new(Encoder3)} {
		set := &spec.FeatureSets[i]
		for slot, ship := range s.Ships {
			if !ship.Afloat {
				continue
			}
			features, counts := observe(encoder, s, slot).Features, make([]int, set.Features)
			for _, feature := range features {
				counts[feature]++
			}
			for _, group := range set.Groups {
				own, sum := counts[group.Start:][:group.Size], 0
				for _, count := range own {
					sum += count
				}
				if sum > group.Most || slices.Max(own) > group.Repeats || len(features) > set.MaxActive {
					t.Fatalf("%s: %d features, and %d of %+v, with up to %d alike", set.Name, len(features), sum, group, slices.Max(own))
				}
			}
		}
	}
}

func TestCrowdsStayWithinTheBounds(t *testing.T) {
	eachCrowdedTurn(150, func(_ State, _ Orders, s State) { checkBounds(t, s) })
}
