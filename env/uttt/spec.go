package uttt

import "github.com/broadside/broadside/env"

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	return env.Spec{
		Name:         "uttt",
		Rules:        1,
		Players:      2,
		Units:        1,
		TurnBased:    true,
		FindsLeague:  true,
		FeatureSet:   "uttt/1",
		Features:     featureCount,
		FeatureNames: featureNames(0),
		MaxActive:    maxActive,
		Actions:      actionNames(0),
		Symmetries:   symmetries,
		Terms: []env.Term{
			{Name: "win", Weight: 1},    // 1 for a win and -1 for a loss
			{Name: "boards", Weight: 0}, // the lead in small boards
		},
		Groups:  func(int) []env.Group { return []env.Group{{Name: "empty board"}} },
		NewGame: func() env.Game { return new(Game) },
		NewSeat: NewSeat,
	}
}
