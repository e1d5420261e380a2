package caribbean

import "github.com/broadside/broadside/env/hex"

// A map has at most 11 mines, and each ship can lay one every five turns.
const maxMines = 11 + Slots*MaxTurns/mineCooldown

// ledger is what only the referee keeps. The rules never depend on ids
// or on the order of mines, but the protocol shows both.
type ledger struct {
	// step is stepAndList. Only Reset names it, so it stays out of submissions.
	step func(*Match, Orders)

	nextID    uint16
	mineCount uint16
	ballIDs   [maxBalls]uint16
	barrels   [maxBarrels]listed // all that there have been, oldest first
	barrelsIn uint16
	mines     [maxMines]listed
}

type listed struct {
	cell hex.Cell
	id   uint16
}

// ShipID is the protocol's id for the ship in a slot of the true position.
func ShipID(slot int) int { return slot%FleetSize*2 + slot/FleetSize }

// stepAndList plays a turn, and hands out ids in the order in which the turn created things.
func (m *Match) stepAndList(orders Orders) {
	l, balls, before := &m.ledger, 0, m.Ships
	for i, b := range m.Balls() {
		if b.Turns > 0 {
			l.ballIDs[balls] = l.ballIDs[i]
			balls++
		}
	}
	m.State.Step(&orders)
	for i, ship := range m.Ships {
		switch {
		case !before[i].Afloat:
		case ship.CannonCooldown == cannonCooldown:
			l.ballIDs[balls] = l.newID()
			balls++
		case ship.MineCooldown == mineCooldown:
			l.listMine(before[i].Wake(), l.newID())
		}
	}
	for i, ship := range m.Ships {
		if before[i].Afloat && !ship.Afloat && m.HasBarrel(ship.Centre) {
			l.listBarrel(ship.Centre, l.newID())
		}
	}
	mines := l.mines[:l.mineCount]
	l.mineCount = 0
	for _, mine := range mines {
		if m.Mines.Has(mine.cell) {
			l.listMine(mine.cell, mine.id)
		}
	}
}

func (l *ledger) newID() uint16 {
	l.nextID++
	return l.nextID - 1
}

func (l *ledger) listMine(c hex.Cell, id uint16) {
	l.mines[l.mineCount] = listed{c, id}
	l.mineCount++
}

func (l *ledger) listBarrel(c hex.Cell, id uint16) {
	l.barrels[l.barrelsIn] = listed{c, id}
	l.barrelsIn++
}

// barrelID is the id of the latest barrel on a cell.
func (l *ledger) barrelID(c hex.Cell) int {
	i := l.barrelsIn - 1
	for l.barrels[i].cell != c {
		i--
	}
	return int(l.barrels[i].id)
}
