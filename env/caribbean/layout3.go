package caribbean

import "github.com/broadside/broadside/env/features"

const (
	// The mirror keeps the nearest enemy to port, where it has this many places within distance 4.
	portPlaces = 35
	maxActive3 = maxActive2 + 20
)

// layout3 starts with all the groups of caribbean/2, so it must be declared after them.
var layout3 = features.Layout{Name: "caribbean/3", Groups: layout2.Groups}

func flags3(name string, size int) *features.Group { return layout3.Flags(name, features.Count(size)) }

// Where each group that caribbean/3 adds starts.
var (
	atDuel         = flags3("duel", bearings*portPlaces).Start
	atFoeMiddle    = flags3("foe-middle", zones).Start
	atCrossfire    = flags3("crossfire", 2*zones).Counting(FleetSize - 1).Start
	atSecondView   = flags3("second-enemy-view", spots).Start
	atSecondCourse = flags3("second-enemy-course", 2*bearings).Start
	atAllyCourse   = flags3("ally-course", bearings).Counting(FleetSize - 1).Start
	atSecondRace   = flags3("second-race", 7*3).Start
	atClaims       = flags3("claims", 13).Start
	atForecast     = flags3("forecast-lead", leads).Start
	atLastDrink    = flags3("last-drink", 4*11).Start
	atOwnBarrel    = flags3("own-barrel", zones+2).Start
	atToOwn        = flags3("to-own-barrel", speedMoves).Most(moves).Start
)
