package stats

import (
	"errors"
	"math"
)

// SPRT is a generalised sequential probability ratio test over pairs, of
// H0, that a player leads by Elo0, against H1, that it leads by Elo1.
type SPRT struct {
	Elo0, Elo1 float64
	Alpha      float64 // the chance of accepting H1 when H0 holds
	Beta       float64 // the chance of accepting H0 when H1 holds
}

// Verdict is the state of a test.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0"
	AcceptH1  Verdict = "H1"
)

// Check says what is wrong with the test's parameters.
func (s SPRT) Check() error {
	if ordered := -1000 <= s.Elo0 && s.Elo0 < s.Elo1 && s.Elo1 <= 1000; !ordered {
		return errors.New("elo0 must be less than elo1, and both from -1000 to 1000")
	}
	if rates := 0 < s.Alpha && s.Alpha < 0.5 && 0 < s.Beta && s.Beta < 0.5; !rates {
		return errors.New("alpha and beta must be above 0 and below 0.5")
	}
	return nil
}

// Bounds are the log-likelihood ratios at which the test accepts H0 and H1.
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta / (1 - s.Alpha)), math.Log((1 - s.Beta) / s.Alpha)
}

// LLR is the log of how much likelier the pairs are under H1 than under H0.
func (s SPRT) LLR(t Tally) float64 {
	pairs := t.padded(0)
	return pairs.misfit(Expected(s.Elo0)) - pairs.misfit(Expected(s.Elo1))
}

// Verdict judges the pairs so far. The error rates hold if play stops at the first decision.
func (s SPRT) Verdict(t Tally) Verdict {
	lower, upper := s.Bounds()
	switch llr := s.LLR(t); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	}
	return Undecided
}

// misfit is the log-likelihood that the best distribution of pair scores with
// the given mean gives up against the observed one. By Lagrange duality that is
// the maximum of the concave Σ log(1 + λ(x - mean)), over the λ that keep every
// possible score's term positive. No variance is estimated, so none can be zero.
func (s *sample) misfit(mean float64) float64 {
	lo, hi, lambda := -1/(1-mean), 1/mean, 0.0
	for range 40 {
		lambda = (lo + hi) / 2
		if s.sum(func(x float64) float64 { return (x - mean) / (1 + lambda*(x-mean)) }) > 0 {
			lo = lambda
		} else {
			hi = lambda
		}
	}
	return s.sum(func(x float64) float64 { return math.Log1p(lambda * (x - mean)) })
}
