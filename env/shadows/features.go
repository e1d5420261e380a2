package shadows

import (
	"fmt"
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

const sizes = 48 // sizeBucket(MaxSide) is the last

var (
	layout      = features.Layout{Name: "shadows/1", Units: 1, Actions: cutActions(8)}
	boxWidth    = layout.Flags("width", features.Count(sizes))
	boxHeight   = layout.Flags("height", features.Count(sizes))
	spareAcross = layout.Flags("spare-across", features.Count(6))
	spareDown   = layout.Flags("spare-down", features.Count(6))
	jumpsLeft   = layout.Flags("jumps", features.Count(16))
)

// cutActions has an action for each cut across the box with each cut down it, when both are into so many parts.
func cutActions(parts int) features.Axis {
	cuts := parts - 1
	return features.Axis{Size: cuts * cuts, Label: func(action int) string {
		return fmt.Sprintf("right-%d/%d-down-%d/%d", 1+action%cuts, parts, 1+action/cuts, parts)
	}}
}

// cut is how far into a side of the box a cut lies, counting cuts from 0.
func cut(size, cut, parts int) int { return (size*(cut+1) - 1) / parts }

// window is where an action's two cuts meet.
func (b Box) window(action, parts int) Point {
	return Point{b.Min.X + cut(b.Width(), action%(parts-1), parts), b.Min.Y + cut(b.Height(), action/(parts-1), parts)}
}

// Encoder is the feature set shadows/1, which cuts the box in eighths.
type Encoder struct{}

// Next asks for one decision a turn.
func (Encoder) Next(_ *State, plan *env.Plan[Point]) (int, bool) { return 0, plan.Key == env.NoKey }

// Observe gives the size of the box on each axis, how the jumps left compare
// with the digits of that size in binary, and the jumps left. Any cut is legal.
func (Encoder) Observe(s *State, _ *env.Plan[Point], obs *env.Observation) {
	spare := func(size int) int { return s.JumpsLeft - bits.Len(uint(size)) + 2 }
	boxWidth.On(&obs.Facts, sizeBucket(s.Box.Width()))
	spareAcross.On(&obs.Facts, spare(s.Box.Width()))
	boxHeight.On(&obs.Facts, sizeBucket(s.Box.Height()))
	spareDown.On(&obs.Facts, spare(s.Box.Height()))
	jumpsLeft.On(&obs.Facts, s.JumpsLeft)
	obs.AllowBits(0, 1<<layout.Actions.Size-1)
}

// Choose jumps to the window where an action's two cuts meet.
func (Encoder) Choose(s *State, plan *env.Plan[Point], action int) { plan.Add(s.Box.window(action, 8)) }

// sizeBucket counts from 0. It is exact up to 8, then has four buckets an octave.
func sizeBucket(size int) int {
	dropped := bits.Len(uint(size) >> 3)
	return 4*dropped + size>>dropped - 1
}
