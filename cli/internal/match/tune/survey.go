package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// survey tries values from all over the ranges, to choose where each key's search starts and on which scale.
// A search's steps are far wider than a peak near a range's end, so it could neither see one nor stay on it.
type survey struct {
	ranges    []Range     // stretched
	positions [][]float64 // of each point that was tried
	scores    []float64
}

const (
	surveyShare = 0.25 // of the trials
	// With fewer trials for each key a survey would find nothing, and more would add little.
	fewestPerKey, mostPerKey = 12, 200
	// neighbourhood is how far apart, in position, points are taken to play alike.
	neighbourhood = 0.05
	// clearLead is how many standard errors a place must stand out by. Many places are looked at, so it is high.
	clearLead = 2.5
	// nearEnd is the share of a range, at each end, in which a search needs the stretched scale.
	nearEnd = 0.1
)

// newSurvey plans the trials. Each point has a few keys astray, so that it stays worth testing among many.
func newSurvey(ranges []Range, trials int, seed uint64) *survey {
	s, rng := &survey{ranges: slices.Clone(ranges)}, rand.New(rand.NewPCG(seed, 3))
	for k := range s.ranges {
		s.ranges[k].stretched = true
	}
	planned := min(int(surveyShare*float64(trials)), mostPerKey*len(ranges))
	if planned < fewestPerKey*len(ranges) {
		return s
	}
	astray := min(0.9, 2/float64(len(ranges)))
	for range 2 * planned {
		point := starts(s.ranges)
		for k := range point {
			if rng.Float64() < astray {
				point[k] = rng.Float64()
			}
		}
		s.positions = append(s.positions, point)
	}
	return s
}

// ask returns the next round's trials, or none at the end.
func (s *survey) ask(size int) (trials [][2][]float64) {
	for i := len(s.scores); i < len(s.positions) && len(trials) < size; i += 2 {
		trials = append(trials, [2][]float64(s.positions[i:]))
	}
	return trials
}

// tell takes the scores of the points that ask last gave.
func (s *survey) tell(scores [][2]float64) {
	for _, score := range scores {
		s.scores = append(s.scores, score[:]...)
	}
}

// result returns the ranges, each starting at its best place if one stands out, and says for which keys one did.
func (s *survey) result() (ranges []Range, found []bool) {
	for k, r := range s.ranges {
		position, ok := s.bestPlace(k)
		if ok {
			r.Start = r.value(position)
		}
		// An agent's own value just short of an end shows that small distances matter. One at the end shows nothing.
		r.stretched = r.startsNearAnEnd() && (ok || r.Start > r.Low && r.Start < r.High)
		ranges, found = append(ranges, r), append(found, ok)
	}
	return ranges, found
}

func (r Range) startsNearAnEnd() bool {
	return min(r.Start-r.Low, r.High-r.Start) < nearEnd*(r.High-r.Low)
}

// bestPlace finds the position of a key around which scores are highest, among those where that is not luck.
func (s *survey) bestPlace(key int) (best float64, found bool) {
	const places = 50
	if len(s.scores) == 0 {
		return 0, false
	}
	mean, deviation := stat.MeanStdDev(s.scores, nil)
	bestLead := 0.0
	for i := range places + 1 {
		place := float64(i) / places
		var lead, weights, squares float64
		for j, score := range s.scores {
			away := (s.positions[j][key] - place) / neighbourhood
			weight := math.Exp(-away * away / 2)
			lead, weights, squares = lead+weight*(score-mean), weights+weight, squares+weight*weight
		}
		shrunk := lead / (weights + 3) // as if three average points were there too
		if lead > clearLead*deviation*math.Sqrt(squares) && shrunk > bestLead {
			best, bestLead, found = place, shrunk, true
		}
	}
	return best, found
}
