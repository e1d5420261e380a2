package caribbean

import (
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// The names of the options, as the arena spells them. Values are clamped to the league's range.
const (
	OptionShips   = "shipsPerPlayer"
	OptionMines   = "mineCount"
	OptionBarrels = "barrelCount"
)

func maxShips(league int) int {
	if league < 2 {
		return 1
	}
	return FleetSize
}

// Reset draws the map that the arena draws for the same seed and options.
func (g *Game) Reset(setup env.Setup) error {
	if setup.League < 0 || setup.League > 3 {
		return fmt.Errorf("there is no league %d: want 0 to 3", setup.League)
	}
	rng := env.NewJavaRand(setup.Seed)
	ships, mines := 1+rng.Intn(maxShips(setup.League)), 0
	if setup.League > 0 {
		mines = 5 + rng.Intn(5)
	}
	barrels := 10 + rng.Intn(16)
	for _, option := range setup.Options {
		switch option.Name {
		case OptionShips:
			ships = clamp(option.Value, 1, maxShips(setup.League))
		case OptionMines:
			if setup.League > 0 {
				mines = clamp(option.Value, 5, 10)
			}
		case OptionBarrels:
			barrels = clamp(option.Value, 10, 26)
		default:
			return fmt.Errorf("unknown option %q: want %s, %s or %s", option.Name, OptionShips, OptionMines, OptionBarrels)
		}
	}

	*g = Game{}
	g.state.League = int8(setup.League)
	g.placeShips(&rng, ships)
	for g.mineCount < mines {
		g.placePair(&rng, false)
	}
	for len(g.state.Barrels()) < barrels {
		g.placePair(&rng, true)
	}
	g.inform()
	return nil
}

func (g *Game) placeShips(rng *env.JavaRand, count int) {
	for j := 0; j < count; j++ {
		lo, hi := 1+hex.Width*j/count, hex.Width*(j+1)/count-2
		y := 1 + rng.Intn(8)
		x := lo + rng.Intn(hi-lo+1)
		h := rng.Intn(6)
		g.state.Ships[j] = Ship{Centre: hex.At(x, y), Heading: hex.Heading(h), Rum: MaxRum, Afloat: true}
		g.state.Ships[FleetSize+j] = Ship{
			Centre: hex.At(x, hex.Height-1-y), Heading: hex.Heading((6 - h) % 6), Rum: MaxRum, Afloat: true,
		}
	}
	g.nextID = uint16(2 * count)
}

// placePair draws a mine or a barrel and, if its cell is free, places it after its mirror image.
func (g *Game) placePair(rng *env.JavaRand, barrel bool) {
	x := 1 + rng.Intn(hex.Width-2)
	y := 1 + rng.Intn(hex.Height/2)
	rum := 0
	if barrel {
		rum = 10 + rng.Intn(11)
	}
	cell, twin, id := hex.At(x, y), hex.At(x, hex.Height-1-y), g.newID()
	if g.state.hasItem(cell) || g.state.ShipAt(cell) >= 0 {
		return
	}
	place := func(c hex.Cell, id uint16) {
		if barrel {
			g.state.AddBarrel(Barrel{c, int8(rum)})
			g.barrelIDs[boardIndex(c)] = id
		} else {
			g.state.Mines.Add(c)
			g.listMine(c, id)
		}
	}
	if twin != cell {
		place(twin, g.newID())
	}
	place(cell, id)
}
