package meanmax

import "github.com/broadside/broadside/env"

// Spec describes the game to the trainer, the gym and the arena.
func Spec() env.Spec {
	set := layout.Set()
	set.ObservesEnd = true
	return env.Define(env.Spec{
		Name:        "meanmax",
		Rules:       1,
		Players:     Players,
		Hidden:      true,
		MaxTurns:    MaxTurns,
		Leagues:     env.Leagues{First: 0, Last: 3},
		FindsLeague: true,
		Terms: []env.Term{
			{Name: "water", Weight: 0.05},
			{Name: "leader", Weight: -0.025}, // the higher of the rivals' scores
			{Name: "trailer", Weight: -0.015},
			{Name: "win", Weight: 0.5},
			{Name: "rage", Weight: 0.0002},
			{Name: "wrecks", Weight: 0.02}, // the water that the reaper is near
			{Name: "rival-wrecks", Weight: -0.006},
			{Name: "tankers", Weight: 0.004}, // the water on wheels that the destroyer is near
			{Name: "escort", Weight: 0.03},   // how near the reaper is to the destroyer
		},
		Counters: []env.Counter{
			orderCounter("tar", func(o Order, works bool) bool { return works && o.Looter == Reaper }),
			orderCounter("grenades", func(o Order, works bool) bool { return works && o.Looter == Destroyer }),
			orderCounter("oil", func(o Order, works bool) bool { return works && o.Looter == Doof }),
			orderCounter("failed-skills", func(o Order, works bool) bool { return o.Skill && !works }),
			orderCounter("waits", func(o Order, _ bool) bool { return !o.Skill && o.Power == 0 }),
		},
		FeatureSets: []env.FeatureSet{env.Encode[State, Order, Encoder](set)},
		Picture:     func(seat env.Seat) string { return seat.(*Seat).State.Picture(seat.(*Seat).Player) },
	}, env.Hooks[State, Order]{
		Forfeit: func(s *State, player int) { s.forfeited[player] = true },
		Inform:  (*State).inform,
	})
}

// orderCounter counts the orders that pass a test, which is told whether each casts a skill that works.
func orderCounter(name string, test func(o Order, works bool) bool) env.Counter {
	return env.Counter{Name: name, Count: func(seat env.Seat) (count int) {
		own := seat.(*Seat)
		s := *own.State // of which only the rage is changed
		orders := lineUp(own.Orders)
		for _, o := range orders[:s.Looters()] {
			if test(*o, s.pay(own.Player, o)) {
				count++
			}
		}
		return count
	}}
}
