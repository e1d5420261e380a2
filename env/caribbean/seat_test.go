package caribbean

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/envtest"
	"github.com/broadside/broadside/env/hex"
)

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, Spec()) }

func TestDeducedCooldownsAreTheTrueOnes(t *testing.T) {
	var minesNoticed [2]int // laid by the player, and by its enemy
	eachBrawlTurn(t, 400, func(before State, g *game) {
		for player := range g.seats {
			sightBefore, sight := before.sight(player), g.state.sight(player)
			for i, believed := range g.seats[player].State.Ships {
				slot := (i + player*FleetSize) % Slots
				ship, wake := g.state.Ships[slot], before.Ships[slot].Wake()
				if !ship.Afloat {
					continue
				}
				if believed.CannonCooldown != ship.CannonCooldown {
					t.Fatalf("turn %d: player %d believes %+v of %+v", g.Turn(), player, believed, ship)
				}
				// A player cannot know who laid a mine in a shared wake, nor of one that it never saw appear.
				rivals := 0
				for _, other := range before.Ships {
					if other.Afloat && other.Wake() == wake {
						rivals++
					}
				}
				witnessed := i < FleetSize || sightBefore.Has(wake) && sight.Has(wake) && g.state.Mines.Has(wake)
				if rivals == 1 && witnessed && (believed.MineCooldown == mineCooldown) != (ship.MineCooldown == mineCooldown) {
					t.Fatalf("turn %d: player %d believes %+v of slot %d, %+v", g.Turn(), player, believed, i, ship)
				}
				if believed.MineCooldown == mineCooldown {
					minesNoticed[i/FleetSize]++
				}
			}
		}
	})
	if minesNoticed[0] < 100 || minesNoticed[1] < 100 {
		t.Errorf("only %v mines were noticed", minesNoticed)
	}
}

func TestMinesAreRememberedButNotInvented(t *testing.T) {
	var seen, standing [2]hex.Set // ever seen, and seen and there ever since
	outOfSight := 0
	eachBrawlTurn(t, 200, func(before State, g *game) {
		for player := range g.seats {
			if before.Turn == 0 {
				seen[player], standing[player] = hex.Set{}, hex.Set{}
			}
			believed, sightBefore, sight := g.seats[player].State, before.sight(player), g.state.sight(player)
			for _, mine := range believed.Mines.AppendAll(nil) {
				if believed.HasBarrel(mine) || believed.ShipAt(mine) >= 0 {
					t.Fatalf("turn %d: player %d believes in a mine under a ship or a barrel", g.Turn(), player)
				}
			}
			for row, mines := range believed.Mines {
				truth := g.state.Mines[row]
				shown := before.Mines[row]&sightBefore[row] | truth&sight[row]
				seen[player][row] |= shown
				standing[player][row] = (standing[player][row] | shown) & truth
				if (mines^truth)&sight[row] != 0 || mines&^seen[player][row] != 0 || standing[player][row]&^mines != 0 {
					t.Fatalf("turn %d, row %d: player %d believes %b of %b, having seen %b",
						g.Turn(), row, player, mines, truth, seen[player][row])
				}
				if mines&^sight[row] != 0 {
					outOfSight++
				}
			}
		}
	})
	if outOfSight == 0 {
		t.Error("no mine was ever remembered")
	}
}

func TestAMineShotOutOfSightIsForgotten(t *testing.T) {
	const ships = "0 SHIP 20 5 0 0 90 1\n1 SHIP 20 15 0 0 90 0\n"
	seat, scanner := spec.NewSeat(3).(*Seat), env.NewScanner(strings.NewReader(
		"1 3 0 SHIP 5 5 0 0 90 1\n1 SHIP 20 15 0 0 90 0\n7 MINE 2 5 0 0 0 0\n"+
			"1 3 "+ships+"8 CANNONBALL 2 5 1 1 0 0\n"+
			"1 3 "+ships+"8 CANNONBALL 2 5 1 0 0 0\n"))
	for turn, want := range []bool{true, true, false} {
		if err := seat.Read(scanner); err != nil || seat.State.Mines.Has(hex.At(2, 5)) != want {
			t.Errorf("turn %d: error %v, or belief in the mine is not %t", turn, err, want)
		}
	}
}

func TestImpossibleInput(t *testing.T) {
	const own, enemy = " 0 SHIP 5 5 0 0 90 1", " 1 SHIP 5 15 0 0 90 0"
	for name, input := range map[string]string{
		"no ship of its own":    "1 2" + enemy + " 7 MINE 1 1 0 0 0 0",
		"a wrong ship count":    "2 2" + own + enemy,
		"one ship twice":        "2 3" + own + own + enemy,
		"a seventh ship":        "1 2" + own + " 7 SHIP 5 15 0 0 90 0",
		"heading 6":             "1 2" + own + " 1 SHIP 5 15 6 0 90 0",
		"speed 3":               "1 2" + own + " 1 SHIP 5 15 0 3 90 0",
		"a ship off the board":  "1 2" + own + " 1 SHIP 23 15 0 0 90 0",
		"an unknown kind":       "1 3" + own + enemy + " 7 WHALE 1 1 0 0 0 0",
		"a ball from no ship":   "1 3" + own + enemy + " 7 CANNONBALL 1 1 6 1 0 0",
		"two barrels in a cell": "1 4" + own + enemy + strings.Repeat(" 7 BARREL 1 1 10 0 0 0", 2),
		"too many balls":        "1 21" + own + enemy + strings.Repeat(" 7 CANNONBALL 1 1 0 1 0 0", 19),
	} {
		if spec.NewSeat(3).Read(env.NewScanner(strings.NewReader(input))) == nil {
			t.Errorf("input with %s is accepted", name)
		}
	}
}
