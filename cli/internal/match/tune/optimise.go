package tune

import "math"

// objective is a noisy function of the keys' values.
type objective struct {
	// try scores a round of trials, from 0 to 1. The two sets of values in a trial have the same luck.
	try func(round [][2][]float64) ([][2]float64, error)
	// favour is told of the best values so far, before each round and at the end.
	favour func(values []float64) error
	// raise makes the values last favoured the opponent of the trials to come. It is nil in a game for one.
	raise func()
	// restore brings back the opponents that the user named. It is nil if there are none.
	restore func()
}

const (
	// A round's mean score above outgrown, or below hopeless, says little of which values are better.
	outgrown, hopeless = 0.7, 0.1
	// A race takes this share of the trials, in multiples of raceUnit.
	raceShare, raceUnit = 0.3, 8
	// raceMargin is how much its winner must gain for the search to start again from there.
	raceMargin = 0.15
)

// optimise spends the trials on a survey of the ranges, and then on a search from the best place in them.
// The first time that the search meets an opponent of quite another strength, a race looks for a better region.
func optimise(f objective, ranges []Range, trials int, seed uint64) error {
	if err := f.favour(valuesAt(ranges, starts(ranges))); err != nil {
		return err
	}
	survey := newSurvey(ranges, trials, seed)
	size, raceTrials := roundSize(trials), int(raceShare*float64(trials))/raceUnit*raceUnit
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
	c := climber{objective: f, ranges: ranges, search: search, raceTrials: raceTrials, seed: seed}
	return c.climb()
}

// climber runs the search, and keeps its opponent and its steps in proportion.
type climber struct {
	objective
	ranges     []Range
	search     *search
	raceTrials int // 0 once the race has been run
	seed       uint64
	raised     bool
}

func (c *climber) best() []float64 { return valuesAt(c.ranges, c.search.best()) }

func (c *climber) climb() error {
	for {
		round := c.search.ask()
		if err := c.favour(c.best()); err != nil || round == nil {
			return err
		}
		scores, err := try(c.objective, c.ranges, round)
		if err != nil {
			return err
		}
		c.search.tell(scores)
		switch level := mean(scores); {
		case c.raise != nil && c.restore == nil && level > outgrown:
			c.raise()
			c.raised = true
			err = c.lookFurther(0.5)
		case c.restore != nil && level < hopeless: // only an equal can tell one loser from another
			c.raise()
			err = c.lookFurther(0.5)
			c.restore()
		case c.raise == nil && level < hopeless:
			err = c.lookFurther(level)
		case c.raised && level < 1-outgrown: // the trials stray so far that they lose to their own centre
			c.search.narrow(0.7)
		}
		if err != nil {
			return err
		}
	}
}

// lookFurther runs the race, if that is still to come and leaves trials for the search. level is the score to beat.
func (c *climber) lookFurther(level float64) error {
	trials := c.raceTrials
	if trials == 0 || c.search.planned-c.search.done < 3*trials/2 {
		return nil
	}
	c.raceTrials = 0
	c.search.planned -= trials
	for k, value := range c.best() {
		c.ranges[k].Start = value
	}
	winner, score, err := race(c.objective, c.ranges, trials, c.seed)
	if err != nil || score <= level+raceMargin {
		return err
	}
	for k, value := range winner {
		c.ranges[k].Start = value
		c.ranges[k].stretched = c.ranges[k].startsNearAnEnd()
	}
	c.search = newSearch(starts(c.ranges), c.search.planned-c.search.done, c.seed)
	c.search.narrow(0.25) // the region was hard to find, so it is small
	if err := c.favour(winner); err != nil || c.raise == nil {
		return err
	}
	c.raise()
	return nil
}

func mean(scores [][2]float64) (sum float64) {
	for _, score := range scores {
		sum += score[0] + score[1]
	}
	return sum / float64(2*len(scores))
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
