package caribbean

import "github.com/broadside/broadside/env/hex"

// forecastBarrels is the most barrels for which the race is played out. With more, too much can change.
const forecastBarrels = 8

// forecast is how the race for the last barrels ends if nobody fires. The ship that
// can get to a barrel soonest takes it, and sails on from there.
type forecast struct {
	made      bool
	lasts     [2]int     // the turns until each side's last ship runs dry
	lastDrink [2]int     // the turn on which each side takes its last barrel, or 0
	first     [Slots]int // the index of the first barrel that each ship gets
}

const noBarrel = -1

// racer is a ship in a forecast.
type racer struct {
	lasts    int // the turn on which it runs dry
	arrivals [forecastBarrels]int
	next     int // its soonest arrival, as turns*64 + index
}

func (f *forecast) make(s *State, v *survey) {
	*f = forecast{made: true}
	barrels := s.Barrels()
	var gone [forecastBarrels]int // the turn from which a barrel is not there
	for i, barrel := range barrels {
		gone[i] = s.shelledOn(barrel.Cell)
	}
	var racers [Slots]racer
	for slot := range racers {
		r := &racers[slot]
		r.lasts, r.next, f.first[slot] = v.ships[slot].rum, never<<6, noBarrel
		if s.Ships[slot].Afloat {
			for i, barrel := range barrels {
				r.arrivals[i], _ = v.voyage(&s.Ships[slot], barrel.Cell)
			}
			r.next = v.ships[slot].nearest[0]
		}
	}
	for turn := soonestArrival(&racers); turn < never; turn = soonestArrival(&racers) {
		// Ships that arrive together all drink, so that the order of the slots favours no side.
		for slot := range racers {
			if r := &racers[slot]; r.next>>6 == turn {
				index := r.next & 63
				r.drink(barrels, index, turn)
				gone[index], f.lastDrink[slot/FleetSize] = 0, turn
				if f.first[slot] == noBarrel {
					f.first[slot] = index
				}
			}
		}
		for slot := range racers {
			if r := &racers[slot]; r.next>>6 < never && gone[r.next&63] == 0 {
				r.aim(gone[:len(barrels)])
			}
		}
	}
	for slot := range racers {
		f.lasts[slot/FleetSize] = atLeast(f.lasts[slot/FleetSize], racers[slot].lasts)
	}
}

func soonestArrival(racers *[Slots]racer) int {
	turn := never
	for slot := range racers {
		turn = atMost(turn, racers[slot].next>>6)
	}
	return turn
}

// drink takes a barrel. The ship's heading is then unknown, so each later trip is a guess from its length.
func (r *racer) drink(barrels []Barrel, index, turn int) {
	r.lasts = atMost(r.lasts+int(barrels[index].Rum), turn+MaxRum)
	for i, barrel := range barrels {
		r.arrivals[i] = turn + 1 + hex.Distance(barrels[index].Cell, barrel.Cell)*5/8
	}
}

// aim picks the quickest barrel that will still be there, if the ship lives to reach it.
func (r *racer) aim(gone []int) {
	r.next = never << 6
	for i, from := range gone {
		if turns := r.arrivals[i]; turns < from && turns <= r.lasts {
			r.next = atMost(r.next, turns<<6|i)
		}
	}
}
