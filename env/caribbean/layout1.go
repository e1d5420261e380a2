package caribbean

import "github.com/broadside/broadside/env/features"

const (
	wallShapes = 6 * 3 * 3
	leads      = 33
	// Mines near the ship and the target, barrels, balls twice, and under 40 others.
	maxActive1 = within4 + within3 + maxBarrels + 2*maxBalls + 40
)

var layout1 = features.Layout{Name: "caribbean/1"}

func flags1(name string, size int) *features.Group { return layout1.Flags(name, features.Count(size)) }

// Where each group of caribbean/1 starts.
var (
	// The ship itself.
	fHelm   = flags1("helm", 3*2*2*2).Start
	fRum    = flags1("rum", 21).Start
	fWalls  = flags1("walls", wallShapes).Start
	fMiddle = flags1("middle", zones).Start
	// What lies around it.
	fEnemy      = flags1("enemy", places).Counting(FleetSize).Start
	fEnemyBow   = flags1("enemy-bow", within4).Counting(FleetSize).Start
	fEnemyNow   = flags1("enemy-now", within3).Most(FleetSize).Start
	fEnemyRange = flags1("enemy-range", FleetSize*4*3*2).Most(FleetSize).Start
	fAlly       = flags1("ally", places).Counting(FleetSize - 1).Start
	fAllyBow    = flags1("ally-bow", within3).Counting(FleetSize - 1).Start
	fMine       = flags1("mine", within4).Most(within4).Start
	fBall       = flags1("ball", within2+within3+within4).Counting(maxBalls).Start
	fBarrel     = flags1("barrel", within4).Most(maxBarrels).Start
	fFarBarrel  = flags1("far-barrel", zones-12).Most(zones - 12).Start
	fBestBarrel = flags1("best-barrel", places).Start
	fBarrelRace = flags1("barrel-race", 9*2*2).Start
	// The nearest enemy, and what lies around it, in its own frame.
	fTargetCourse = flags1("target-course", 4*6*3).Start
	fTargetRum    = flags1("target-rum", 11*2).Start
	fTargetWalls  = flags1("target-walls", wallShapes).Start
	fTargetBall   = flags1("target-ball", 3*within2).Counting(maxBalls).Start
	fTargetMine   = flags1("target-mine", within3).Most(within3).Start
	fTargetBarrel = flags1("target-barrel", zones).Start
	// The race for rum.
	fRichestLead = flags1("richest-lead", 2*leads).Start
	fTotalLead   = flags1("total-lead", leads).Start
	fFedLead     = flags1("fed-lead", leads).Start
	fFleets      = flags1("fleets", FleetSize*FleetSize*5).Start
	fRole        = flags1("role", 2*2*2*4).Start
	fRichestRum  = flags1("richest-rum", 2*11).Most(2).Start
	fRichEnemy   = flags1("richest-enemy", zones).Start
	fPartner     = flags1("partner", 2*zones).Start
	fPartnerRum  = flags1("partner-rum", 11).Start
	fTurnsLeft   = flags1("turns-left", 4).Start
)
