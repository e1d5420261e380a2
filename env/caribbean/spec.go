package caribbean

import "github.com/broadside/broadside/env"

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	return env.Spec{
		Name:         "caribbean",
		Rules:        1,
		Players:      2,
		Units:        FleetSize,
		FindsLeague:  true,
		FeatureSet:   "caribbean/1",
		Features:     featureCount,
		FeatureNames: featureNames(blocks1),
		MaxActive:    maxActive,
		Actions:      actionNames(),
		Terms: []env.Term{
			{Name: "total", Weight: 0.3},   // the lead in total rum, in hundreds
			{Name: "richest", Weight: 0.5}, // the lead of the richest ship, in hundreds
			{Name: "win", Weight: 0.6},     // 1 for a win and -1 for a loss
		},
		FeatureSets: []env.FeatureSet{{
			Name: "caribbean/2", Features: featureCount2, FeatureNames: featureNames(blocks2), MaxActive: maxActive2,
			Observe: Observe2, Choose: Choose2,
		}},
		Groups:  groups,
		NewGame: func() env.Game { return new(Game) },
		NewSeat: NewSeat,
	}
}

func groups(league int) []env.Group {
	var all []env.Group
	for i, name := range []string{"1 ship", "2 ships", "3 ships"}[:maxShips(league)] {
		all = append(all, env.Group{Name: name, Options: []env.Option{{Name: OptionShips, Value: i + 1}}})
	}
	return all
}
