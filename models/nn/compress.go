package nn

import (
	"errors"
	"math"
)

// Compressed is a Packed in fewer characters, for a submission. Its Weights are
// the digits of one long number, which an arithmetic coder made from Bytes bytes.
type Compressed struct {
	Packed
	Bytes int
}

// The coder takes in another digit when its interval is shorter than this.
const shortestSpan = 1 << 40

// Compress loses nothing, and saves about a sixth of the characters, or half for a coarsely rounded network.
func Compress(p Packed) Compressed {
	var digits []rune // of the start of the interval
	span := uint64(1)
	data := decode(p.Weights)
	transcode(p.Shape, data, func(zeros, total uint64, bit int) int {
		for ; span < shortestSpan; span *= radix {
			digits = append(digits, 0)
		}
		split := span / total * zeros
		if bit == 0 {
			span = split
			return 0
		}
		span -= split
		for i, carry := len(digits)-1, split; carry > 0; i-- {
			carry += uint64(digits[i])
			digits[i], carry = rune(carry%radix), carry/radix
		}
		return 1
	})
	for i := range digits {
		digits[i] += firstRune
	}
	p.Weights = string(digits)
	return Compressed{p, len(data)}
}

// Decompress is Unpack for the result of Compress, unless its Shape is Extended.
// It skips line breaks, so literals can be wrapped.
func Decompress(c Compressed) (*Network, error) { return decompress(c, unpack) }

func decompress(c Compressed, layOut func(Packed, *numbers, int) (*Network, error)) (*Network, error) {
	digits, data := []rune(c.Weights+"\n"), make(numbers, c.Bytes) // the line break must be all that is left
	offset, span := uint64(0), uint64(1)                           // where the number lies in the interval, and how long that is
	transcode(c.Shape, data, func(zeros, total uint64, _ int) int {
		for ; span < shortestSpan && len(digits) > 0; digits = digits[1:] {
			if digits[0] >= firstRune {
				offset, span = offset*radix+uint64(digits[0]-firstRune), span*radix
			}
		}
		split := span / total * zeros
		if offset < split {
			span = split
			return 0
		}
		offset, span = offset-split, span-split
		return 1
	})
	if len(digits) != 1 || offset > 0 { // sound digits spell exactly the start of the last interval
		return nil, errors.New("the weights are damaged")
	}
	return layOut(c.Packed, &data, c.Bytes)
}

// transcode replaces each bit of the data with what a coder returns for it. The coder is told how often that bit
// has been zero in like places. Encoder and decoder must agree on every processor, so the arithmetic is exact.
func transcode(s Shape, data []byte, coder func(zeros, total uint64, bit int) int) {
	tallies := map[[2]int]*[256][2]uint32{}
	code := func(at, shift, bits int, context [2]int) int {
		tally := tallies[context]
		if tally == nil {
			tally = new([256][2]uint32)
			tallies[context] = tally
		}
		prefix := 1
		for i := shift + bits - 1; i >= shift; i-- {
			seen := &tally[prefix]
			bit := coder(uint64(seen[0]+1), uint64(seen[0]+seen[1]+2), int(data[at]>>i&1))
			seen[bit] += 4
			data[at] |= byte(bit << i)
			prefix = 2*prefix + bit
		}
		return prefix - 1<<bits
	}
	var above, columnSize [MaxHidden]int
	row, rows := 2*s.Hidden1, s.Features
	for at := 0; at < len(data); at++ {
		if at != row || rows == 0 || at+s.Hidden1/2 >= len(data) {
			code(at, 0, 8, [2]int{0, -1})
			continue
		}
		row, rows = row+1+s.Hidden1/2, rows-1
		if code(at, 0, 8, [2]int{0, -2}) == 0 { // a large step follows, so this row goes as plain bytes
			row += 2
			continue
		}
		// A weight is expected to follow the one above it as closely as the row has so far,
		// and to be as large as those of its row and its column.
		rowSize, agreement, scale := 4, 0, 16
		for unit := 0; unit < s.Hidden1; unit++ {
			expected := 4 * above[unit] * agreement / scale
			spread := int(math.Sqrt(float64(rowSize * (columnSize[unit] + 32) / (4*unit + 16))))
			weight := code(at+1+unit/2, unit%2*4, 4, [2]int{expected, spread}) - 8
			size := int(math.Abs(float64(weight)))
			rowSize += size
			columnSize[unit] += 8*size - columnSize[unit]/16
			agreement += above[unit] * weight
			scale += above[unit] * above[unit]
			above[unit] = weight
		}
		at = row - 1
	}
}
