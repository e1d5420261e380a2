package caribbean

import (
	"fmt"
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// A map has at most 11 mines, and each ship can lay one every five turns.
const maxMines = 11 + Slots*MaxTurns/mineCooldown

// Game is the referee. It implements env.Game.
type Game struct {
	state   State
	seats   [2]Seat
	forfeit bool

	// The rules never depend on ids or on the order of mines, but the protocol shows both.
	nextID    uint16
	ballIDs   [maxBalls]uint16
	barrelIDs [hex.Width * hex.Height]uint16
	mineCount int
	mines     [maxMines]listedMine
}

type listedMine struct {
	cell hex.Cell
	id   uint16
}

// State returns the true position, hidden mines included. It is not for agents.
func (g *Game) State() State { return g.state }

// Seat returns the player's *Seat.
func (g *Game) Seat(player int) env.Seat { return &g.seats[player] }

// Turn is the number of turns played.
func (g *Game) Turn() int { return int(g.state.Turn) }

// Done reports whether the game is over.
func (g *Game) Done() bool { return g.forfeit || g.state.Done() }

// Score is the player's total rum.
func (g *Game) Score(player int) int {
	total, _ := g.state.Rum(player)
	return total
}

// Result is 1 if the player has won, -1 if it has lost, and otherwise 0.
func (g *Game) Result(player int) int { return g.state.Result(player) }

// Measure writes the player's reward terms.
func (g *Game) Measure(player int, terms []float32) { g.state.measure(player, terms) }

// Clone returns an independent copy.
func (g *Game) Clone() env.Game {
	clone := *g
	clone.seats[0].imagined, clone.seats[1].imagined = nil, nil
	return &clone
}

// Forfeit takes all the player's rum and ends the game.
func (g *Game) Forfeit(player int) {
	g.forfeit = true
	fleet := g.state.Fleet(player)
	for i := range fleet {
		fleet[i].Rum, fleet[i].Afloat = 0, false
	}
}

// Lines is the number of the player's ships.
func (g *Game) Lines(player int) (n int) {
	for _, ship := range g.state.Fleet(player) {
		if ship.Afloat {
			n++
		}
	}
	return n
}

// Answer sets the player's orders from one line for each of its ships.
func (g *Game) Answer(player int, lines []string) error {
	if len(lines) != g.Lines(player) {
		return fmt.Errorf("got %d orders for %d ships", len(lines), g.Lines(player))
	}
	var orders [FleetSize]Order
	fleet := g.state.Fleet(player)
	for unit := range fleet {
		if !fleet[unit].Afloat {
			continue
		}
		command, err := ParseCommand(lines[0])
		if err != nil {
			return err
		}
		orders[unit], lines = command.Order(&fleet[unit]), lines[1:]
	}
	g.seats[player].Orders = orders
	return nil
}

// Step plays the orders on the two seats.
func (g *Game) Step() {
	if g.Done() {
		return
	}
	var orders Orders
	copy(orders[:], g.seats[0].Orders[:])
	copy(orders[FleetSize:], g.seats[1].Orders[:])
	balls := 0
	for i, b := range g.state.Balls() {
		if b.Turns > 0 {
			g.ballIDs[balls] = g.ballIDs[i]
			balls++
		}
	}
	before := g.state.Ships
	g.state.Step(&orders)
	g.nameNewEntities(&before, balls)
	g.inform()
}

// nameNewEntities hands out ids in the order in which the turn created things.
func (g *Game) nameNewEntities(before *[Slots]Ship, balls int) {
	for i, ship := range g.state.Ships {
		switch {
		case !before[i].Afloat:
		case ship.CannonCooldown == cannonCooldown:
			g.ballIDs[balls] = g.newID()
			balls++
		case ship.MineCooldown == mineCooldown:
			g.listMine(before[i].Wake(), g.newID())
		}
	}
	for i, ship := range g.state.Ships {
		if before[i].Afloat && !ship.Afloat && g.state.HasBarrel(ship.Centre) {
			g.barrelIDs[boardIndex(ship.Centre)] = g.newID()
		}
	}
	listed := g.mines[:g.mineCount]
	g.mineCount = 0
	for _, mine := range listed {
		if g.state.Mines.Has(mine.cell) {
			g.listMine(mine.cell, mine.id)
		}
	}
}

func (g *Game) newID() uint16 {
	g.nextID++
	return g.nextID - 1
}

func (g *Game) listMine(c hex.Cell, id uint16) {
	g.mines[g.mineCount] = listedMine{c, id}
	g.mineCount++
}

func boardIndex(c hex.Cell) int {
	x, y := c.XY()
	return y*hex.Width + x
}

// ShipID is the protocol's id for the ship in a slot of the true position.
func ShipID(slot int) int { return slot%FleetSize*2 + slot/FleetSize }

// inform tells each seat what its text input says, without the cost of text.
func (g *Game) inform() {
	for player := range g.seats {
		view := g.state
		for i := range view.Ships {
			view.Ships[i] = Ship{}
			if ship := g.state.Ships[(i+player*FleetSize)%Slots]; ship.Afloat {
				ship.CannonCooldown, ship.MineCooldown = 0, 0
				view.Ships[i] = ship
			}
		}
		for i, b := range view.Balls() {
			view.balls[i].Slot = (b.Slot + int8(player*FleetSize)) % Slots
		}
		sight := view.sight(0)
		for row := range sight {
			view.Mines[row] &= sight[row]
		}
		g.seats[player].see(&view, &sight)
	}
}

// AppendInput appends what the player reads this turn.
func (g *Game) AppendInput(dst []byte, player int) []byte {
	s := &g.state
	sight := s.sight(player)
	count := g.Lines(0) + g.Lines(1) + len(s.Balls()) + len(s.Barrels())
	for _, mine := range g.mines[:g.mineCount] {
		if sight.Has(mine.cell) {
			count++
		}
	}
	dst = append(strconv.AppendInt(dst, int64(g.Lines(player)), 10), '\n')
	dst = append(strconv.AppendInt(dst, int64(count), 10), '\n')
	for i := range s.Ships {
		slot := (i + player*FleetSize) % Slots
		if ship := &s.Ships[slot]; ship.Afloat {
			dst = appendEntity(dst, ShipID(slot), "SHIP",
				ship.Centre, int(ship.Heading), int(ship.Speed), int(ship.Rum), 1-i/FleetSize)
		}
	}
	for _, mine := range g.mines[:g.mineCount] {
		if sight.Has(mine.cell) {
			dst = appendEntity(dst, int(mine.id), "MINE", mine.cell, 0, 0, 0, 0)
		}
	}
	for i, b := range s.Balls() {
		dst = appendEntity(dst, int(g.ballIDs[i]), "CANNONBALL", b.Cell, ShipID(int(b.Slot)), int(b.Turns), 0, 0)
	}
	for _, b := range s.Barrels() {
		dst = appendEntity(dst, int(g.barrelIDs[boardIndex(b.Cell)]), "BARREL", b.Cell, int(b.Rum), 0, 0, 0)
	}
	return dst
}

func appendEntity(dst []byte, id int, kind string, at hex.Cell, a, b, c, d int) []byte {
	dst = append(append(strconv.AppendInt(dst, int64(id), 10), ' '), kind...)
	x, y := at.XY()
	for _, n := range [...]int{x, y, a, b, c, d} {
		dst = strconv.AppendInt(append(dst, ' '), int64(n), 10)
	}
	return append(dst, '\n')
}
