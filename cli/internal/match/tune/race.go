package tune

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// entrant is a point in a race.
type entrant struct {
	values      []float64
	sum, played float64
}

func (e *entrant) score() float64 { return e.sum / e.played }

// race finds the best of many random points by successive halving, and returns it with its score in the last heat.
// Unlike the survey, it finds a region that needs several keys to be right at once. A plateau hides such a
// region from the search, as when every bot nearby draws, or loses every game.
func race(f objective, ranges []Range, trials int, seed uint64) (best []float64, score float64, err error) {
	rng := rand.New(rand.NewPCG(seed, 4))
	field := make([]*entrant, trials) // the first heat takes half of the trials, at two points each
	for i := range field {
		field[i] = new(entrant)
		for _, r := range ranges {
			value := r.Start
			r.stretched = false
			if rng.Float64() < 4/float64(len(ranges)) {
				value = r.value(rng.Float64())
			}
			field[i].values = append(field[i].values, value)
		}
	}
	const laterHeats = 4
	for heat := range 1 + laterHeats {
		entries := field
		if heat > 0 {
			field = field[:max(len(field)/4, 1)]
			entries = slices.Repeat(field, max(trials/laterHeats/len(field), 1))
		}
		if score, err = runHeat(f, entries, roundSize(4*trials)); err != nil {
			return nil, 0, err
		}
		slices.SortStableFunc(field, func(a, b *entrant) int { return cmp.Compare(b.score(), a.score()) })
	}
	return field[0].values, score, nil
}

// runHeat plays the entries two to a trial, and returns their mean score. An odd one is left out.
func runHeat(f objective, entries []*entrant, size int) (average float64, _ error) {
	entries = entries[:len(entries)&^1]
	for part := range slices.Chunk(entries, 2*size) {
		var round [][2][]float64
		for two := range slices.Chunk(part, 2) {
			round = append(round, [2][]float64{two[0].values, two[1].values})
		}
		scores, err := f.try(round)
		if err != nil {
			return 0, err
		}
		for i, e := range part {
			e.sum += scores[i/2][i%2]
			e.played++
			average += scores[i/2][i%2] / float64(len(entries))
		}
	}
	return average, nil
}
