package trollfarm

import "github.com/broadside/broadside/env"

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	return env.Define(env.Spec{
		Name:        "trollfarm",
		Rules:       1,
		Players:     2,
		MaxTurns:    MaxTurns,
		Leagues:     env.Leagues{First: Gathering, Last: 99},
		FindsLeague: true,
		Options:     []string{OptionContestEnding},
		Terms:       terms,
		FeatureSets: []env.FeatureSet{env.Encode[State, Order, Encoder](layout.Set())},
		Picture:     func(seat env.Seat) string { return seat.(*Seat).State.Picture() },
	}, env.Hooks[State, Order]{Forfeit: (*State).forfeit, Inform: (*State).inform})
}
