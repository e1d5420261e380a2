package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// offerErrands offers what the troll can do. One that has just picked a fruit only chooses where to plant it.
func (v *view) offerErrands() {
	t, last := v.troll, v.memory.jobs[v.id].errand()
	if last.Verb == Pick && t.Load[last.Good] > 0 {
		v.offerPlots(last.Good)
		if len(v.obs.Actions) > 0 {
			return
		}
	}
	v.offer(Errand{}, 0, 0, v.turnsHome(t.Cell))
	if t.Room() < t.Capacity {
		v.offerDrop()
	}
	if t.Chop > 0 {
		v.offerTrees(Chop, maxChops)
	}
	if t.Room() > 0 && t.Harvest > 0 {
		v.offerTrees(Harvest, maxHarvests)
	}
	if t.Room() > 0 && t.Chop > 0 && v.TurnsLeft() > lastTraining {
		v.offerMine()
	}
	for kind := Plum; kind < Fruits && v.League >= Farming; kind++ {
		if t.Load[kind] > 0 {
			v.offerPlots(kind)
		} else if t.Room() > 0 {
			v.offerPick(kind)
		}
	}
}

// offer adds an errand, with the turns that it takes to walk there, to work and to walk home.
func (v *view) offer(e Errand, walk, work, back int) *env.Facts {
	f, verb := v.obs.Offer(e.action()), int(e.Verb)
	walkTurns.On(f, verb, walk)
	homeTurns.On(f, verb, back)
	slack.On(f, verb, v.TurnsLeft()-walk-work-back-1)
	if int(v.memory.jobs[v.id].action) == e.action() {
		resumed.On(f, verb)
	}
	return f
}

func rate(points, turns int) int { return int(uint32(100*points) / uint32(turns+1)) }

func (v *view) turnsTo(c grid.Cell) int { return v.troll.Turns(v.Distance(v.troll.Cell, c)) }

// rivalTurns is how soon an enemy could be on a cell to harvest, or else to chop.
func (v *view) rivalTurns(c grid.Cell, verb Verb) int {
	soonest := far
	for i := range v.Trolls {
		t := &v.Trolls[i]
		if t.Owner != v.player && (verb == Harvest && t.Harvest > 0 || verb != Harvest && t.Chop > 0) {
			soonest = least(soonest, t.Turns(v.Distance(t.Cell, c)))
		}
	}
	return soonest
}

func (v *view) offerDrop() {
	t, walk, short := v.troll, v.turnsHome(v.troll.Cell), noDesign
	f := v.offer(Errand{Verb: Drop}, walk, 0, 0)
	dropLoad.On(f, t.Room(), t.Load[Wood])
	gainRate.On(f, int(Drop), rate(t.Load.Points(), walk))
	for good, amount := range &t.Load {
		if amount > 0 && v.lack[good] > noDesign {
			short = most(short, v.lack[good]+amount)
		}
	}
	needed.On(f, int(Drop), short)
}

// offerTrees offers up to limit trees, leaving out the most remote.
func (v *view) offerTrees(verb Verb, limit int) {
	var remoteness [MaxCells]uint8
	var count [far + 1]int
	for i := range v.Trees {
		remoteness[i] = uint8(least(v.remoteness(&v.Trees[i], verb), far))
		count[remoteness[i]]++
	}
	bound := 0
	for ; bound < far-1 && count[bound] < limit; bound++ {
		limit -= count[bound]
	}
	for i := range v.Trees { // limit is now how many may lie on the bound itself
		if int(remoteness[i]) == bound {
			limit--
		}
		switch {
		case int(remoteness[i]) > bound || int(remoteness[i]) == bound && limit < 0:
		case verb == Chop:
			v.offerChop(&v.Trees[i])
		default:
			v.offerHarvest(&v.Trees[i])
		}
	}
}

// remoteness ranks the trees for an errand. It is far for one that is of no use.
func (v *view) remoteness(tree *Tree, verb Verb) int {
	const patience = 4 // turns to wait for a fruit
	t, c := v.troll, tree.Cell
	steps, home, away := v.Distance(t.Cell, c), int(v.home[c]), int(v.away[c])
	switch {
	case v.claimed[c]:
		return far
	case verb == Chop && t.Room() == 0 && (steps > 3 || steps > 0 && away > home): // it could only deny the tree
		return far
	case verb == Chop:
		return least(least(steps, home+2), least(away+4, far-1))
	case tree.Fruits == 0 && tree.Cooldown+(MaxSize-tree.Size)*tree.Period > t.Turns(steps)+patience:
		return far
	case v.lack[tree.Kind] > 0:
		return least((steps+home)/3, far-1)
	}
	return least((steps+home+2)/2, far-1)
}

