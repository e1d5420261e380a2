package caribbeanview

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// brawl plays a game in which the ships crowd together, lay mines and fire near each other.
func brawl(t *testing.T, seed int64) (positions []*drawing.Position) {
	t.Helper()
	game, rng := caribbean.Spec().NewGame(), env.Rand(seed)
	if err := game.Reset(env.Setup{Seed: seed, League: int(seed % 4)}); err != nil {
		t.Fatal(err)
	}
	var before *drawing.Position
	for {
		now := game.Clone()
		before = &drawing.Position{
			Game: now, Seats: []env.Seat{now.Seat(0), now.Seat(1)}, Answers: make([][]string, 2), Before: before,
		}
		positions = append(positions, before)
		if game.Done() {
			return positions
		}
		for player := range 2 {
			var orders [caribbean.FleetSize]caribbean.Order
			for unit := range orders {
				ship := caribbean.View(game.Seat(player)).Ships[unit]
				order := caribbean.Order{Action: caribbean.Action(rng.Uint64() % 7)}
				order.Target = ship.Coast(2) + hex.Heading(rng.Uint64()%6).Step()
				if rng.Uint64()%2 == 0 && ship.Afloat {
					order.Action = ship.Steer(11, 10)
				}
				orders[unit] = order
			}
			caribbean.Answer(game.Seat(player), orders)
		}
		game.Step()
	}
}

var rumLine = regexp.MustCompile(`^Ship (\d) (gains|loses) (\d+) `)

func TestEveryChangeOfRumIsNamedAndDrawn(t *testing.T) {
	var all strings.Builder
	for seed := range int64(400) {
		for _, p := range brawl(t, seed)[1:] {
			trace, named := retrace(p), map[int]int{}
			for _, event := range trace.events {
				all.WriteString(event.Text)
				if found := rumLine.FindStringSubmatch(event.Text); found != nil {
					id, _ := strconv.Atoi(found[1])
					rum, _ := strconv.Atoi(found[3])
					named[id] += map[string]int{"gains": rum, "loses": -rum}[found[2]]
				}
			}
			for slot, was := range stateOf(p.Before).Ships {
				now := stateOf(p).Ships[slot]
				drawn := false
				for _, b := range trace.blasts {
					drawn = drawn || b.Kind != "splash" && hex.Distance(hex.At(b.At[0], b.At[1]), now.Centre) <= 4
				}
				if was.Afloat && (int(now.Rum-was.Rum) != named[caribbean.ShipID(slot)]-1 || trace.loss[slot] > 0 &&
					!drawn) {
					t.Fatalf("seed %d, turn %d: slot %d went from %d to %d, with %v and %v",
						seed, p.Game.Turn(), slot, was.Rum, now.Rum, trace.events, trace.blasts)
				}
			}
		}
	}
	for text, want := range map[string]bool{
		"does not show": false, "just laid": true, "the blast of": true, "on its bow": true, "on its centre": true,
		"destroys the barrel": true, "gains": true, "last rum": true,
	} {
		if strings.Contains(all.String(), text) != want {
			t.Errorf("whether some event says %q is not %v", text, want)
		}
	}
}

func TestABallKeepsItsOrigin(t *testing.T) {
	for seed := range int64(40) {
		var want []ball
		for _, p := range brawl(t, seed)[1:] {
			var flying []ball
			for _, b := range want {
				b.Turns--
				if b.Turns >= 0 {
					flying = append(flying, b)
				}
			}
			for _, b := range stateOf(p).Balls()[len(flying):] {
				bow := stateOf(p.Before).Ships[b.Slot].Bow()
				flying = append(flying, ball{int(b.Slot) / caribbean.FleetSize, place(bow), place(b.Cell), b.Turns,
					b.Turns})
			}
			want = flying
			if fmt.Sprint(newScene(p).(*scene).Balls) != fmt.Sprint(want) {
				t.Fatalf("seed %d, turn %d: the balls are %v, want %v", seed, p.Game.Turn(), newScene(p).(*scene).Balls,
					want)
			}
		}
	}
}

func TestThePictureHidesNeitherABallNorWhatIsUnderIt(t *testing.T) {
	covering := 0
	for _, p := range brawl(t, 3) {
		state, rows := stateOf(p), strings.Split(picture(p, drawing.Everyone), "\n")
		if !strings.HasPrefix(rows[0], "   0   2") || !strings.HasPrefix(rows[21], "20 ") {
			t.Fatalf("the axes are %q and %q", rows[0], rows[21])
		}
		for _, b := range state.Balls() {
			x, y := b.Cell.XY()
			cell := (rows[1+y] + " ")[3+2*x+y%2:][:2]
			covered := state.ShipAt(b.Cell) >= 0 || state.Mines.Has(b.Cell) || state.HasBarrel(b.Cell)
			if b.Turns > 0 && covered {
				covering++
			}
			if i := strings.IndexAny(cell, "1234"); b.Turns > 0 && (i < 0 || (i == 1) != covered) {
				t.Errorf("turn %d: the ball at %d %d is shown as %q", p.Game.Turn(), x, y, cell)
			}
		}
	}
	if covering == 0 {
		t.Error("no ball was over anything")
	}
}
