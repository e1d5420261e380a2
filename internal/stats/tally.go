// Package stats turns results into scores, intervals, sequential tests and
// ratings. Its unit is the pair: two games on one map, one from each seat.
// Those two are correlated, so treating them as independent would mislead.
package stats

import (
	"math"
	"slices"
)

// z is the normal quantile of a two-sided 95% interval.
const z = 1.959964

// Tally counts one player's results.
type Tally struct {
	Wins, Draws, Losses int
	// Repeats counts the games that were the same as an earlier one.
	Repeats int
	// Pairs counts the pairs that hold no repeat, by their mean score: 0, ¼, ½, ¾
	// and 1. Intervals, tests and ratings rest on these alone.
	Pairs [5]int
}

func pairScore(index int) float64 { return float64(index) / 4 }

// Add counts the results (1, 0 or -1) of a pair, or of a lone game, which weighs as a pair in intervals.
func (t *Tally) Add(results ...int) { t.AddPair(results, 0) }

// AddPair is Add for a pair of whose games some may be repeats. Such a pair is
// no evidence: its other game alone would favour one seat.
func (t *Tally) AddPair(results []int, repeats int) {
	sum := 0
	for _, result := range results {
		sum += result
		switch {
		case result > 0:
			t.Wins++
		case result < 0:
			t.Losses++
		default:
			t.Draws++
		}
	}
	if t.Repeats += repeats; repeats == 0 {
		t.Pairs[2+2*sum/len(results)]++
	}
}

// Merge adds the tally of another match.
func (t *Tally) Merge(other Tally) {
	t.Wins, t.Draws, t.Losses = t.Wins+other.Wins, t.Draws+other.Draws, t.Losses+other.Losses
	t.Repeats += other.Repeats
	for i, n := range other.Pairs {
		t.Pairs[i] += n
	}
}

// Distinct is the number of games that differ from each other.
func (t Tally) Distinct() int { return t.Games() - t.Repeats }

// Games is the number of games.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Score is the share of games won, with a draw as half. It is ½ before any game.
func (t Tally) Score() float64 {
	if t.Games() == 0 {
		return 0.5
	}
	return (float64(t.Wins) + float64(t.Draws)/2) / float64(t.Games())
}

// Reversed is the opponent's tally.
func (t Tally) Reversed() Tally {
	t.Wins, t.Losses = t.Losses, t.Wins
	slices.Reverse(t.Pairs[:])
	return t
}

// Interval is a 95% interval for the score. As Agresti and Coull do for a
// proportion, it adds about two won and two lost pairs, so that a clean sweep
// or a run of draws still leaves honest doubt.
func (t Tally) Interval() (lo, hi float64) {
	s := t.padded(z * z / 2)
	mean := s.mean()
	margin := z * math.Sqrt(s.squaredError(mean)) / s.size()
	lo, hi = min(mean-margin, t.Score()), max(mean+margin, t.Score())
	if pairs := t.padded(0); t.Repeats > 0 && pairs.size() > 0 { // repeats move the score, and must only widen
		lo, hi = min(lo, pairs.mean()), max(hi, pairs.mean())
	}
	return max(0, lo), min(1, hi)
}

// sample holds a weight for each pair score.
type sample [5]float64

// padded is the tally's pairs and as many extra won pairs as lost ones.
func (t Tally) padded(extra float64) sample {
	s := sample{0: extra, 4: extra}
	for i, n := range t.Pairs {
		s[i] += float64(n)
	}
	return s
}

func (s sample) sum(f func(score float64) float64) (total float64) {
	for i, weight := range s {
		if weight > 0 {
			total += weight * f(pairScore(i))
		}
	}
	return total
}

func (s sample) size() float64 { return s.sum(func(float64) float64 { return 1 }) }

func (s sample) mean() float64 { return s.sum(func(x float64) float64 { return x }) / s.size() }

func (s sample) squaredError(around float64) float64 {
	return s.sum(func(x float64) float64 { return (x - around) * (x - around) })
}

// eloPerLogit converts log-odds to Elo.
const eloPerLogit = 400 / math.Ln10

// Elo is the rating lead that a score implies. It is infinite at 0 and 1.
func Elo(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

// Expected is the score that a rating lead implies.
func Expected(elo float64) float64 { return 1 / (1 + math.Exp(-elo/eloPerLogit)) }
