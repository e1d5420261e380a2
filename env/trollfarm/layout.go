package trollfarm

import "github.com/broadside/broadside/env/features"

// The most candidates of each kind that a troll is offered.
const (
	maxChops    = 9
	maxHarvests = 5
	maxPlots    = 6 // for each kind of fruit
)

var (
	sides = features.Labels("own", "enemy")
	kinds = features.Labels("plum", "lemon", "apple", "banana")
	goods = features.Labels("plum", "lemon", "apple", "banana", "iron", "wood")
	parts = features.Labels("speed", "capacity", "harvest", "chop")
	verbs = features.Labels("wait", "harvest", "chop", "plant", "pick", "drop", "mine")
	// A zone is the cells that are clearly nearer to one shack, or to neither.
	zones = features.Labels("own", "middle", "enemy")
	yesNo = features.Labels("no", "yes")

	few    = features.Count(5)
	spans  = features.Buckets(1, 2, 3, 4, 5, 6, 8, 10, 13)
	rough  = features.Buckets(1, 2, 3, 5, 8, 12)
	ahead  = features.Buckets(-5, -2, 0, 1, 3, 6, 10)
	phases = features.Buckets(20, 40, 70, 110, 160, 220, 270)
	// A lack is how much more of a good the design takes. It is noDesign if there is none.
	lacks = features.Buckets(noDesign+1, -2, 0, 1, 2, 3, 5, 8, 12)
	rates = features.Buckets(1, 8, 12, 18, 26, 36, 50, 70, 100, 150, 220) // in points a hundred turns

	layout = features.Layout{
		Name: "trollfarm/1", MaxCandidates: maxChops + maxHarvests + Fruits*(maxPlots+1) + 3,
	}
)

// The position.
var (
	decision  = layout.Flags("decision", features.Labels("errand", "saving", "speed", "capacity", "harvest", "chop"))
	turnsLeft = layout.Flags("turns-left", features.Buckets(3, 6, 10, 15, 20, 30, 45, 60, 80, 100, 125, 150, 175, 200, 225, 250, 275, 290))
	lead      = layout.Flags("lead", features.Buckets(-120, -60, -30, -12, -4, 0, 1, 5, 13, 31, 61, 121))
	stock     = layout.Flags("stock", features.Labels("plum", "lemon", "apple", "banana", "iron"), features.Buckets(1, 2, 3, 5, 7, 11, 14, 19))
	lack      = layout.Flags("lack", parts, lacks)
	wanted    = layout.Flags("design", parts, few)
	shackGap  = layout.Flags("shack-gap", rough)
	mineGap   = layout.Flags("mine-steps", rough)
	waterGap  = layout.Flags("water-steps", rough)
	doorCount = layout.Flags("doors", few)
	treeCount = layout.Flags("trees", features.Buckets(1, 2, 3, 5, 8, 12, 18, 26))
	countdown = layout.Flags("countdown", rough)
	supply    = layout.Flags("supply-steps", features.Labels("plum", "lemon", "apple"), rough)
	teamSize  = layout.Flags("trolls", sides, features.Range(1, 6))
	raider    = layout.Flags("raider-turns", rough)
	friends   = layout.Flags("friend", verbs).Counting(maxFriends)

	ownPart    = layout.Flags("troll", parts, few)
	ownRoom    = layout.Flags("room", few)
	ownLoad    = layout.Flags("load", goods, features.Range(1, 3))
	ownHome    = layout.Flags("home-turns", spans)
	ownAway    = layout.Flags("enemy-shack-steps", rough)
	lastErrand = layout.Flags("last-errand", verbs)

	timeLeft   = layout.Values("time-left")
	leadSize   = layout.Values("lead-size")
	enemyStock = layout.Values("enemy-stock", features.Labels("plum", "lemon", "apple", "banana", "iron"))
	timber     = layout.Values("timber", zones, kinds)
	crop       = layout.Values("crop", kinds)
	strength   = layout.Values("team", sides, parts)
	felling    = layout.Values("felling", sides)
	cargo      = layout.Values("cargo", sides)
)

// The candidates. Each verb has features of its own, so that its weights need not suit another.
var (
	candidate = &layout.Candidate

	walkTurns = candidate.Flags("walk", verbs, spans).Most(1)
	homeTurns = candidate.Flags("back", verbs, spans).Most(1)
	slack     = candidate.Flags("slack", verbs, features.Buckets(0, 1, 3, 6, 12, 25, 50, 100, 160, 230)).Most(1)
	gainRate  = candidate.Flags("rate", verbs, rates).Most(1)
	needed    = candidate.Flags("lack", verbs, lacks).Most(1)
	rival     = candidate.Flags("rival-later", verbs, ahead).Most(1)
	resumed   = candidate.Flags("resumed", verbs)

	chopTurns = candidate.Flags("chop-turns", spans)
	chopYield = candidate.Flags("chop-size-wood", features.Range(1, MaxSize), few).Most(1)
	chopSide  = candidate.Flags("chop-nearer", kinds, features.Buckets(-10, -6, -3, 0, 1, 4, 7, 11)).Most(1)
	chopCrop  = candidate.Flags("chop-zone-wet-fruits", zones, yesNo, features.Count(MaxFruits+1)).Most(1)
	chopRaid  = candidate.Flags("chop-enemy-shack", kinds, features.Buckets(1, 2, 3)).Most(1)
	chopRace  = candidate.Flags("chop-enemy-begun-room-turns", yesNo, yesNo, features.Range(-1, 4)).Most(1)

	harvestYield = candidate.Flags("harvest-fruits", kinds, few).Most(1)
	harvestWait  = candidate.Flags("harvest-wet-wait", yesNo, few).Most(1)

	seedTime   = candidate.Flags("seed-turns-left", kinds, phases).Most(1)
	seedTrees  = candidate.Flags("seed-own-trees", kinds, few).Most(1)
	plotWet    = candidate.Flags("plot-wet", kinds, yesNo).Most(1)
	plotSteps  = candidate.Flags("plot-steps-home", rough)
	plotEnemy  = candidate.Flags("plot-enemy-shack", rough)
	pickStock  = candidate.Flags("pick-stock", kinds, features.Buckets(2, 3, 5, 9)).Most(1)
	mineYield  = candidate.Flags("mine-iron", few)
	dropLoad   = candidate.Flags("drop-room-wood", features.Count(4), few).Most(1)
	savingTime = candidate.Flags("saving-turns-left", features.Labels("nothing", "on", "anew"), phases).Most(1)
	savingTeam = candidate.Flags("saving-trolls", features.Labels("nothing", "on", "anew"), features.Range(1, 5)).Most(1)
	savingLack = candidate.Flags("saving-lack", spans)
	level      = candidate.Flags("level", parts, few).Most(1)
	levelLack  = candidate.Flags("level-lack", parts, spans).Most(1)
	levelWork  = candidate.Flags("level-work", features.Buckets(1, 5, 10, 16, 24, 36, 54, 80, 120))
)
