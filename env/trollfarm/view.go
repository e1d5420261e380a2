package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

const (
	noDesign   = -99
	far        = 30 // steps or turns to something that is not there
	maxFriends = 8  // the most trolls whose errands are shown
)

// The zones.
const (
	ownZone = iota
	middleZone
	enemyZone
)

// paidIn is the good that each part of a design costs.
var paidIn = [4]Good{Plum, Lemon, Apple, Iron}

// view is what one decision is observed from.
type view struct {
	*State
	*Board
	memory *Encoder
	player int
	obs    *env.Observation

	id    int // of the troll that chooses, unless the decision is about the design
	troll *Troll

	home, away grid.Field // the distances from the two shacks
	carried    Goods      // by all the player's trolls
	lack       Goods
	claimed    [MaxCells]bool // by the errands of the player's other trolls
	supply     Goods          // the steps from home to the nearest source of each good
	ownTrees   [Fruits]int
}

func (v *view) survey(id int) {
	v.id, v.home, v.away = id, v.From(v.Shacks[v.player]), v.From(v.Shacks[1-v.player])
	for i := range v.Trolls {
		t, j := &v.Trolls[i], v.memory.jobs[i]
		if t.Owner != v.player {
			continue
		}
		for good, amount := range &t.Load {
			v.carried[good] += amount
		}
		if j.state != jobDue && j.errand().HasCell() {
			v.claimed[j.errand().Cell] = true
		}
	}
	price := v.Price(v.player, v.memory.design)
	for good := range v.lack {
		v.lack[good], v.supply[good] = noDesign, far
		if v.memory.design.Speed > 0 && price[good] > 0 {
			v.lack[good] = most(price[good]-v.Stocks[v.player][good]-v.carried[good], noDesign+1)
		}
	}
	for _, mine := range v.Mines {
		v.supply[Iron] = least(v.supply[Iron], int(v.home[mine])-1)
	}
	if id < keySaving {
		v.troll = &v.Trolls[id]
	}
}

func (v *view) zone(c grid.Cell) int {
	switch nearer := v.away[c] - v.home[c]; {
	case nearer > 1:
		return ownZone
	case nearer < -1:
		return enemyZone
	}
	return middleZone
}

// scaled is an amount as a real value: about amount/unit while that is small, and always between -4 and 4.
func scaled(amount, unit int) float32 {
	return float32(4*amount) / float32(4*unit+most(amount, -amount))
}

func (v *view) showEconomy() {
	f, ahead := &v.obs.Facts, v.Score(v.player)-v.Score(1-v.player)
	turnsLeft.On(f, v.TurnsLeft())
	timeLeft.Set(f, float32(v.TurnsLeft())/MaxTurns)
	lead.On(f, ahead)
	leadSize.Set(f, scaled(ahead, 80))
	for good := 0; good <= int(Iron); good++ {
		stock.On(f, good, v.Stocks[v.player][good])
		enemyStock.Set(f, scaled(v.Stocks[1-v.player][good], 12), good)
	}
	if v.memory.design.Speed > 0 {
		for part, amount := range v.memory.design.parts() {
			wanted.On(f, part, *amount)
			lack.On(f, part, v.lack[paidIn[part]])
		}
	}
	shackGap.On(f, int(v.away[v.Plots[v.player][0]]))
	mineGap.On(f, v.supply[Iron])
	doorCount.On(f, len(v.Exits(v.Shacks[v.player])))
	for _, c := range v.Plots[v.player] {
		if v.Wet[c] {
			waterGap.On(f, int(v.home[c])-1)
			break
		}
	}
}

func (v *view) showTrees() {
	var sizes [enemyZone + 1][Fruits]int
	var fruits [Fruits]int
	for i := range v.Trees {
		tree := &v.Trees[i]
		zone := v.zone(tree.Cell)
		sizes[zone][tree.Kind] += tree.Size
		v.supply[tree.Kind] = least(v.supply[tree.Kind], int(v.home[tree.Cell])-1)
		if zone != enemyZone && v.home[tree.Cell] <= 5 {
			v.ownTrees[tree.Kind]++
			fruits[tree.Kind] += tree.Fruits
		}
	}
	f := &v.obs.Facts
	for kind := range fruits {
		for zone := range sizes {
			timber.Set(f, scaled(sizes[zone][kind], 12), zone, kind)
		}
		crop.Set(f, scaled(fruits[kind], 6), kind)
	}
	for kind := 0; kind <= int(Apple); kind++ {
		supply.On(f, kind, v.supply[kind])
	}
	treeCount.On(f, len(v.Trees))
	if len(v.Trees) == 0 {
		countdown.On(f, v.countdown)
	}
}

func (v *view) showTeams() {
	var teams [2]struct {
		parts          [4]int
		felling, cargo int
	}
	f, nearest, shown := &v.obs.Facts, far, 0
	for id := range v.Trolls {
		t := &v.Trolls[id]
		team := &teams[t.Owner^v.player]
		for part, amount := range t.parts() {
			team.parts[part] += *amount
		}
		team.felling += least(t.Chop, 4) * least(t.Capacity, MaxSize)
		team.cargo += t.Load.Points()
		if t.Owner != v.player && t.Chop > 0 {
			nearest = least(nearest, t.Turns(int(v.home[t.Cell])))
		}
		if t.Owner == v.player && v.memory.jobs[id].state != jobDue && shown < maxFriends {
			friends.On(f, int(v.memory.jobs[id].errand().Verb))
			shown++
		}
	}
	raider.On(f, nearest)
	for side, team := range teams {
		teamSize.On(f, side, v.Teams[side^v.player])
		felling.Set(f, scaled(team.felling, 12), side)
		cargo.Set(f, scaled(team.cargo, 20), side)
		for part, amount := range team.parts {
			strength.Set(f, scaled(amount, 6), side, part)
		}
	}
}

func (v *view) showTroll() {
	f, t := &v.obs.Facts, v.troll
	for part, amount := range t.parts() {
		ownPart.On(f, part, *amount)
	}
	for good, amount := range &t.Load {
		if amount > 0 {
			ownLoad.On(f, good, amount)
		}
	}
	ownRoom.On(f, t.Room())
	ownHome.On(f, v.turnsHome(t.Cell))
	ownAway.On(f, int(v.away[t.Cell]))
	lastErrand.On(f, int(v.memory.jobs[v.id].errand().Verb))
}

func (v *view) turnsHome(c grid.Cell) int { return v.troll.Turns(most(int(v.home[c])-1, 0)) }
