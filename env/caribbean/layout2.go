package caribbean

import "github.com/broadside/broadside/env/features"

const (
	spots      = within4 + zones - 12 // a spot is a place to distance 4, and a zone beyond
	speedMoves = 3 * moves
	bearings   = 6 * 3 // a heading and a speed
	verdicts   = 8
	stakes     = 4 * 2
	// Mines near the ship and the target, barrels, balls twice, up to three verdicts on each of their moves, and the rest.
	maxActive2 = within4 + within3 + maxBarrels + 2*maxBalls + 2*4*moves + 56
)

var layout2 = features.Layout{Name: "caribbean/2"}

func flags2(name string, size int) *features.Group { return layout2.Flags(name, features.Count(size)) }

// Where each group of caribbean/2 starts. Groups of the two sets share a name only if they mean the same.
var (
	// The ship itself.
	atHelm   = flags2("helm", 3*2*2*2).Start
	atRum    = flags2("rum", 21).Start
	atWalls  = flags2("walls", wallShapes).Start
	atMiddle = flags2("middle", zones).Start
	atMoves  = flags2("moves", speedMoves*verdicts).Most(3 * moves).Start
	// What lies around it. Ships can coast to one cell or share a far place, and so can balls.
	atEnemy    = flags2("enemy", places).Counting(FleetSize).Start
	atEnemyBow = flags2("enemy-bow", within3).Counting(FleetSize).Start
	atRange    = flags2("range", 2*4*3*2).Counting(FleetSize).Start
	atThreat   = flags2("threat", 4*3*2).Counting(FleetSize).Start
	atAlly     = flags2("ally-spot", spots).Counting(FleetSize).Start
	atAllyBow  = flags2("ally-bow", within2).Counting(FleetSize).Start
	atMine     = flags2("mine", within4).Most(within4).Start
	atBall     = flags2("late-ball", within2+within3).Counting(maxBalls).Start
	// The barrels.
	atBarrel     = flags2("barrel", within3).Most(maxBarrels).Start
	atBarrelZone = flags2("barrel-zone", zones-6).Most(zones - 6).Start
	atBest       = flags2("quickest-barrel", spots).Start
	atToBest     = flags2("to-barrel", speedMoves).Most(moves).Start
	atTrip       = flags2("trip", 12*2).Start
	atRace       = flags2("race", 7*stakes).Start
	atContest    = flags2("contest", 2*2*2).Start
	atSecond     = flags2("second-barrel", zones).Start
	atShell      = flags2("shell", 5*stakes).Start
	// The nearest enemy, and what lies around it, in its own frame.
	atFoeCourse = flags2("foe-course", bearings).Start
	atFoeRum    = flags2("foe-rum", 11*2).Start
	atFoeWalls  = flags2("target-walls", wallShapes).Start
	atFoeMoves  = flags2("foe-moves", speedMoves*verdicts).Most(3 * moves).Start
	atFoeView   = flags2("foe-view", spots).Start
	atFoeBall   = flags2("foe-ball", 2*within2).Counting(maxBalls).Start
	atFoeMine   = flags2("target-mine", within3).Most(within3).Start
	atFoeBarrel = flags2("target-barrel", zones).Start
	atFoeToBest = flags2("foe-to-barrel", speedMoves).Most(moves).Start
	atMining    = flags2("mining", 4).Start
	// The race for rum.
	atLead        = flags2("richest-lead", 2*leads).Start
	atTotalLead   = flags2("total-lead", leads).Start
	atFedLead     = flags2("fed-lead", leads).Start
	atClaimedLead = flags2("claimed-lead", leads).Start
	atFleets      = flags2("fleets", FleetSize*FleetSize*5).Start
	atRole        = flags2("role", 2*2*2*4).Start
	atRichRum     = flags2("richest-rum", 2*11).Most(2).Start
	atRichFoe     = flags2("richest-enemy", zones).Start
	atPartner     = flags2("partner", 2*zones).Start
	atPartnerRum  = flags2("partner-rum", 11).Start
	atWreck       = flags2("wreck-race", 2*7).Start
	atWreckTrip   = flags2("wreck-trip", 8*3).Start
	atToPartner   = flags2("to-partner", speedMoves).Most(moves).Start
	atTurnsLeft   = flags2("turns-left", 4).Start
)
