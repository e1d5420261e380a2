package trollfarm

import (
	"strings"

	"github.com/broadside/broadside/env"
)

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	set := layout.Set()
	set.Intent, set.KeyName, set.CandidateName = intent, keyName, candidateName
	return env.Define(env.Spec{
		Name:        "trollfarm",
		Rules:       1,
		Players:     2,
		MaxTurns:    MaxTurns,
		Leagues:     env.Leagues{First: Gathering, Last: 99},
		FindsLeague: true,
		Options:     []string{OptionContestEnding},
		Terms:       terms,
		Counters:    counters(),
		FeatureSets: []env.FeatureSet{env.Encode[State, Order, Encoder](set)},
		Picture:     func(seat env.Seat) string { return seat.(*Seat).State.Picture() },
	}, env.Hooks[State, Order]{Forfeit: (*State).forfeit, Inform: (*State).inform})
}

// counters count the orders of each verb, leaving out those that lack what they need.
func counters() (all []env.Counter) {
	for _, verb := range []Verb{Train, Plant, Mine, Harvest, Chop} {
		verb := verb
		all = append(all, env.Counter{Name: strings.ToLower(verb.String()), Count: func(seat env.Seat) int {
			return count(seat.(*Seat), verb)
		}})
	}
	return all
}

// count plays the turn on a copy for a TRAIN, whose fate depends on the player's other orders.
func count(seat *Seat, verb Verb) (done int) {
	var ordered [MaxTrolls]bool
	s := seat.State
	for _, o := range seat.Orders {
		if o.Verb == Train && verb == Train && s.CanTrain(seat.Player, o.Design) {
			var next State
			next.CopyFrom(s)
			orders := make([][]Order, 2)
			orders[seat.Player] = seat.Orders
			next.Step(orders, new(env.Rand))
			return len(next.Trolls) - len(s.Trolls)
		}
		if o.Verb == Train || o.Verb == Wait || ordered[o.Troll] || s.Trolls[o.Troll].Owner != seat.Player {
			continue
		}
		ordered[o.Troll] = true
		done += number(o.Verb == verb && s.Can(&s.Trolls[o.Troll], verb, o.Good))
	}
	return done
}
