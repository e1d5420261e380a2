package caribbean

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// The planes, in the order of Layout.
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

// Layout describes the planes and the full action set, which is the six plain
// orders and then FIRE at each cell, row by row.
func (s *Seat) Layout() env.Layout {
	layout := env.Layout{Width: hex.Width, Height: hex.Height, Hexagonal: true, Planes: []env.Plane{
		{Name: "barrel", Colour: 0xe0a030}, {Name: "mine", Colour: 0x202428},
		{Name: "own-stern", Colour: 0x1f6fd0}, {Name: "enemy-stern", Colour: 0xd03a2f},
		{Name: "own-bow", Colour: 0x0b3c7a}, {Name: "enemy-bow", Colour: 0x7a160f},
		{Name: "enemy-ship", Colour: 0xd03a2f},
		{Name: "heading"}, {Name: "speed"}, {Name: "rum"}, {Name: "cannon-ready"}, {Name: "mine-wait"}, {Name: "turns-left"},
	}}
	for unit := 1; unit <= FleetSize; unit++ {
		layout.Planes = append(layout.Planes, env.Plane{Name: fmt.Sprint("own-ship-", unit), Colour: 0x1f6fd0})
	}
	for turns := 1; turns <= FlightTurns(CannonRange); turns++ {
		layout.Planes = append(layout.Planes, env.Plane{Name: fmt.Sprint("ball-", turns), Colour: 0x8a2be2})
	}
	for _, word := range actionWords[:Fire] {
		layout.Actions = append(layout.Actions, strings.ToLower(word))
	}
	for i := 0; i < boardCells; i++ {
		layout.Actions = append(layout.Actions, fmt.Sprintf("fire-%d-%d", i%hex.Width, i/hex.Width))
	}
	return layout
}

func appendMark(dst []env.Mark, plane int, c hex.Cell, value, limit int) []env.Mark {
	if value <= 0 || !c.OnBoard() {
		return dst
	}
	return append(dst, env.Mark{
		Index: uint32(plane*boardCells + boardIndex(c)), Value: float32(atMost(value, limit)) / float32(limit),
	})
}

// AppendMarks appends the planes. A ship's figures are at its centre.
func (s *Seat) AppendMarks(dst []env.Mark) []env.Mark {
	state := &s.State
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

// LegalFull leaves out the orders that would do the same as waiting.
func (s *Seat) LegalFull(unit int, legal []uint64) {
	state, ship := &s.State, &s.State.Ships[unit]
	legal[0] |= uint64(1<<Wait | 1<<Port | 1<<Starboard | b2i(ship.Speed < state.TopSpeed())<<Faster |
		b2i(ship.Speed > 0)<<Slower | b2i(state.CanMine(unit))<<Mine)
	if !state.CanFire(unit) {
		return
	}
	bowX, bowY := ship.Bow().XY()
	for y := atLeast(bowY-CannonRange, 0); y <= atMost(bowY+CannonRange, hex.Height-1); y++ {
		// The cells in range are one run in each row, a cell shorter for each row away.
		below := y - bowY
		left := bowX - bowY>>1 + y>>1 - CannonRange + atLeast(-below, 0)
		right := left + 2*CannonRange - atLeast(below, -below)
		first := int(Fire) + y*hex.Width + atLeast(left, 0)
		run := uint64(1)<<uint(atLeast(atMost(right, hex.Width-1)-atLeast(left, 0)+1, 0)) - 1
		legal[first/64] |= run << uint(first%64)
		if spill := run >> uint(64-first%64); spill != 0 {
			legal[first/64+1] |= spill
		}
	}
}

// ChooseFull gives a ship an order. PORT and STARBOARD mean what they do in the protocol.
func (s *Seat) ChooseFull(unit, action int) {
	if cell := action - int(Fire); cell >= 0 {
		s.Orders[unit] = Order{Fire, hex.At(cell%hex.Width, cell/hex.Width)}
	} else {
		s.Orders[unit] = Order{Action: Action(action)}
	}
}

// AppendPicture draws the board, with the player's ships as A to C and the
// enemy's as X to Z, and then lists the ships.
func (s *Seat) AppendPicture(dst []byte) []byte {
	const letters, bows = "ABCXYZ", `>/\</\`
	state := &s.State
	var picture [hex.Cells]byte
	for _, b := range state.Barrels() {
		picture[b.Cell.Index()] = '$'
	}
	for _, mine := range state.Mines.AppendAll(nil) {
		picture[mine.Index()] = '*'
	}
	for _, b := range state.Balls() {
		if b.Turns > 0 {
			picture[b.Cell.Index()] = '0' + byte(b.Turns)
		}
	}
	list := fmt.Sprintf("turn %d   $ barrel   * mine   1-4 turns until a ball lands\n", state.Turn)
	for slot, ship := range state.Ships {
		if ship.Afloat {
			picture[ship.Stern().Index()] = letters[slot] + 'a' - 'A'
			picture[ship.Centre.Index()] = letters[slot]
			picture[ship.Bow().Index()] = bows[ship.Heading]
			x, y := ship.Centre.XY()
			list += fmt.Sprintf("%c at %d %d, heading %d, speed %d, rum %d\n",
				letters[slot], x, y, ship.Heading, ship.Speed, ship.Rum)
		}
	}
	for y := 0; y < hex.Height; y++ {
		for x := 0; x < hex.Width; x++ {
			if x > 0 || y%2 == 1 {
				dst = append(dst, ' ')
			}
			c := picture[hex.At(x, y).Index()]
			if c == 0 {
				c = '.'
			}
			dst = append(dst, c)
		}
		dst = append(dst, '\n')
	}
	return append(dst, list...)
}