func (v *view) offerChop(tree *Tree) {
	t, c, kind := v.troll, tree.Cell, int(tree.Kind)
	walk, back, zone := v.turnsTo(c), v.turnsHome(c), v.zone(c)
	work := turnsFor(tree.After(walk).Health, t.Chop)
	size := MaxSize
	if tree.Size < MaxSize {
		grown := tree.After(walk + work - 1)
		size, work = grown.Size, turnsFor(grown.Health, t.Chop)
	}
	wood := least(size, t.Room())
	f := v.offer(Errand{Verb: Chop, Cell: c}, walk, work, back)
	chopTurns.On(f, work-1)
	chopYield.On(f, size, wood)
	gainRate.On(f, int(Chop), rate(WoodPoints*wood, walk+work+back))
	chopSide.On(f, kind, int(v.away[c]-v.home[c]))
	chopCrop.On(f, zone, number(v.Wet[c]), tree.Fruits)
	if zone != enemyZone {
		needed.On(f, int(Chop), v.lack[kind])
	}
	if v.away[c] <= 4 {
		chopRaid.On(f, kind, int(v.away[c])-1)
	}
	if enemy := v.TrollAt(1-v.player, c); enemy != nil && enemy.Chop > 0 {
		chopRace.On(f, number(tree.Damaged()), number(enemy.Room() > 0), turnsFor(tree.Health, enemy.Chop)-walk)
	} else {
		rival.On(f, int(Chop), v.rivalTurns(c, Chop)-walk)
	}
}

func number(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func (v *view) offerHarvest(tree *Tree) {
	t, c := v.troll, tree.Cell
	walk, back, wait := v.turnsTo(c), v.turnsHome(c), 0
	if tree.Fruits == 0 {
		wait = most(tree.Cooldown+(MaxSize-tree.Size)*tree.Period-walk, 0)
	}
	fruits := least(tree.After(walk+wait).Fruits, t.Room())
	work := wait + turnsFor(fruits, t.Harvest)
	f := v.offer(Errand{Verb: Harvest, Cell: c}, walk, work, back)
	harvestYield.On(f, int(tree.Kind), fruits)
	harvestWait.On(f, number(v.Wet[c]), wait)
	gainRate.On(f, int(Harvest), rate(fruits, walk+work+back))
	needed.On(f, int(Harvest), v.lack[tree.Kind])
	rival.On(f, int(Harvest), v.rivalTurns(c, Harvest)-walk)
}

// offerMine offers the mine with the shortest way there and home.
func (v *view) offerMine() {
	t, best, shortest := v.troll, grid.None, 0
	for _, c := range v.Mines {
		steps := 3*v.Distance(t.Cell, c) + 2*int(v.home[c]) // of equal ways, the one that starts sooner
		if !v.claimed[c] && (best == grid.None || steps < shortest) {
			best, shortest = c, steps
		}
	}
	if best == grid.None {
		return
	}
	f := v.offer(Errand{Verb: Mine, Cell: best}, v.turnsTo(best), turnsFor(t.Room(), t.Chop), v.turnsHome(best))
	mineYield.On(f, t.Room())
	needed.On(f, int(Mine), v.lack[Iron])
}

// offerPick offers to fetch a fruit from the stock, to plant it.
func (v *view) offerPick(kind Good) {
	spare := v.Stocks[v.player][kind]
	if v.memory.training {
		spare -= v.Price(v.player, v.memory.design)[kind]
	}
	if spare <= 0 {
		return
	}
	f := v.offer(Errand{Verb: Pick, Good: kind}, v.turnsHome(v.troll.Cell), 2, 0)
	pickStock.On(f, int(kind), spare)
	rival.On(f, int(Pick), v.rivalTurns(v.Plots[v.player][0], Chop)-3)
	v.showSeed(f, Pick, kind)
}

func (v *view) showSeed(f *env.Facts, verb Verb, kind Good) {
	seedTime.On(f, int(kind), v.TurnsLeft())
	seedTrees.On(f, int(kind), v.ownTrees[kind])
	needed.On(f, int(verb), v.lack[kind])
}

// offerPlots offers to plant where the troll stands, and on the free cells near the shack that are
// most on its way. Two of those are kept for cells beside water.
func (v *view) offerPlots(kind Good) {
	const nearby, wetOnly = 4, 2
	free := func(c grid.Cell) bool { return v.treeAt[c] == 0 && !v.claimed[c] }
	here, first := v.troll.Cell, len(v.obs.Actions)
	if v.Open(here) && free(here) {
		v.offerPlot(kind, here)
	}
	for _, c := range v.Exits(here) {
		if free(c) && v.home[c] <= nearby {
			v.offerPlot(kind, c)
		}
	}
	for _, c := range v.Plots[v.player] {
		room := maxPlots - (len(v.obs.Actions) - first)
		if room == 0 || room <= wetOnly && v.home[c] > nearby+2 {
			return
		}
		if free(c) && (room > wetOnly || v.Wet[c]) && (v.Manhattan(here, c) > 1 || c != here && v.home[c] > nearby) {
			v.offerPlot(kind, c)
		}
	}
}

func (v *view) offerPlot(kind Good, c grid.Cell) {
	walk := v.turnsTo(c)
	f := v.offer(Errand{Plant, kind, c}, walk, 1, v.turnsHome(c))
	plotWet.On(f, int(kind), number(v.Wet[c]))
	plotSteps.On(f, int(v.home[c])-1)
	plotEnemy.On(f, int(v.away[c])-1)
	rival.On(f, int(Plant), v.rivalTurns(c, Chop)-walk)
	v.showSeed(f, Plant, kind)
}
