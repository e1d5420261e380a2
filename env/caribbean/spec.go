package caribbean

import (
	"time"

	"github.com/broadside/broadside/env"
)

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	return env.Define(env.Spec{
		Name:        "caribbean",
		Rules:       1,
		Players:     2,
		Hidden:      true,
		ZeroSum:     true,
		MaxTurns:    MaxTurns,
		TurnLimit:   50 * time.Millisecond,
		Leagues:     env.Leagues{First: 0, Last: 3},
		FindsLeague: true,
		Options:     []string{OptionShips, OptionMines, OptionBarrels},
		Groups:      groups,
		Terms: []env.Term{
			{Name: "total", Weight: 0.3},   // the lead in total rum, in hundreds
			{Name: "richest", Weight: 0.5}, // the lead of the richest ship, in hundreds
			{Name: "win", Weight: 0.6},
		},
		Counters: counters(),
		FeatureSets: []env.FeatureSet{
			env.Encode[Match, ShipOrder, Encoder2](complete(layout2.Set(), maxActive2)),
			env.Encode[Match, ShipOrder, Encoder1](complete(layout1.Set(), maxActive1)),
			env.Encode[Match, ShipOrder, Encoder3](complete(layout3.Set(), maxActive3)),
		},
		Picture: func(seat env.Seat) string {
			view := View(seat)
			return view.Picture()
		},
		Board: board(),
	}, env.Hooks[Match, ShipOrder]{Forfeit: (*Match).forfeit, Inform: (*Match).inform})
}

// complete adds what the sets share. MaxActive is the width of a gym's tensor, so it never changes.
func complete(set env.FeatureSet, maxActive int) env.FeatureSet {
	set.Units, set.ObservesEnd, set.Actions, set.MaxActive = FleetSize, true, actionNames(), maxActive
	return set
}

func groups(league int) []env.Group {
	var all []env.Group
	for i, name := range []string{"1 ship", "2 ships", "3 ships"}[:maxShips(league)] {
		all = append(all, env.Group{Name: name, Options: []env.Option{{Name: OptionShips, Value: i + 1}}})
	}
	return all
}
