package tune

import "math"

// objective is a noisy function of the keys' values.
type objective struct {
	// try scores a round of trials, from 0 to 1. The two sets of values in a trial have the same luck.
	try func(round [][2][]float64) ([][2]float64, error)
	// favour is told of the best values so far, before each round and at the end.
	favour func(values []float64) error
}

// optimise spends the trials on a survey of the ranges, and then on a search from the best place in them.
func optimise(f objective, ranges []Range, trials int, seed uint64) error {
	if err := f.favour(valuesAt(ranges, starts(ranges))); err != nil {
		return err
	}
	survey := newSurvey(ranges, trials, seed)
	size := roundSize(trials)
	for round := survey.ask(size); round != nil; round = survey.ask(size) {
		scores, err := try(f, survey.ranges, round)
		if err != nil {
			return err
		}
		survey.tell(scores)
		trials -= len(round)
	}
	ranges, found := survey.result()
	search := newSearch(starts(ranges), trials, seed)
	for k := range ranges {
		if found[k] { // a wide search would lose a narrow peak again
			search.spread[k] /= 2
		}
	}
	for {
		round := search.ask()
		if err := f.favour(valuesAt(ranges, search.best())); err != nil || round == nil {
			return err
		}
		scores, err := try(f, ranges, round)
		if err != nil {
			return err
		}
		search.tell(scores)
	}
}

// roundSize depends on the budget alone, so the result is the same however many trials are played at once.
func roundSize(trials int) int { return int(math.Ceil(math.Sqrt(float64(trials)) / 2)) }

// try scores trials that are given as positions in the ranges.
func try(f objective, ranges []Range, round [][2][]float64) ([][2]float64, error) {
	values := make([][2][]float64, len(round))
	for i, trial := range round {
		values[i] = [2][]float64{valuesAt(ranges, trial[0]), valuesAt(ranges, trial[1])}
	}
	return f.try(values)
}
