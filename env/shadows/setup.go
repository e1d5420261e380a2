package shadows

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/broadside/broadside/env"
)

// The names of the options. The seed decides whatever they leave open.
const (
	OptionWidth  = "width"
	OptionHeight = "height"
	OptionJumps  = "jumps"
	OptionStartX = "startX"
	OptionStartY = "startY"
	OptionBombX  = "bombX"
	OptionBombY  = "bombY"
)

// Reset draws a building, a start and a bomb.
func (s *State) Reset(setup env.Setup) error {
	var err error
	choose := func(name string, lo, hi, value int) int {
		value = setup.Option(name, value)
		if err == nil && (value < lo || value > hi) {
			err = fmt.Errorf("%s is %d: want %d to %d", name, value, lo, hi)
		}
		return value
	}
	rng := env.Rand(setup.Seed)
	// Unless the options force it, a draw puts the bomb at the start half the time at worst.
	for try := 0; try < 64; try++ {
		w, h := choose(OptionWidth, 1, MaxSide, drawSide(&rng)), choose(OptionHeight, 1, MaxSide, drawSide(&rng))
		jumps := choose(OptionJumps, 1, MaxJumps, tightJumps(w, h))
		start := Point{choose(OptionStartX, 0, w-1, rng.Intn(w)), choose(OptionStartY, 0, h-1, rng.Intn(h))}
		bomb := Point{choose(OptionBombX, 0, w-1, rng.Intn(w)), choose(OptionBombY, 0, h-1, rng.Intn(h))}
		if err != nil {
			return err
		}
		if start != bomb {
			s.Bomb = bomb
			s.start(w, h, jumps, start)
			s.narrow(start.toward(bomb))
			return nil
		}
	}
	return errors.New("the bomb must be at another window than the start")
}

// drawSide returns n with a chance in proportion to 1/n, which is even on a log
// scale. It uses only integers, so that every machine draws the same building.
func drawSide(rng *env.Rand) int {
	for {
		octave := 1 << rng.Intn(bits.Len(MaxSide))
		if n := octave + rng.Intn(octave); n <= MaxSide && rng.Intn(n) < octave {
			return n
		}
	}
}

// tightJumps is just enough for halving from any start: the first direction
// leaves at most side-1 windows on an axis, and k jumps cover 2^k - 1.
func tightJumps(width, height int) int {
	return clamp(bits.Len(uint((width-1)|(height-1))), 2, MaxJumps)
}
