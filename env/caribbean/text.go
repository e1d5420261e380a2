package caribbean

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// WriteInput writes what the player reads this turn.
func (m *Match) WriteInput(out *env.Writer, player int) {
	entity := func(id int, kind string, at hex.Cell, a, b, c, d int) {
		out.Int(id).Word(kind).Int(at.XY()).Int(a, b, c, d).End()
	}
	sight, mines := m.sight(player), m.ledger.mines[:m.ledger.mineCount]
	count := m.Lines(0) + m.Lines(1) + len(m.Balls()) + len(m.Barrels())
	for _, mine := range mines {
		count += b2i(sight.Has(mine.cell))
	}
	out.Int(m.Lines(player)).End()
	out.Int(count).End()
	for i := range m.Ships {
		slot := (i + player*FleetSize) % Slots
		if ship := &m.Ships[slot]; ship.Afloat {
			entity(ShipID(slot), "SHIP", ship.Centre, int(ship.Heading), int(ship.Speed), int(ship.Rum), 1-i/FleetSize)
		}
	}
	for _, mine := range mines {
		if sight.Has(mine.cell) {
			entity(int(mine.id), "MINE", mine.cell, 0, 0, 0, 0)
		}
	}
	for i, b := range m.Balls() {
		entity(int(m.ledger.ballIDs[i]), "CANNONBALL", b.Cell, ShipID(int(b.Slot)), int(b.Turns), 0, 0)
	}
	for _, b := range m.Barrels() {
		entity(m.ledger.barrelID(b.Cell), "BARREL", b.Cell, int(b.Rum), 0, 0, 0)
	}
}

// ReadInput takes in one turn. The input never names the league, so with env.AnyLeague it is worked out.
func (m *Match) ReadInput(in *env.Input[ShipOrder]) int {
	view := State{League: int8(in.League)}
	unread := in.Int(1, FleetSize)
	side := 0 // the parity of the reader's ship ids; ships are listed first
	barrelID := firstBarrelID
	for n := in.Int(2, hex.Width*hex.Height+maxBalls); n > 0 && in.Err() == nil; n-- {
		id := in.Int(0, 1<<20)
		var word [24]byte
		kind := word[:copy(word[:], in.Word())]
		at := hex.At(in.Int(0, hex.Width-1), in.Int(0, hex.Height-1))
		a, b, c, own := in.Int(0, MaxRum), in.Int(0, 4), in.Int(0, MaxRum), in.Int(0, 1)
		ok := true
		switch string(kind) {
		case "SHIP":
			slot := id/2 + (1-own)*FleetSize
			ok = id < Slots && a < 6 && b <= 2 && !view.Ships[slot].Afloat
			if ok {
				view.Ships[slot] = Ship{Centre: at, Heading: hex.Heading(a), Speed: int8(b), Rum: int8(c), Afloat: true}
				side, unread = (id+1-own)&1, unread-own
			}
		case "MINE":
			view.Mines.Add(at)
		case "CANNONBALL":
			ok = a < Slots && view.AddBall(Ball{at, int8(b), int8(a/2 + (a+side)&1*FleetSize)})
		case "BARREL":
			ok = view.AddBarrel(Barrel{at, int8(a)})
			barrelID = atMost(barrelID, id)
		default:
			ok = false
		}
		if !ok {
			in.Fail(fmt.Errorf("entity %d, a %q, is impossible", id, string(kind)))
		}
	}
	if unread != 0 {
		in.Fail(errors.New("the ship count does not match the ships listed"))
	}
	if in.Err() != nil {
		return 0
	}
	last := byShip(in.Last)
	if in.League == env.AnyLeague {
		if !m.started {
			m.League = env.DefaultLeague
		}
		view.League = guessLeague(&m.State, &last, &view, barrelID)
	}
	sight := view.sight(0)
	m.see(&view, &sight, last)
	return 0
}

// Lines is the number of the player's ships.
func (m *Match) Lines(player int) (n int) {
	for _, ship := range m.Fleet(player) {
		n += b2i(ship.Afloat)
	}
	return n
}

// WriteOrders writes a line for each of the player's ships.
func (m *Match) WriteOrders(out *env.Writer, player int, orders []ShipOrder) {
	for i, order := range byShip(orders) {
		if !m.Fleet(player)[i].Afloat {
			continue
		}
		out.Word(order.Action.String())
		if order.Action == Fire {
			out.Int(order.Target.XY())
		}
		out.End()
	}
}

// ReadOrders reads a line for each of the player's ships.
func (m *Match) ReadOrders(lines []string, player int) (orders []ShipOrder, err error) {
	fleet := m.Fleet(player)
	for i := range fleet {
		if !fleet[i].Afloat {
			continue
		}
		command, err := ParseCommand(lines[len(orders)])
		if err != nil {
			return nil, err
		}
		orders = append(orders, ShipOrder{uint8(i), command.Order(&fleet[i])})
	}
	return orders, nil
}
