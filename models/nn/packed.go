package nn

import (
	"errors"
	"unicode/utf8"

	"github.com/broadside/broadside/env"
)

// Shape is the size of a network: the position's inputs, two hidden layers, and then the outputs.
// Those are a logit for each fixed action, or else the scorer's units, and a value.
type Shape struct {
	Features int
	Hidden1  int // a multiple of 32
	Hidden2  int
	Actions  int // 0 with candidates
	// Shallow says that the value needs only the first layer, so that an Accumulator can give it.
	Shallow bool

	Values int // the real inputs
	// A candidate's own inputs are added to the Scorer's units, of which there are a multiple of 32.
	CandidateFeatures, CandidateValues, Scorer int
}

// MaxHidden is the widest that a hidden layer can be.
const MaxHidden = 512

// Fixed-point units. A hidden unit's output is clipped to [0, 4) and fits a byte.
const (
	EmbeddingUnit  = 1 << 9
	ActivationUnit = 1 << 6
	OutputUnit     = 1 << 24
	// MaxSum bounds a dense unit's sum of weight bytes times activation bytes.
	MaxSum = 1<<(laneBits-1) - 1
)

// Packed is a quantised network in the form that a Go literal can hold.
type Packed struct {
	Shape    Shape
	Discount float32
	Reward   []float32 // the weights of the terms whose discounted changes the value predicts
	// Weights is Encode of these bytes, with signed little-endian numbers:
	//	per Hidden1 unit: a 2-byte bias
	//	per feature: an unsigned step, then Hidden1 nibbles, low first, each worth (nibble-8)*step;
	//	a step over 255 is a 0 and then 2 bytes
	//	per unit of Hidden2, then of the outputs: a 4-byte scale, a 4-byte bias, and a byte per input
	//	per real value, then per feature and per value of a candidate: a 2-byte step, and a byte per unit that it feeds
	//	per unit of the Scorer: a 4-byte weight
	Weights string
}

// Four characters from U+3400 to U+9FFF carry 59 bits. Each counts as one
// toward CodinGame's size limit, and no Unicode normalisation changes it.
const (
	firstRune = 0x3400
	radix     = 0xa000 - firstRune
	groupBits = 59
)

// Encode writes bytes as text, at 14.75 bits a character.
func Encode(data []byte) string {
	var text []byte
	for start := 0; start < 8*len(data); start += groupBits {
		var group uint64
		for i := 0; i < groupBits && start+i < 8*len(data); i++ {
			group |= uint64(data[(start+i)/8]>>((start+i)%8)&1) << i
		}
		for i := 0; i < 4; i++ {
			text = utf8.AppendRune(text, firstRune+rune(group%radix))
			group /= radix
		}
	}
	return string(text)
}

// decode reverses Encode, but for zero padding. It skips line breaks.
func decode(text string) []byte {
	data := make([]byte, len(text))
	group, weight, bit := uint64(0), uint64(1), 0
	for _, r := range text {
		if r < firstRune {
			continue
		}
		group += uint64(r-firstRune) * weight
		weight *= radix
		if weight == radix*radix*radix*radix {
			for i := 0; i < groupBits; i++ {
				data[bit/8] |= byte(group>>i&1) << (bit % 8)
				bit++
			}
			group, weight = 0, 1
		}
	}
	return data[:bit/8]
}

// numbers reads little-endian signed integers.
type numbers []byte

func (d *numbers) next(size int) (n int64) {
	for i, b := range (*d)[:size] {
		n |= int64(b) << (8 * i)
	}
	*d = (*d)[size:]
	return n << (64 - 8*size) >> (64 - 8*size) // the shift back copies the sign bit
}

// Unpack lays the weights out for inference.
func Unpack(p Packed) (*Network, error) {
	data := numbers(decode(p.Weights))
	if p.Shape.Extended() {
		return unpackExtended(p, &data, len(data))
	}
	return unpack(p, &data, len(data))
}

var errShape = errors.New("the packed weights do not match the network's shape")

// unpack reads the three layers that every network has. With any padding, they take spare bytes.
func unpack(p Packed, data *numbers, spare int) (*Network, error) {
	s := p.Shape
	spare -= 2*s.Hidden1 + s.Features*(1+s.Hidden1/2) + s.Hidden2*(8+s.Hidden1) + (s.Actions+1)*(8+s.Hidden2)
	if s.Features < 0 || s.Hidden1 < 1 || s.Hidden1%32 != 0 || s.Hidden1 > MaxHidden ||
		s.Hidden2 < 1 || s.Hidden2 > MaxHidden || s.Actions < 1 || s.Actions > env.MaxActions || spare < 0 {
		return nil, errShape
	}
	width := s.Hidden1 / 4
	l := embedding{bias: make([]uint64, width), rows: make([]uint64, (s.Features+1)*width), zeros: uint16(s.Features)}
	for unit := 0; unit < s.Hidden1; unit++ {
		// Half an activation step makes the later shift round to nearest.
		addToLane(l.bias, unit, laneMiddle+data.next(2)+1<<(embeddingShift-1))
	}
	for f := 0; f < s.Features; f++ {
		step := data.next(1) & 255
		if step == 0 && spare >= 2 {
			step, spare = data.next(2), spare-2
		}
		if uint64(step) > 255 || s.Features > 1<<16-1 { // with so many, no number is left for the row of zeros
			if l.wide == nil {
				l.wide = make([]bool, s.Features)
			}
			l.wide[f] = true
		}
		for unit := 0; unit < s.Hidden1; unit++ {
			addToLane(l.rows[f*width:], unit, (int64((*data)[unit/2]>>(unit%2*4)&15)-8)*step)
		}
		*data = (*data)[s.Hidden1/2:]
	}
	if spare > 8 {
		return nil, errShape
	}
	n := &Network{Shape: s, Discount: p.Discount, Reward: p.Reward, embedding: l}
	n.hidden = unpackDense(data, s.Hidden1, s.Hidden2)
	n.output = unpackDense(data, s.Hidden2, s.Actions+1)
	return n, nil
}

func unpackDense(data *numbers, inputs, outputs int) []denseBlock {
	blocks := make([]denseBlock, (outputs+denseUnits-1)/denseUnits)
	for unit := 0; unit < outputs; unit++ {
		block, i := &blocks[unit/denseUnits], unit%denseUnits
		block.scale[i] = data.next(4)
		block.bias[i] = data.next(4) - block.scale[i]*(MaxSum+1)
		for input := 0; input < inputs; input++ {
			block.rows[input][i%8] += uint64(data.next(1)) << (i / 8 * laneBits)
		}
	}
	return blocks
}
