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
		if opinion == nil || opinion.Value == nil {
			continue
		}
		last.To = *opinion.Value
		if last.Turn > 0 && last.To < last.From {
			falls = append(falls, last)
		}
		last = Fall{Turn: i + 1, From: *opinion.Value}
	}
	slices.SortStableFunc(falls, func(a, b Fall) int { return cmp.Compare(b.From-b.To, a.From-a.To) })
	return falls
}

// Disagreement is how far advice departs from what was played.
type Disagreement struct {
	Orders int // that would be changed
	// Gap adds up how much better the advised orders were judged to be: by a
	// search's merit, or else by the model's probability. Without either it is 0.
	Gap float64
}

// Compare puts the greater disagreement first.
func (d Disagreement) Compare(other Disagreement) int {
	return cmp.Or(cmp.Compare(other.Gap, d.Gap), other.Orders-d.Orders)
}

// Disagree compares the orders that advice came to with those played.
func Disagree(opinion *Opinion) (d Disagreement) {
	for _, played := range opinion.Played.Decisions {
		advised := opinion.Asked.Find(played.Key).Order
		if played.Order == advised || played.Order == "" {
			continue
		}
		d.Orders++
		tried := slices.DeleteFunc(slices.Clone(played.Weighed), func(c Candidate) bool { return c.Tries == 0 })
		if len(tried) > 0 {
			d.Gap += max(merit(tried, advised)-merit(tried, played.Order), 0)
		} else {
			d.Gap += max(played.chance(advised)-played.chance(played.Order), 0)
		}
	}
	d.Orders += len(without(opinion.Played.Rest, opinion.Asked.Rest))
	return d
}

// gives reports whether a choice comes to a Decision's Order.
func (c Choice) gives(order string) bool { return c.whole && c.Order == order || c.String() == order }

// merit takes an order that the search did not try to be as bad as the worst that it did.
func merit(tried []Candidate, order string) float64 {
	if i := slices.IndexFunc(tried, func(c Candidate) bool { return c.gives(order) }); i >= 0 {
		return tried[i].Merit
	}
	return slices.MinFunc(tried, func(a, b Candidate) int { return cmp.Compare(a.Merit, b.Merit) }).Merit
}

func (d Decision) chance(order string) (sum float64) {
	for i, chance := range d.Chances {
		if d.Choices[i].gives(order) {
			sum += chance
		}
	}
	return sum
}
