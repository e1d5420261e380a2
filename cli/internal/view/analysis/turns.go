package analysis

import (
	"cmp"
	"slices"
)

// Fall is a drop in the model's value, from one of a player's turns to its next.
type Fall struct {
	Turn     int // counted from 1
	From, To float64
}

// Falls lists the drops in one player's opinions, the largest first.
func Falls(opinions []*Opinion) (falls []Fall) {
	last := Fall{}
	for i, opinion := range opinions {
		if opinion == nil {
			continue
		}
		if last.To = opinion.Value; last.Turn > 0 && last.To < last.From {
			falls = append(falls, last)
		}
		last = Fall{Turn: i + 1, From: opinion.Value}
	}
	slices.SortStableFunc(falls, func(a, b Fall) int { return cmp.Compare(b.From-b.To, a.From-a.To) })
	return falls
}

// Disagreement is how far advice departs from what was played.
type Disagreement struct {
	Units int // that were given other orders
	// Gap adds up how much better the advised orders were judged to be: by a
	// search's merit, or else by the model's probability. Without either it is 0.
	Gap float64
}

// Compare puts the greater disagreement first.
func (d Disagreement) Compare(other Disagreement) int {
	return cmp.Or(cmp.Compare(other.Gap, d.Gap), other.Units-d.Units)
}

// Disagree compares the orders that advice came to with those played. opinion may be nil.
func Disagree(played, advised Orders, advice *Advice, opinion *Opinion) (d Disagreement) {
	for unit := range played {
		if played[unit] == advised[unit] || played[unit] == "" {
			continue
		}
		d.Units++
		tried := slices.DeleteFunc(slices.Clone(advice.Candidates[unit]), func(c Candidate) bool { return c.Tries == 0 })
		if len(tried) > 0 {
			d.Gap += max(merit(tried, advised[unit])-merit(tried, played[unit]), 0)
		} else if opinion != nil {
			d.Gap += max(chance(opinion.Options[unit], advised[unit])-chance(opinion.Options[unit], played[unit]), 0)
		}
	}
	return d
}

// merit takes an order that the search did not try to be as bad as the worst that it did.
func merit(tried []Candidate, order string) float64 {
	if i := slices.IndexFunc(tried, func(c Candidate) bool { return c.Order == order }); i >= 0 {
		return tried[i].Merit
	}
	return slices.MinFunc(tried, func(a, b Candidate) int { return cmp.Compare(a.Merit, b.Merit) }).Merit
}

func chance(options []Option, order string) (sum float64) {
	for _, option := range options {
		if option.Order == order {
			sum += option.Chance
		}
	}
	return sum
}
