package shadows

import (
	"time"

	"github.com/broadside/broadside/env"
)

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	return env.Define(env.Spec{
		Name:        "shadows",
		Rules:       1,
		Players:     1,
		Hidden:      true,
		MaxTurns:    MaxJumps,
		TurnLimit:   150 * time.Millisecond,
		Leagues:     env.Leagues{First: 0, Last: 3}, // all alike
		FindsLeague: true,
		Options: []string{
			OptionWidth, OptionHeight, OptionJumps, OptionStartX, OptionStartY, OptionBombX, OptionBombY,
		},
		Groups: func(int) []env.Group { return []env.Group{{Name: "any building"}} },
		Terms: []env.Term{
			{Name: "bits", Weight: 0.1},  // how many times the box's area has been halved
			{Name: "jumps", Weight: 0.2}, // the jumps left
			{Name: "win", Weight: 0.5},
		},
		FeatureSets: []env.FeatureSet{env.Encode[State, Point, Encoder](layout.Set())},
		Picture:     picture,
		Board:       board(),
	}, env.Hooks[State, Point]{Inform: (*State).inform})
}
