package caribbean

import (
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
func (m *Match) Reset(setup env.Setup) error {
	rng := env.NewJavaRand(setup.Seed)
	ships, mines := 1+rng.Intn(maxShips(setup.League)), 0
	if setup.League > 0 {
		mines = 5 + rng.Intn(5)
	}
	barrels := 10 + rng.Intn(16)
	ships = clamp(setup.Option(OptionShips, ships), 1, maxShips(setup.League))
	barrels = clamp(setup.Option(OptionBarrels, barrels), 10, 26)
	if setup.League > 0 {
		mines = clamp(setup.Option(OptionMines, mines), 5, 10)
	}

	m.League, m.ledger.step = int8(setup.League), (*Match).stepAndList
	m.placeShips(&rng, ships)
	for int(m.ledger.mineCount) < mines {
		m.placePair(&rng, false)
	}
	for len(m.Barrels()) < barrels {
		m.placePair(&rng, true)
	}
	return nil
}

func (m *Match) placeShips(rng *env.JavaRand, count int) {
	for j := 0; j < count; j++ {
		lo, hi := 1+hex.Width*j/count, hex.Width*(j+1)/count-2
		y := 1 + rng.Intn(8)
		x := lo + rng.Intn(hi-lo+1)
		h := rng.Intn(6)
		m.Ships[j] = Ship{Centre: hex.At(x, y), Heading: hex.Heading(h), Rum: MaxRum, Afloat: true}
		m.Ships[FleetSize+j] = Ship{
			Centre: hex.At(x, hex.Height-1-y), Heading: hex.Heading((6 - h) % 6), Rum: MaxRum, Afloat: true,
		}
	}
	m.ledger.nextID = uint16(2 * count)
}

// placePair draws a mine or a barrel and, if its cell is free, places it after its mirror image.
func (m *Match) placePair(rng *env.JavaRand, barrel bool) {
	x := 1 + rng.Intn(hex.Width-2)
	y := 1 + rng.Intn(hex.Height/2)
	rum := 0
	if barrel {
		rum = 10 + rng.Intn(11)
	}
	cell, twin, id := hex.At(x, y), hex.At(x, hex.Height-1-y), m.ledger.newID()
	if m.hasItem(cell) || m.ShipAt(cell) >= 0 {
		return
	}
	place := func(c hex.Cell, id uint16) {
		if barrel {
			m.AddBarrel(Barrel{c, int8(rum)})
			m.ledger.listBarrel(c, id)
		} else {
			m.Mines.Add(c)
			m.ledger.listMine(c, id)
		}
	}
	if twin != cell {
		place(twin, m.ledger.newID())
	}
	place(cell, id)
}
