package gunner

import (
	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// Weights says what makes a target worth a ball. Each is per unit of rum.
type Weights struct {
	Corner float64 // what the enemy loses however it dodges
	Retro  float64 // the damage where the plans put the enemy when the ball lands
	Blast  float64 // scales both for a ball on a mine beside the enemy
	Deny   float64 // a barrel that the enemy would reach first
	Spread bool    // each shot allows for the fleet's earlier ones
}

// Gunner aims player 0's cannons.
type Gunner struct {
	weights  Weights
	surveyor surveyor
	state    caribbean.State
	track    helm.Track
	fans     [caribbean.Slots]fan
	covered  [caribbean.Slots]bool // a shot of this turn is on the ship's planned course

	// Targets are numbered as they come up, so that nothing as large as the board needs clearing.
	number  [hex.Cells]uint16
	targets []target
}

type target struct {
	cell  hex.Cell
	taken ByMove // the weight that a ball here takes from the fan in hand
	value float64
}

// New returns a gunner that follows ships' courses for depth turns, from 0 to 5.
func New(weights Weights, depth int) *Gunner {
	const inRange = 1 + 3*caribbean.CannonRange*(caribbean.CannonRange+1)
	g := &Gunner{weights: weights, surveyor: surveyor{depth: depth}, targets: make([]target, 1, 1+inRange)}
	size := 0
	for i := 0; i < depth; i++ {
		size = len(helm.Moves) * (size + 1)
	}
	for i := range g.fans {
		g.fans[i].legs = make([]leg, 0, size)
	}
	return g
}

// Survey takes in a position and where its ships are expected to go.
func (g *Gunner) Survey(s *caribbean.State, plans *helm.Plans) {
	g.state, g.covered = *s, [caribbean.Slots]bool{}
	g.track.Follow(s, plans)
	g.surveyEnemy()
}

func (g *Gunner) surveyEnemy() {
	for slot := caribbean.FleetSize; slot < caribbean.Slots; slot++ {
		g.surveyor.survey(&g.fans[slot], &g.state, &g.track, slot)
	}
}

// Predict writes an enemy's likeliest course into the plans.
func (g *Gunner) Predict(slot int, plans *helm.Plans) {
	f := &g.fans[slot]
	for from, to := 0, len(f.legs); from < to; {
		i := f.likeliest(from, to)
		plans[f.legs[i].turn-1][slot] = caribbean.Order{Action: f.legs[i].move}
		from, to = i+1, int(f.legs[i].end)
	}
}

// at returns the target for a cell in range.
func (g *Gunner) at(cell hex.Cell) *target {
	n := &g.number[cell.Index()]
	if int(*n) >= len(g.targets) || g.targets[*n].cell != cell {
		*n = uint16(len(g.targets))
		g.targets = append(g.targets, target{cell: cell})
	}
	return &g.targets[*n]
}

// threaten notes, for each cell in the gun's range, the weight that a ball there takes from the fan.
func (g *Gunner) threaten(gun *caribbean.Ship, f *fan) {
	if len(f.legs) == 0 || hex.Distance(gun.Bow(), f.legs[0].ship.Centre) > caribbean.CannonRange+2 {
		return
	}
	var buffer [91]hex.Cell
	mines := g.state.Mines.AppendNear(buffer[:0], f.legs[0].ship.Centre, 5)
	bow := gun.Bow()
	for i := range f.legs {
		l := &f.legs[i]
		// Balls that land on this turn fly from near to far cells.
		near, far := 3*int(l.turn)-7, helm.Min(3*int(l.turn)-5, caribbean.CannonRange)
		if d := hex.Distance(bow, l.ship.Centre); d < near-2 || d > far+2 {
			continue
		}
		strike := func(cell hex.Cell, share float64) {
			if d := hex.Distance(bow, cell); d >= near && d <= far && cell.OnBoard() {
				g.at(cell).taken[l.first] += float64(l.weight * share)
			}
		}
		strike(l.ship.Centre, 1-odds[caribbean.CentreDamage])
		strike(l.ship.Bow(), 1-odds[caribbean.EndDamage])
		strike(l.ship.Stern(), 1-odds[caribbean.EndDamage])
		for _, mine := range mines {
			if helm.Damage(&g.state, &l.ship, mine) == caribbean.BlastDamage {
				strike(mine, 1-odds[caribbean.BlastDamage])
			}
		}
	}
}

// Aim returns the best target for a ship and its value, or hex.None and 0.
func (g *Gunner) Aim(slot int) (cell hex.Cell, value float64) {
	gun := &g.state.Ships[slot]
	g.targets = g.targets[:1]
	for enemy := caribbean.FleetSize; enemy < caribbean.Slots; enemy++ {
		g.corner(gun, &g.fans[enemy])
		if !g.covered[enemy] {
			g.intercept(gun, enemy)
		}
	}
	for i := range g.targets {
		if t := &g.targets[i]; g.state.Mines.Has(t.cell) {
			t.value *= g.weights.Blast
		}
	}
	g.deny(gun)
	for i := range g.targets {
		if t := &g.targets[i]; t.value > value {
			if net := t.value - g.friendlyFire(gun, t.cell); net > value {
				cell, value = t.cell, net
			}
		}
	}
	return cell, value
}

func (g *Gunner) corner(gun *caribbean.Ship, f *fan) {
	g.threaten(gun, f)
	for i := range g.targets {
		if t := &g.targets[i]; t.taken != (ByMove{}) {
			t.value += float64(g.weights.Corner * f.expectedLoss(&t.taken))
			t.taken = ByMove{}
		}
	}
}

// intercept values the cells where a ball meets the enemy on its track. Each
// cell has its own flight time, and the longer that is the less the hit is trusted.
func (g *Gunner) intercept(gun *caribbean.Ship, enemy int) {
	for turn := 2; turn < len(g.track) && g.track[turn][enemy].Afloat; turn++ {
		ship := &g.track[turn][enemy]
		var buffer [3 + 19]hex.Cell
		cells := append(buffer[:0], ship.Centre, ship.Bow(), ship.Stern())
		for _, cell := range g.state.Mines.AppendNear(cells, ship.Centre, 2) {
			if gun.InRange(cell) && helm.Landing(gun, cell) == turn {
				g.at(cell).value += helm.Times(g.weights.Retro, helm.Damage(&g.state, ship, cell)) / float64(turn-1)
			}
		}
	}
}

// deny values the barrels that are the enemy's for the taking, and spares the fleet's own.
func (g *Gunner) deny(gun *caribbean.Ship) {
	s := &g.state
	chart := helm.ChartFor(s)
	for _, barrel := range s.Barrels() {
		if !gun.InRange(barrel.Cell) || helm.Shelled(s, barrel.Cell) {
			continue
		}
		ours, theirs := chart.Soonest(s.Fleet(0), barrel.Cell), chart.Soonest(s.Fleet(1), barrel.Cell)
		if ours < theirs {
			g.at(barrel.Cell).value -= float64(barrel.Rum) / 2
		} else if theirs < ours && theirs >= helm.Landing(gun, barrel.Cell) {
			g.at(barrel.Cell).value += helm.Times(g.weights.Deny, int(barrel.Rum))
		}
	}
}

// friendlyFire is the cost of a ball on the fleet's own track, which it must then leave.
func (g *Gunner) friendlyFire(gun *caribbean.Ship, cell hex.Cell) (cost float64) {
	turn := helm.Landing(gun, cell)
	for i := 0; i < caribbean.FleetSize; i++ {
		if ship := &g.track[turn][i]; ship.Afloat {
			cost += float64(helm.Damage(&g.state, ship, cell)) / float64(turn)
		}
	}
	return cost
}

// Orders returns the fleet's first orders in the plans, with each Blank aimed,
// or made Wait if it has no target. It needs no Survey, and spoils the last one.
func (g *Gunner) Orders(s *caribbean.State, plans *helm.Plans) (orders [caribbean.FleetSize]caribbean.Order) {
	for slot := range orders {
		if s.Ships[slot].Afloat { // a sunken ship's plan may outlive it
			orders[slot] = plans[0][slot]
		}
	}
	if orders[0] != helm.Blank && orders[1] != helm.Blank && orders[2] != helm.Blank {
		return orders
	}
	g.Survey(s, plans)
	stale := false
	for slot := range orders {
		if orders[slot] != helm.Blank {
			continue
		}
		if stale {
			g.surveyEnemy()
		}
		cell, _ := g.Aim(slot)
		stale = false
		if cell == hex.None {
			orders[slot] = caribbean.Order{}
			continue
		}
		orders[slot] = helm.Shot(cell)
		if g.weights.Spread {
			turn := helm.Landing(&g.state.Ships[slot], cell)
			stale = g.state.AddBall(caribbean.Ball{Cell: cell, Turns: int8(turn), Slot: int8(slot)})
			for i := range g.covered {
				g.covered[i] = g.covered[i] || g.track[turn][i].Covers(cell)
			}
		}
	}
	return orders
}

// MineValue is the rum that the enemy is expected to lose to a mine that the ship lays now.
func (g *Gunner) MineValue(slot int) (value float64) {
	mine := g.state.Ships[slot].Wake()
	for enemy := caribbean.FleetSize; enemy < caribbean.Slots; enemy++ {
		f := &g.fans[enemy]
		if len(f.legs) == 0 || hex.Distance(g.state.Ships[enemy].Centre, mine) > 2*g.surveyor.depth+1 {
			continue
		}
		var taken ByMove
		for i := 0; i < len(f.legs); i++ {
			if l := &f.legs[i]; l.swept == mine || l.ship.Covers(mine) {
				taken[l.first] += float64(l.weight * (1 - odds[caribbean.MineDamage]))
				i = int(l.end) - 1
			}
		}
		value += f.expectedLoss(&taken)
	}
	return value
}

// Exposure is, for each first move of one of the fleet's ships, the rum that it
// is expected to lose if every enemy guesses that move and fires its best shot.
func (g *Gunner) Exposure(slot int) (exposure ByMove) {
	s, f, surveyed := &g.state, &g.fans[slot], false
	for enemy := caribbean.FleetSize; enemy < caribbean.Slots; enemy++ {
		gun := &s.Ships[enemy]
		if !gun.Afloat || !s.CanFire(enemy) || hex.Distance(gun.Bow(), s.Ships[slot].Coast(2)) > 7 {
			continue
		}
		if !surveyed {
			g.surveyor.survey(f, s, &g.track, slot)
			surveyed = true
		}
		g.targets = g.targets[:1]
		g.threaten(gun, f)
		for move, weight := range f.weight {
			most := 0.0
			for i := range g.targets {
				if taken := g.targets[i].taken[move]; taken > most {
					most = taken
				}
			}
			if most > 0 {
				exposure[move] += loss(most, weight)
			}
		}
	}
	return exposure
}
