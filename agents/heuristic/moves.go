package heuristic

import (
	"math"

	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/agents/lookahead"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// The search's moves are the actions, and then shots at the ship's own way.
// After the first turn there are only helm.Moves, and Wait fires when that is worth anything.
const (
	sacrifice = int(caribbean.Fire) + 1 + iota
	scuttleNear
	scuttleFar
	moveCount
)

// poor is the most rum that a ship is sunk with: a wreck's worth, and the thirst while the ball flies.
const poor = caribbean.WreckRum + 6

// patience is what each turn counts for, since later ones are less certain.
var patience = [helm.MaxDepth]float64{1, 0.85, 0.72, 0.6, 0.5, 0.4, 0.3, 0.2}

// node is a position that one ship's course leads to.
type node struct {
	state  caribbean.State
	course [helm.MaxDepth]caribbean.Order
	score  float64
	place  float64 // the ship's place when last afloat, so that sinking is no escape from a bad one
}

// opening is a first move, and what it is worth apart from where it leads.
type opening struct {
	order   caribbean.Order
	worth   float64
	allowed bool
}

func (a *agent) prepareOpenings(s *caribbean.State) {
	ship := &s.Ships[a.slot]
	a.opening = [moveCount]opening{}
	for _, move := range helm.Moves {
		a.opening[move] = opening{order: caribbean.Order{Action: move}, allowed: helm.Useful(ship, move, s.TopSpeed())}
	}
	if s.CanMine(a.slot) {
		worth := float64(a.w.Mine*a.gunner.MineValue(a.slot)) + a.minebomb(s)
		a.opening[caribbean.Mine] = opening{caribbean.Order{Action: caribbean.Mine}, worth, worth > 0.5}
	}
	if s.CanFire(a.slot) {
		if cell, value := a.gunner.Aim(a.slot); cell != hex.None {
			a.opening[caribbean.Fire] = opening{helm.Blank, float64(a.w.Fire*value) + a.volley(s), true}
		}
		a.prepareOwnShots(s)
	}
	if a.w.Exposure != 0 {
		exposure := a.gunner.Exposure(a.slot)
		for move := range a.opening {
			sailed := caribbean.Wait
			if move < len(helm.Moves) {
				sailed = helm.Moves[move]
			}
			a.opening[move].worth -= float64(a.w.Exposure * exposure[sailed])
		}
	}
	a.root.place = a.place(s, s, a.slot)
}

// prepareOwnShots allows the shots that sink a poor ship or shell a doomed one's wreck.
func (a *agent) prepareOwnShots(s *caribbean.State) {
	ship := &s.Ships[a.slot]
	allow := func(move int, cell hex.Cell) { a.opening[move] = opening{helm.Shot(cell), 0, ship.InRange(cell)} }
	if a.w.Feed != 0 && ship.Rum <= poor && a.errands[a.slot].count == 0 && helm.Heir(s, a.slot) != nil {
		allow(sacrifice, helm.Lead(ship, ship))
	}
	if a.w.Scuttle != 0 && ship.Rum <= caribbean.CentreDamage+2 && !a.track[2][a.slot].Afloat {
		allow(scuttleNear, ship.Coast(1))
		allow(scuttleFar, ship.Coast(2))
	}
}

// minebomb is the worth of a mine that an enemy is expected beside when next turn's shot at it lands.
func (a *agent) minebomb(s *caribbean.State) float64 {
	mine, gun := s.Ships[a.slot].Wake(), s.Ships[a.slot]
	gun.Centre = gun.Coast(1)
	ships := &a.track[1+helm.Landing(&gun, mine)]
	for i := caribbean.FleetSize; i < caribbean.Slots; i++ {
		if ships[i].Afloat && ships[i].Beside(mine) {
			return a.w.Minebomb
		}
	}
	return 0
}

// volley is the worth of a shot that is not aimed yet.
func (a *agent) volley(s *caribbean.State) float64 {
	ship := &s.Ships[a.slot]
	enemy := helm.Nearest(s.Fleet(1), ship.Bow())
	d := hex.Distance(ship.Bow(), enemy.Coast(1))
	if d > caribbean.CannonRange || !enemy.Afloat {
		return 0
	}
	worth := a.w.Volley
	if ship.Speed > 0 && helm.Bearing(ship, enemy.Centre) == 2 {
		worth += a.w.Retreat
	}
	return helm.Times(worth, caribbean.CannonRange+2-d) / 8
}

// later returns a move of a turn after the first.
func (a *agent) later(s *caribbean.State, move caribbean.Action) opening {
	ship := &s.Ships[a.slot]
	if move == caribbean.Wait && ship.Afloat && s.CanFire(a.slot) {
		if worth := a.volley(s); worth > 0 {
			return opening{helm.Blank, worth, true}
		}
	}
	return opening{
		caribbean.Order{Action: move}, 0, move == caribbean.Wait || ship.Afloat && helm.Useful(ship, move, s.TopSpeed()),
	}
}

// Try implements lookahead.Problem.
func (a *agent) Try(from *node, turn, move int, child *node) (lookahead.Rating, bool) {
	var chosen opening
	if turn == 0 {
		chosen = a.opening[move]
	} else if move < len(helm.Moves) {
		chosen = a.later(&from.state, helm.Moves[move])
	}
	if !chosen.allowed {
		return lookahead.Rating{}, false
	}
	*child = *from
	s, orders := &child.state, a.plans[turn]
	orders[a.slot], child.course[turn] = chosen.order, chosen.order
	helm.Play(s, &orders, a.slot)

	ship := &s.Ships[a.slot]
	if ship.Afloat {
		child.place = a.place(&from.state, s, a.slot)
	}
	gain := chosen.worth + child.place + a.fleet(&from.state, s)
	child.score += float64(patience[turn] * gain)

	key := uint64(ship.Centre) | uint64(ship.Heading)<<12 | uint64(ship.Speed)<<16 | uint64(ship.Rum)<<20 |
		uint64(ship.CannonCooldown>>1)<<28 | uint64(len(s.Barrels()))<<32 | uint64(child.course[0].Target)<<40
	return lookahead.Rating{Score: child.score + a.prospect(s), Key: key}, true
}

// prospect is the worth of a sacrifice that is on course but not yet made. Without it narrow beams would never find one.
func (a *agent) prospect(s *caribbean.State) float64 {
	ship := &s.Ships[a.slot]
	if ship.Rum > poor || !ship.Afloat {
		return 0
	}
	wreck := helm.OwnShot(s, a.slot)
	if wreck == hex.None {
		return 0
	}
	legacy := a.chart.Legacy(s, helm.Heir(s, a.slot), wreck, int(ship.Rum))
	return math.Max(helm.Times(a.w.Feed, legacy)-helm.Times(a.w.Rum, int(ship.Rum))-a.w.Afloat, 0) / 2
}
