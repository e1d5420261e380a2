package caribbean

import (
	"math"
	"strconv"

	"github.com/broadside/broadside/env/hex"
)

// The network's actions. The first six are the plain orders, except that a turn
// is toward or away from the side that the nearest enemy is on.
const (
	shootEnemy  = int(Fire) // the first of len(shots)
	shootBarrel = shootEnemy + len(shots) + iota - 1
	shootMine
	shootSelf
	shootAlly
	actionCount
)

// Sinking a ship only pays when it is this poor.
const sacrificeRum = 55

// guess is a way that a target may sail while a ball flies: one change now and
// then straight on, ending some steps off that course.
type guess struct{ speed, turn, side, steps int8 }

// shots lists the enemy, by nearness, and a guess for each of its speeds.
var shots = [...]struct {
	enemy   int
	guesses [3]guess
}{
	{0, [3]guess{}},
	{0, [3]guess{{steps: 1}, {steps: 1}, {steps: 1}}},
	{0, [3]guess{{steps: 2}, {steps: -1}, {steps: -1}}},
	{0, [3]guess{{steps: 3}, {speed: 1}, {steps: -2}}},
	{0, [3]guess{{speed: 1}, {speed: -1}, {speed: -1}}},
	{0, [3]guess{{side: 1, steps: 1}, {turn: 1}, {turn: 1}}},
	{0, [3]guess{{side: -1, steps: 1}, {turn: -1}, {turn: -1}}},
	{0, [3]guess{{side: 1, steps: 2}, {side: 2, steps: 1}, {side: 2, steps: 2}}},
	{0, [3]guess{{side: -1, steps: 2}, {side: -2, steps: 1}, {side: -2, steps: 2}}},
	{1, [3]guess{}},
	{1, [3]guess{{steps: 1}, {steps: 1}, {steps: -1}}},
	{1, [3]guess{{steps: 2}, {steps: -1}, {speed: -1}}},
	{2, [3]guess{}},
}

func actionNames() []string {
	names := []string{"wait", "faster", "slower", "turn-toward", "turn-away", "mine"}
	var counts [FleetSize]int
	for _, shot := range shots {
		names = append(names, "fire-enemy"+strconv.Itoa(shot.enemy+1)+"-"+string(rune('a'+counts[shot.enemy])))
		counts[shot.enemy]++
	}
	return append(names, "fire-barrel", "fire-mine", "fire-self", "fire-ally")
}

// The masks of the shots at each enemy.
var enemyShots = [FleetSize]uint64{0x1ff << shootEnemy, 7 << (shootEnemy + 9), 1 << (shootEnemy + 12)}

// plainOrders has a bit for each order other than Fire that would not do the same as waiting.
func (s *State) plainOrders(slot int) uint64 {
	speed := s.Ships[slot].Speed
	return uint64(1<<Wait | 1<<Port | 1<<Starboard | b2i(speed < s.TopSpeed())<<Faster |
		b2i(speed > 0)<<Slower | b2i(s.CanMine(slot))<<Mine)
}

// legal leaves out actions that would do the same as waiting, and shots with nothing to aim at.
// The shots at other things than enemies are the feature set's to offer.
func (s *State) legal(l *lookout, slot int, offered uint64) uint64 {
	ship := l.ship
	mask := s.plainOrders(slot)
	if !s.CanFire(slot) {
		return mask
	}
	for rank, enemy := range l.enemies[:l.count] {
		if hex.Distance(ship.Bow(), enemy.Coast(3)) <= CannonRange+1 {
			mask |= enemyShots[rank]
		}
	}
	return mask | offered&^uint64(b2i(mask&enemyShots[0] == 0)<<shootMine)
}

func (s *State) poorestAlly(slot int) (poorest *Ship) {
	fleet := s.Fleet(slot / FleetSize)
	for i := range fleet {
		if ally := &fleet[i]; ally.Afloat && i != slot%FleetSize && (poorest == nil || ally.Rum < poorest.Rum) {
			poorest = ally
		}
	}
	return poorest
}

// OrderFor returns the order that one of the network's actions stands for.
// An action with nothing to aim at, or one that does not exist, is Wait.
func (s *State) OrderFor(slot, action int) Order {
	if action >= 0 && action < shootEnemy && action != int(Port) && action != int(Starboard) {
		return Order{Action: Action(action)}
	}
	var l lookout
	l.look(s, slot)
	target := hex.None
	switch {
	case action < 0 || l.count == 0:
	case action < shootEnemy:
		return Order{Action: Port + Action((action-int(Port))^l.mirrored)}
	case action < shootBarrel:
		if shot := &shots[action-shootEnemy]; shot.enemy < l.count {
			enemy := l.enemies[shot.enemy]
			target = l.aim(enemy, shot.guesses[enemy.Speed])
		}
	case action == shootBarrel && s.barrelCount > 0:
		target = s.nearestBarrel(l.enemies[0].Coast(1)).Cell
	case action == shootMine:
		target = s.mineBy(&l)
	case action == shootSelf:
		target = l.aim(l.ship, guess{})
	case action == shootAlly && s.poorestAlly(slot) != nil:
		target = l.aim(s.poorestAlly(slot), guess{})
	}
	if target == hex.None {
		return Order{}
	}
	return Order{Fire, target}
}

// Gap implements env.Approximate. A shot stands for another by the square of
// their distance, and waiting stands for whatever no action comes nearer to.
func (o ShipOrder) Gap(wanted ShipOrder) float64 {
	switch {
	case o.Ship != wanted.Ship:
	case o.Action == Wait:
		return boardCells * boardCells
	case o.Action == Fire && wanted.Action == Fire:
		x, y := o.Target.XY()
		atX, atY := wanted.Target.XY()
		return float64((atX-x)*(atX-x) + (atY-y)*(atY-y))
	}
	return math.Inf(1)
}

// aim returns the cell where a ball meets a target that sails as guessed, or the nearest to it in range.
func (l *lookout) aim(target *Ship, g guess) hex.Cell {
	ship := *target
	ship.Speed += g.speed
	ship.Centre, ship.Heading = ship.Coast(1), l.turn(ship.Heading, int(g.turn))
	off := l.turn(ship.Heading, int(g.side)).Step()
	best, bestMiss := hex.None, 1<<8
	for flight := 1; flight <= FlightTurns(CannonRange) && bestMiss > 0; flight++ {
		c := ship.Coast(flight)
		if shifted := c + hex.Cell(g.steps)*off; shifted.OnBoard() {
			c = shifted
		}
		d := hex.Distance(l.ship.Bow(), c)
		// A ball that lands early is better than a late one: the bow may be there.
		miss := atLeast(2*(flight-FlightTurns(d)), 3*(FlightTurns(d)-flight))
		if d <= CannonRange && miss < bestMiss {
			best, bestMiss = c, miss
		}
	}
	return best
}

// mineBy returns the mine nearest the point where a shot would meet the nearest enemy.
func (s *State) mineBy(l *lookout) hex.Cell {
	var buffer [within3]hex.Cell
	enemy := l.enemies[0]
	lead := enemy.Coast(1 + FlightTurns(hex.Distance(l.ship.Bow(), enemy.Coast(2))))
	best, nearest := hex.None, 1<<8
	for _, mine := range s.Mines.AppendNear(buffer[:0], enemy.Coast(2), 3) {
		if d := hex.Distance(lead, mine); d < nearest && l.ship.InRange(mine) {
			best, nearest = mine, d
		}
	}
	return best
}
