package caribbean

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// The planes, in the order of board.
const (
	planeBarrel = iota
	planeMine
	planeOwnStern
	planeEnemyStern
	planeOwnBow
	planeEnemyBow
	planeEnemyShip
	planeHeading
	planeSpeed
	planeRum
	planeCannonReady
	planeMineWait
	planeTurnsLeft
	planeOwnShip                            // one for each ship, because each takes its own action
	planeBall    = planeOwnShip + FleetSize // one for each turn of flight left

	boardCells = hex.Width * hex.Height
	// This many balls on one cell sink any ship there, so more make no difference.
	fatalBalls = MaxRum / EndDamage
)

// board describes the planes. The full action set is the six plain orders and then FIRE at each cell, row by row.
func board() *env.Board {
	const own, enemy = 0x1f6fd0, 0xd03a2f
	planes := []env.Plane{
		{Name: "barrel", Colour: 0xe0a030, Scale: WreckRum}, {Name: "mine", Colour: 0x202428},
		{Name: "own-stern", Colour: own, Label: "own-ship"}, {Name: "enemy-stern", Colour: enemy, Label: "enemy-ship"},
		{Name: "own-bow", Colour: 0x0b3c7a}, {Name: "enemy-bow", Colour: 0x7a160f}, {Name: "enemy-ship", Colour: enemy},
		{Name: "heading"}, {Name: "speed"}, {Name: "rum", Scale: MaxRum},
		{Name: "cannon-ready"}, {Name: "mine-wait"}, {Name: "turns-left"},
	}
	for ship := 1; ship <= FleetSize; ship++ {
		planes = append(planes, env.Plane{Name: fmt.Sprint("own-ship-", ship), Colour: own, Label: "own-ship"})
	}
	for turns := 1; turns <= FlightTurns(CannonRange); turns++ {
		planes = append(planes,
			env.Plane{Name: fmt.Sprint("ball-", turns), Colour: 0x8a2be2, Label: "ball lands", Outline: true})
	}
	full := env.FeatureSet{Units: FleetSize, ObservesEnd: true}
	for _, word := range actionWords[:Fire] {
		full.Actions = append(full.Actions, strings.ToLower(word))
	}
	for i := 0; i < boardCells; i++ {
		full.Actions = append(full.Actions, fmt.Sprintf("fire-%d-%d", i%hex.Width, i/hex.Width))
	}
	return &env.Board{
		Width: hex.Width, Height: hex.Height, Hexagonal: true, Planes: planes, AppendMarks: appendMarks,
		FullActions: env.Encode[Match, ShipOrder, fullActions](full), Reflect: reflectSeat, Follow: followImage,
	}
}

func boardIndex(c hex.Cell) int {
	x, y := c.XY()
	return y*hex.Width + x
}

func appendMark(dst []env.Mark, plane int, c hex.Cell, value, limit int) []env.Mark {
	if value <= 0 || !c.OnBoard() {
		return dst
	}
	return append(dst, env.Mark{
		Index: uint32(plane*boardCells + boardIndex(c)), Value: float32(atMost(value, limit)) / float32(limit),
	})
}

// appendMarks appends the planes. A ship's figures are at its centre.
func appendMarks(dst []env.Mark, seat env.Seat) []env.Mark {
	state := View(seat)
	for _, b := range state.Barrels() {
		dst = appendMark(dst, planeBarrel, b.Cell, int(b.Rum), WreckRum)
	}
	var mines [maxMines]hex.Cell
	for _, mine := range state.Mines.AppendAll(mines[:0]) {
		dst = appendMark(dst, planeMine, mine, 1, 1)
	}
	for slot := range state.Ships {
		if state.Ships[slot].Afloat {
			dst = state.appendShipMarks(dst, slot)
		}
	}
	balls := state.Balls()
	for i, b := range balls {
		count, last := 0, 0
		for j, other := range balls {
			if other.Cell == b.Cell && other.Turns == b.Turns {
				count, last = count+1, j
			}
		}
		if i == last && b.Turns > 0 {
			dst = appendMark(dst, planeBall+int(b.Turns)-1, b.Cell, count, fatalBalls)
		}
	}
	return dst
}

func (s *State) appendShipMarks(dst []env.Mark, slot int) []env.Mark {
	ship, side := &s.Ships[slot], slot/FleetSize
	dst = appendMark(dst, [2]int{planeOwnShip + slot, planeEnemyShip}[side], ship.Centre, 1, 1)
	dst = appendMark(dst, planeOwnBow+side, ship.Bow(), 1, 1)
	dst = appendMark(dst, planeOwnStern+side, ship.Stern(), 1, 1)
	dst = appendMark(dst, planeHeading, ship.Centre, int(ship.Heading)+1, 6)
	dst = appendMark(dst, planeSpeed, ship.Centre, int(ship.Speed), 2)
	dst = appendMark(dst, planeRum, ship.Centre, int(ship.Rum), MaxRum)
	dst = appendMark(dst, planeCannonReady, ship.Centre, b2i(s.CanFire(slot)), 1)
	dst = appendMark(dst, planeMineWait, ship.Centre, int(ship.MineCooldown)-1, mineCooldown-1)
	return appendMark(dst, planeTurnsLeft, ship.Centre, MaxTurns-int(s.Turn), MaxTurns)
}

// fullActions is the encoder of the full action set. PORT and STARBOARD mean what they do in the protocol.
type fullActions struct{}

func (fullActions) Next(m *Match, plan *env.Plan[ShipOrder]) (int, bool) { return m.nextShip(plan) }

// Observe leaves out the orders that would do the same as waiting.
func (fullActions) Observe(m *Match, plan *env.Plan[ShipOrder], obs *env.Observation) {
	slot := slotOf(plan)
	obs.AllowBits(0, m.plainOrders(slot))
	if !m.CanFire(slot) {
		return
	}
	bowX, bowY := m.Ships[slot].Bow().XY()
	for y := atLeast(bowY-CannonRange, 0); y <= atMost(bowY+CannonRange, hex.Height-1); y++ {
		// The cells in range are one run in each row, a cell shorter for each row away.
		below := y - bowY
		left := bowX - bowY>>1 + y>>1 - CannonRange + atLeast(-below, 0)
		right := left + 2*CannonRange - atLeast(below, -below)
		for x := atLeast(left, 0); x <= atMost(right, hex.Width-1); x++ {
			obs.Allow(int(Fire) + y*hex.Width + x)
		}
	}
}

func (fullActions) Choose(_ *Match, plan *env.Plan[ShipOrder], action int) {
	order := Order{Action: Action(action)}
	if cell := action - int(Fire); cell >= 0 {
		order = Order{Fire, hex.At(cell%hex.Width, cell/hex.Width)}
	}
	plan.Add(ShipOrder{uint8(plan.Key), order})
}
