package caribbeanview

import (
	"fmt"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// blast is a mine going off, or a ball landing.
type blast struct {
	At    xy     `json:"at"`
	Kind  string `json:"kind"`            // mine, hit or splash
	Hurt  bool   `json:"hurt,omitempty"`  // a mine that cost some ship rum
	Fresh bool   `json:"fresh,omitempty"` // a mine that was laid in the same turn
}

// trace says where a turn's rum went. The rules keep no such account, for the
// sake of speed, so it is worked out from the positions before and after.
type trace struct {
	blasts     []blast
	events     []drawing.Event
	gain, loss [caribbean.Slots]int

	position *drawing.Position
	state    *caribbean.State // as the turn goes on
	barrels  map[hex.Cell]int
	laidBy   map[hex.Cell]int
}

// retrace follows the turn that led to a position, in the order of the rules.
func retrace(p *drawing.Position) *trace {
	t := &trace{blasts: []blast{}, position: p, barrels: map[hex.Cell]int{}, laidBy: map[hex.Cell]int{}}
	after := stateOf(p)
	if p.Before == nil {
		return t
	}
	t.state = stateOf(p.Before)
	if t.state.Turn == after.Turn { // a forfeit: the turn was not played
		return t
	}
	for _, b := range t.state.Barrels() {
		t.barrels[b.Cell] = int(b.Rum)
	}
	t.eachShip(func(slot int, ship *caribbean.Ship) {
		ship.Rum = max(ship.Rum-1, 0)
		if after.Ships[slot].MineCooldown > ship.MineCooldown {
			t.state.Mines.Add(ship.Wake())
			t.laidBy[ship.Wake()] = slot
		}
	})
	for range t.state.TopSpeed() {
		t.eachShip(func(slot int, ship *caribbean.Ship) {
			if next := ship.Bow(); ship.Centre != after.Ships[slot].Centre && next.OnBoard() {
				ship.Centre = next
			}
		})
		t.touch()
	}
	t.eachShip(func(slot int, ship *caribbean.Ship) { ship.Heading = after.Ships[slot].Heading })
	t.touch()
	for _, b := range after.Balls() {
		if b.Turns == 0 {
			t.land(b)
		}
	}
	t.eachShip(func(slot int, _ *caribbean.Ship) { t.settle(slot, &after.Ships[slot]) })
	t.events = append(t.events, drawing.Event{Player: drawing.Everyone, Text: "Every ship loses 1 to thirst."})
	return t
}

func (t *trace) eachShip(do func(slot int, ship *caribbean.Ship)) {
	for slot := range t.state.Ships {
		if ship := &t.state.Ships[slot]; ship.Afloat {
			do(slot, ship)
		}
	}
}

func (t *trace) name(slot int) string { return fmt.Sprint("ship ", shipID(t.position, slot)) }

func (t *trace) say(slot int, format string, args ...any) {
	text := fmt.Sprint("Ship ", shipID(t.position, slot), " ") + fmt.Sprintf(format, args...) + "."
	t.events = append(t.events, drawing.Event{Player: slot / caribbean.FleetSize, Text: text})
}

// add changes a ship's rum as far as its hold allows, and reports whether that was at all.
func (t *trace) add(slot, rum int, cause string) bool {
	ship := &t.state.Ships[slot]
	change := min(max(int(ship.Rum)+rum, 0), caribbean.MaxRum) - int(ship.Rum)
	ship.Rum += int8(change)
	if rum > 0 {
		t.gain[slot] += change
		t.say(slot, "gains %d from %s", change, cause)
	} else if change < 0 {
		t.loss[slot] -= change
		t.say(slot, "loses %d to %s", -change, cause)
	}
	return change != 0
}

// touch lets the ships drink, and then sets off the mines under them.
func (t *trace) touch() {
	eachEnd := func(do func(slot int, c hex.Cell)) {
		t.eachShip(func(slot int, ship *caribbean.Ship) {
			do(slot, ship.Bow())
			do(slot, ship.Stern())
		})
	}
	eachEnd(func(slot int, c hex.Cell) {
		if rum, ok := t.barrels[c]; ok {
			delete(t.barrels, c)
			t.add(slot, rum, fmt.Sprint("the barrel at ", place(c)))
		}
	})
	eachEnd(func(slot int, c hex.Cell) {
		if t.state.Mines.Has(c) {
			t.explode(c, t.name(slot))
		}
	})
}

func (t *trace) explode(c hex.Cell, trigger string) {
	hurt := false
	t.state.Mines.Remove(c)
	mine := fmt.Sprint("the mine at ", place(c))
	layer, fresh := t.laidBy[c]
	if fresh {
		mine += ", just laid by " + t.name(layer)
	}
	t.eachShip(func(slot int, ship *caribbean.Ship) {
		if ship.Covers(c) {
			hurt = t.add(slot, -caribbean.MineDamage, mine) || hurt
		} else if ship.Beside(c) {
			hurt = t.add(slot, -caribbean.BlastDamage, "the blast of "+mine+", set off by "+trigger) || hurt
		}
	})
	t.blasts = append(t.blasts, blast{At: place(c), Kind: "mine", Hurt: hurt, Fresh: fresh})
}

func (t *trace) land(b caribbean.Ball) {
	shot, kind := t.name(int(b.Slot))+"'s cannonball", "hit"
	_, isBarrel := t.barrels[b.Cell]
	switch hit := t.state.ShipAt(b.Cell); {
	case hit >= 0:
		damage, part := caribbean.EndDamage, "stern"
		if ship := &t.state.Ships[hit]; ship.Centre == b.Cell {
			damage, part = caribbean.CentreDamage, "centre"
		} else if ship.Bow() == b.Cell {
			part = "bow"
		}
		t.add(hit, -damage, fmt.Sprintf("%s, on its %s at %v", shot, part, place(b.Cell)))
	case t.state.Mines.Has(b.Cell):
		t.explode(b.Cell, shot)
		return
	case isBarrel:
		delete(t.barrels, b.Cell)
		t.say(int(b.Slot), "destroys the barrel at %v", place(b.Cell))
	default:
		kind = "splash"
	}
	t.blasts = append(t.blasts, blast{At: place(b.Cell), Kind: kind})
}

// settle ends a ship's turn. With only one bot's input, some of its rum may still be unaccounted for.
func (t *trace) settle(slot int, after *caribbean.Ship) {
	if rest := int(after.Rum - t.state.Ships[slot].Rum); rest != 0 {
		t.add(slot, rest, "something that the input does not show")
	}
	if !after.Afloat && t.loss[slot] == 0 {
		t.say(slot, "drinks its last rum and sinks")
	} else if !after.Afloat {
		t.say(slot, "sinks")
	}
}
