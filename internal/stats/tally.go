// Package stats turns results into scores, intervals, sequential tests and
// ratings. Its unit is the pair: the games on one map, one from each of up to four
// seats. Those are correlated, so treating them as independent would mislead.
package stats

import (
	"math"
	"slices"
)

// z is the normal quantile of a two-sided 95% interval.
const z = 1.959964

// steps divides the scores from 0 to 1 so that a whole pair's falls on a step, for up to four seats.
const steps = 24

// Histogram counts pairs by their mean score, in equal steps from 0 to 1.
type Histogram [steps + 1]int

// PairScores is how many scores a whole pair can have. With two seats they are 0, ¼, ½, ¾ and 1.
func PairScores(seats int) int { return 2*seats*max(seats-1, 1) + 1 }

// Counts has the count for each of the PairScores.
func (h Histogram) Counts(seats int) (counts []int) {
	for step := 0; step <= steps; step += steps / (PairScores(seats) - 1) {
		counts = append(counts, h[step])
	}
	return counts
}

// Tally counts one player's results.
type Tally struct {
	// A game is won by ranking first alone, and drawn by sharing the first rank.
	Wins, Draws, Losses int
	// Repeats counts the games that were the same as an earlier one.
	Repeats int
	// Repeated has the pairs that hold a repeat, and Fresh has the others.
	Fresh, Repeated Histogram

	points int
}

// WithPairs returns a tally that has only its counts of games, completed with the Counts of its whole pairs.
func (t Tally) WithPairs(seats int, fresh, repeated []int) Tally {
	fill := func(h *Histogram, counts []int) {
		for i, n := range counts {
			step := i * steps / (PairScores(seats) - 1)
			h[step] = n
			t.points += n * step * seats * gamePoints / steps
		}
	}
	fill(&t.Fresh, fresh)
	fill(&t.Repeated, repeated)
	return t
}

// Add counts a pair, of whose games so many were repeats. A match's last pair may
// lack some games, and weighs as a whole one in intervals.
func (t *Tally) Add(places []Place, repeats int) {
	points := 0
	for _, place := range places {
		points += place.points()
		switch {
		case place.Lost():
			t.Losses++
		case place.Level > 0:
			t.Draws++
		default:
			t.Wins++
		}
	}
	t.points += points
	t.Repeats += repeats
	step := int(math.Round(float64(points*steps) / float64(gamePoints*len(places))))
	if repeats == 0 {
		t.Fresh[step]++
	} else {
		t.Repeated[step]++
	}
}

// Merge adds the tally of another match.
func (t *Tally) Merge(other Tally) {
	t.Wins, t.Draws, t.Losses = t.Wins+other.Wins, t.Draws+other.Draws, t.Losses+other.Losses
	t.Repeats += other.Repeats
	t.points += other.points
	for step := range t.Fresh {
		t.Fresh[step] += other.Fresh[step]
		t.Repeated[step] += other.Repeated[step]
	}
}

// Games is the number of games.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Distinct is the number of games that differ from each other.
func (t Tally) Distinct() int { return t.Games() - t.Repeats }

// Weight is what each pair is worth as evidence: the share of the games that are distinct. Leaving
// repeats out would bias an estimate, since a line that is often played would count as a rare one does.
func (t Tally) Weight() float64 { return float64(t.Distinct()) / float64(max(t.Games(), 1)) }

// Score is the mean of the games' scores. It is ½ before any game.
func (t Tally) Score() float64 {
	if t.Games() == 0 {
		return 0.5
	}
	return float64(t.points) / float64(gamePoints*t.Games())
}

// MeanRank counts from 1. Players who tie share the mean of the ranks that they cover.
func (t Tally) MeanRank(seats int) float64 { return float64(seats) - t.Score()*float64(seats-1) }

// Reversed is the opponent's tally.
func (t Tally) Reversed() Tally {
	t.Wins, t.Losses = t.Losses, t.Wins
	t.points = gamePoints*t.Games() - t.points
	slices.Reverse(t.Fresh[:])
	slices.Reverse(t.Repeated[:])
	return t
}

// Interval is a 95% interval for the score. As Agresti and Coull do for a
// proportion, it adds about two won and two lost pairs, so that a clean sweep
// or a run of draws still leaves honest doubt.
func (t Tally) Interval() (lo, hi float64) {
	s := t.padded(z * z / 2)
	mean := s.mean()
	margin := z * math.Sqrt(s.squaredError(mean)) / s.size()
	return max(0, min(mean-margin, t.Score())), min(1, max(mean+margin, t.Score()))
}

// sample holds a weight for each step of a pair's score.
type sample [steps + 1]float64

// padded is the tally's pairs, each at its Weight, and as many extra won pairs as lost ones.
func (t Tally) padded(extra float64) *sample {
	s := &sample{0: extra, steps: extra}
	for step := range s {
		// Dividing last makes any number of copies of a pair weigh exactly 1.
		s[step] += float64(t.Fresh[step]+t.Repeated[step]) * float64(t.Distinct()) / float64(max(t.Games(), 1))
	}
	return s
}

func (s *sample) sum(f func(score float64) float64) (total float64) {
	for step, weight := range s {
		if weight > 0 {
			total += weight * f(float64(step)/steps)
		}
	}
	return total
}

func (s *sample) size() float64 { return s.sum(func(float64) float64 { return 1 }) }

func (s *sample) mean() float64 { return s.sum(func(x float64) float64 { return x }) / s.size() }

func (s *sample) squaredError(around float64) float64 {
	return s.sum(func(x float64) float64 { return (x - around) * (x - around) })
}

// eloPerLogit converts log-odds to Elo.
const eloPerLogit = 400 / math.Ln10

// Elo is the rating lead that a score implies. It is infinite at 0 and 1.
func Elo(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

// Expected is the score that a rating lead implies.
func Expected(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloPerLogit)) }
