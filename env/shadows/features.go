package shadows

import (
	"fmt"
	"math/bits"

	"github.com/broadside/broadside/env"
)

// An action picks one of the cuts across the box and one down it, each in eighths.
const (
	cuts        = 7
	actionCount = cuts * cuts
)

// Where each block of features starts. The first two have a half for each axis.
const (
	fSize        = 0
	fSpare       = fSize + 2*sizes
	fJumps       = fSpare + 2*spares
	featureCount = fJumps + jumpCounts

	sizes      = 48 // sizeBucket(MaxSide) is the last
	spares     = 6
	jumpCounts = 16
	maxActive  = 5
)

// featureNames lets training carry a feature's weights into another set that has the same name.
func featureNames() (names []string) {
	for _, block := range []struct {
		name  string
		count int
	}{{"width", sizes}, {"height", sizes}, {"spare-across", spares}, {"spare-down", spares}, {"jumps", jumpCounts}} {
		for i := 0; i < block.count; i++ {
			names = append(names, fmt.Sprintf("%s-%d", block.name, i))
		}
	}
	return names
}

// Observe gives the size of the box on each axis, how the jumps left compare
// with the digits of that size in binary, and the jumps left. Any cut is legal.
func (s *Seat) Observe(_ int, obs *env.Observation) {
	obs.Features, obs.Legal = obs.Features[:0], 1<<actionCount-1
	for axis, size := range [2]int{s.Box.Width(), s.Box.Height()} {
		spare := clamp(s.JumpsLeft-bits.Len(uint(size))+2, 0, spares-1)
		obs.Features = append(obs.Features, uint16(fSize+axis*sizes+sizeBucket(size)), uint16(fSpare+axis*spares+spare))
	}
	obs.Features = append(obs.Features, uint16(fJumps+clamp(s.JumpsLeft, 0, jumpCounts-1)))
}

// sizeBucket counts from 0. It is exact up to 8, then has four buckets an octave.
func sizeBucket(size int) int {
	dropped := bits.Len(uint(size) >> 3)
	return 4*dropped + size>>dropped - 1
}

// Choose aims at the window where an action's two cuts meet.
func (s *Seat) Choose(_, action int) {
	cut := func(size, eighths int) int { return (size*eighths - 1) / 8 }
	s.Target.X = s.Box.Min.X + cut(s.Box.Width(), 1+action%cuts)
	s.Target.Y = s.Box.Min.Y + cut(s.Box.Height(), 1+action/cuts)
}
