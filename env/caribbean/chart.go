package caribbean

import (
	"sync"

	"github.com/broadside/broadside/env/hex"
)

// A move is an order that steers: Wait to Starboard. A course is two moves
// running, and a set of courses has bit 5*first+second for each.
const (
	moves    = 5
	oneMove  = 1<<moves - 1 // the courses that start with Wait
	farPlace = within4      // stands for every place that no course comes to
)

// crossing says which of a ship's courses come to one cell.
type crossing struct {
	entered, touched uint32    // in the first turn, and in either
	covered, centred [2]uint32 // at the end of each turn
}

// fan is where a ship can sail in two turns, by place from where it would coast in one.
type fan struct {
	all uint32 // those that differ
	at  [farPlace + 1]crossing
}

// chart has what can be worked out once about how ships sail.
type chart struct {
	top  int8
	fans [hex.Cells][6][3]*fan // by centre, heading and speed
	// A voyage is the fewest turns in which a ship touches an offset in open water,
	// times 32, plus a bit for each move that starts such a trip.
	voyages [6][3][hex.Offsets]uint16
}

var (
	charts  [2]chart // for top speeds 1 and 2
	charted sync.Once
)

// chartFor plots both charts at its first call. A seat may learn the top speed
// on any turn, and only the first has time to spare.
func chartFor(top int8) *chart {
	charted.Do(func() {
		for i := range charts {
			c := &charts[i]
			c.top = int8(i + 1)
			c.plotFans()
			c.plotVoyages()
		}
	})
	return &charts[top-1]
}

// eachMove sails a lone ship for a turn by each move that differs, and lists the cells that it comes onto.
func (c *chart) eachMove(from Ship, visit func(move int, to Ship, onto [4]hex.Cell)) {
	for move, change := range [moves][2]int{Faster: {1, 0}, Slower: {-1, 0}, Port: {0, 1}, Starboard: {0, -1}} {
		ship, onto := from, [4]hex.Cell{}
		ship.Speed += int8(change[0])
		if ship.Speed < 0 || ship.Speed > c.top {
			continue
		}
		for i := int8(0); i < ship.Speed; i++ {
			if ship.Bow().OnBoard() {
				ship.Centre = ship.Bow()
				onto[i] = ship.Bow()
			} else {
				ship.Speed = 0
			}
		}
		ship.Heading = ship.Heading.Turn(change[1])
		if change[1] != 0 {
			onto[2], onto[3] = ship.Bow(), ship.Stern()
		}
		visit(move, ship, onto)
	}
}

func (c *fan) cross(ship *Ship, cell hex.Cell) *crossing {
	return &c.at[atMost(frames[0][ship.Heading].place(cell-ship.Coast(1)), farPlace)]
}

func (c *chart) plotFans() {
	shared := map[fan]*fan{} // ships away from the edges have the same
	for i := 0; i < hex.Cells*18; i++ {
		ship := Ship{Centre: hex.Cell(i / 18), Heading: hex.Heading(i % 6), Speed: int8(i / 6 % 3)}
		if !ship.Centre.OnBoard() {
			continue
		}
		var plot fan
		c.eachMove(ship, func(first int, middle Ship, onto [4]hex.Cell) {
			c.eachMove(middle, func(second int, end Ship, later [4]hex.Cell) {
				bit := uint32(1) << (first*moves + second)
				plot.all |= bit
				for i, cell := range onto {
					plot.cross(&ship, cell).entered |= bit
					plot.cross(&ship, cell).touched |= bit
					plot.cross(&ship, later[i]).touched |= bit
				}
				if end.Speed == 2 && end.Bow().OnBoard() { // too fast to stop short of the next cell
					plot.cross(&ship, end.Bow()+end.Heading.Step()).touched |= bit
				}
				for turn, at := range [2]Ship{middle, end} {
					plot.cross(&ship, at.Centre).centred[turn] |= bit
					for _, cell := range [3]hex.Cell{at.Bow(), at.Centre, at.Stern()} {
						plot.cross(&ship, cell).covered[turn] |= bit
					}
				}
			})
		})
		plot.at[farPlace] = (crossing{})
		if shared[plot] == nil {
			kept := plot
			shared[plot] = &kept
		}
		c.fans[ship.Centre][ship.Heading][ship.Speed] = shared[plot]
	}
}

// plotVoyages finds the offsets that take one turn, then those that take two, and so on.
func (c *chart) plotVoyages() {
	middle := hex.At(hex.Width/2, hex.Height/2)
	for turns := uint16(1); turns < never; turns++ {
		for i := 0; i < 18; i++ {
			table := &c.voyages[i%6][i/6]
			from := Ship{Centre: middle, Heading: hex.Heading(i % 6), Speed: int8(i / 6)}
			c.eachMove(from, func(move int, to Ship, onto [4]hex.Cell) {
				reach := func(offset hex.Cell) {
					if v := &table[offset.OffsetIndex()]; *v == 0 || *v>>moves == turns {
						*v |= turns<<moves | 1<<move
					}
				}
				for _, cell := range onto {
					if turns == 1 && cell != hex.None {
						reach(cell - middle)
					}
				}
				for offset, v := range &c.voyages[to.Heading][to.Speed] {
					if turns > 1 && v>>moves == turns-1 {
						reach(hex.Cell(offset) + to.Centre - middle)
					}
				}
			})
		}
	}
}

// never is more turns than any trip across the board takes.
const never = 40

func (c *chart) voyage(ship *Ship, to hex.Cell) (turns, starts int) {
	v := int(c.voyages[ship.Heading][ship.Speed][(to - ship.Centre).OffsetIndex()])
	return v >> moves, v & oneMove
}
