package tune

import (
	"math"
	"math/rand/v2"
	"slices"
)

// search climbs a noisy function on the unit cube by a separable natural evolution strategy. Like SPSA it learns
// from mirrored trials around a centre, and moves every key at once. Unlike SPSA it also learns how far to stray
// along each key, so it needs no step sizes from the user.
type search struct {
	centre, spread []float64
	rng            *rand.Rand
	offsets        [][]float64 // of the round's trials, in spreads

	planned, done int       // trials, each of two mirrored points
	noise         float64   // a running mean of the squared difference between a trial's two scores
	average       []float64 // of the centre, once the search has settled
	averaged      int
}

const (
	widestSpread, narrowestSpread = 0.4, 0.002
	// settledAfter is the share of the trials after which the centre mostly wanders, so that its average is better.
	settledAfter = 0.6
)

func newSearch(start []float64, trials int, seed uint64) *search {
	// With many keys astray at once, each must stray less for the agent to stay worth testing.
	spread := 0.35 / math.Pow(float64(len(start)), 0.25)
	return &search{
		centre: slices.Clone(start), spread: slices.Repeat([]float64{spread}, len(start)),
		rng: rand.New(rand.NewPCG(seed, 1)), planned: trials, noise: 0.1, average: make([]float64, len(start)),
	}
}

// ask returns the next round's trials, or none at the end.
func (s *search) ask() (trials [][2][]float64) {
	s.offsets = nil
	for range min(roundSize(s.planned), s.planned-s.done) {
		var offset, ahead, behind []float64
		for k, centre := range s.centre {
			z := s.rng.NormFloat64()
			offset = append(offset, z)
			ahead = append(ahead, clamp(centre+z*s.spread[k], 0, 1))
			behind = append(behind, clamp(centre-z*s.spread[k], 0, 1))
		}
		s.offsets, trials = append(s.offsets, offset), append(trials, [2][]float64{ahead, behind})
	}
	return trials
}

// tell takes the scores, from 0 to 1, of the points that ask last gave.
func (s *search) tell(scores [][2]float64) {
	var squares, meanSum float64
	for _, score := range scores {
		squares += (score[0] - score[1]) * (score[0] - score[1]) / float64(len(scores))
		meanSum += (score[0] + score[1]) / float64(len(scores))
	}
	// At this rate luck alone moves the centre about two spreads in all, whatever the budget, the number of keys and
	// the noise. Dividing by the noise also keeps the search moving when nearly every game is won, or lost.
	s.noise += 0.3 * (squares - s.noise)
	rate := 2 / math.Sqrt((s.noise+0.01)*float64(s.planned*len(s.centre)))
	for k := range s.centre {
		var slope, curve float64
		for i, score := range scores {
			z := s.offsets[i][k]
			slope += z * (score[0] - score[1])
			curve += (z*z - 1) * (score[0] + score[1] - meanSum) // negative if straying far does harm
		}
		s.centre[k] = clamp(s.centre[k]+rate*s.spread[k]*slope, 0, 1)
		s.spread[k] = clamp(s.spread[k]*math.Exp(rate/4*curve), narrowestSpread, widestSpread)
	}
	s.done += len(scores)
	if float64(s.done) > settledAfter*float64(s.planned) {
		s.averaged++
		for k, centre := range s.centre {
			s.average[k] += (centre - s.average[k]) / float64(s.averaged)
		}
	}
}

// narrow shrinks every spread by a factor.
func (s *search) narrow(factor float64) {
	for k := range s.spread {
		s.spread[k] = max(factor*s.spread[k], narrowestSpread)
	}
}

// best is the point that the search would choose now.
func (s *search) best() []float64 {
	if s.averaged > 0 {
		return s.average
	}
	return s.centre
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }
