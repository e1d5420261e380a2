package plane

import "math"

// Compass returns n unit vectors at even angles, starting along the x axis.
// They are rounded to nine places, which makes them the same on every machine.
func Compass(n int) []Vec {
	directions := make([]Vec, n)
	for i := range directions {
		directions[i] = Polar(2*math.Pi*float64(i)/float64(n), 1e9).Round().Scale(1e-9)
	}
	return directions
}

// Steer returns the change of velocity, no longer than most, that brings a disc nearest to a point after a time.
// It allows for drift, and eases off so as not to overshoot. With friction, time is the distance that a speed of 1 coasts.
func (d *Disc) Steer(to Vec, time, most float64) Vec {
	return to.Sub(d.At(time)).Scale(1 / time).Limit(most)
}

// Shortlist keeps the few cheapest of any number of things, such as the nearest targets. The zero value is empty.
type Shortlist struct {
	count int
	items [8]int
	costs [8]float64
}

// Offer adds an item, if it is among the eight cheapest so far. Of equal ones the earlier stays ahead.
func (s *Shortlist) Offer(item int, cost float64) {
	if s.count < len(s.items) {
		s.count++
	} else if cost >= s.costs[s.count-1] {
		return
	}
	i := s.count - 1
	for ; i > 0 && cost < s.costs[i-1]; i-- {
		s.items[i], s.costs[i] = s.items[i-1], s.costs[i-1]
	}
	s.items[i], s.costs[i] = item, cost
}

// Best returns up to n of the items, cheapest first.
func (s *Shortlist) Best(n int) []int {
	if n > s.count {
		n = s.count
	}
	return s.items[:n]
}

// Nearness is 1 where two points meet, a half when they are a distance apart, and 0 far away. As an
// input it is bounded and tells most about what is close, and a sum of it describes any number of things.
func Nearness(a, b Vec, distance float64) float64 {
	square := float64(distance * distance)
	return square / (square + a.Sub(b).Square())
}
