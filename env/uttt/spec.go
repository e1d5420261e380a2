package uttt

import (
	"time"

	"github.com/broadside/broadside/env"
)

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	set := env.Encode[Match, int, Encoder](layout.Set())
	set.MaxActive = 207 // the width of a gym's tensor, which never changes
	return env.Define(env.Spec{
		Name:        "uttt",
		Rules:       1,
		Players:     2,
		TurnBased:   true,
		ZeroSum:     true,
		MaxTurns:    Cells,
		TurnLimit:   100 * time.Millisecond,
		Leagues:     env.Leagues{First: 1, Last: 99}, // all but the first are alike
		FindsLeague: true,
		Groups:      func(int) []env.Group { return []env.Group{{Name: "empty board"}} },
		Terms: []env.Term{
			{Name: "win", Weight: 1},
			{Name: "boards", Weight: 0}, // the lead in small boards
		},
		FeatureSets: []env.FeatureSet{set, env.Encode[Match, int, Encoder2](layout2.Set())},
		Picture:     picture,
		Board:       board(set),
	}, env.Hooks[Match, int]{Inform: (*Match).inform})
}
