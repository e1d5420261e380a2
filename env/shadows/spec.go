package shadows

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	actions := make([]string, actionCount)
	for a := range actions {
		actions[a] = fmt.Sprintf("right-%d/8-down-%d/8", 1+a%cuts, 1+a/cuts)
	}
	return env.Spec{
		Name:         "shadows",
		Rules:        1,
		Players:      1,
		Units:        1,
		FeatureSet:   "shadows/1",
		Features:     featureCount,
		FeatureNames: featureNames(),
		MaxActive:    maxActive,
		Actions:      actions,
		Terms: []env.Term{
			{Name: "bits", Weight: 0.1},  // how many times the box's area has been halved
			{Name: "jumps", Weight: 0.2}, // the jumps left
			{Name: "win", Weight: 0.5},   // 1 for a win and -1 for a loss
		},
		Groups:  func(int) []env.Group { return []env.Group{{Name: "any building"}} },
		NewGame: func() env.Game { return new(Game) },
		NewSeat: NewSeat,
	}
}
