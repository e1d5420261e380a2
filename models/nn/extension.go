package nn

import (
	"math"

	"github.com/broadside/broadside/env"
)

// This file has all that real values and candidates add. Only unpackExtended
// leads here, so a submission whose network has neither leaves it out.

// TableUnit is the fixed-point unit of a table's steps and of its sums, which have 32-bit lanes.
const TableUnit = 1 << 16

const (
	toEmbedding = 7 // the shift from TableUnit to EmbeddingUnit
	fromOutput  = 8 // and from OutputUnit to TableUnit
)

// table has rows of 8-bit levels, each with its own step. Unit u is lane u%2 of word u/2.
type table struct {
	steps []int64
	rows  []words
	width int // of a row, in words of eight
}

// term is a row of a table, and what its levels are multiplied by.
type term struct {
	row    int
	amount uint64
}

// tables is a network's extension.
type tables struct {
	values, candidates table
	score              []int64 // in units of 1/TableUnit
}

// Extended reports whether the network reads real values or scores candidates.
func (s Shape) Extended() bool { return s.Values != 0 || s.Scorer != 0 }

// Decompressor returns the function that a submission calls for this shape.
func (s Shape) Decompressor() func(Compressed) (*Network, error) {
	if s.Extended() {
		return DecompressExtended
	}
	return Decompress
}

// DecompressExtended is Decompress for a network of any shape.
func DecompressExtended(c Compressed) (*Network, error) { return decompress(c, unpackExtended) }

func unpackExtended(p Packed, data *numbers, spare int) (*Network, error) {
	s, rows := p.Shape, p.Shape.CandidateFeatures+p.Shape.CandidateValues
	if s.Values < 0 || s.CandidateFeatures < 0 || s.CandidateValues < 0 || s.Scorer < 0 || s.Scorer%32 != 0 ||
		s.Scorer > MaxHidden || (s.Scorer > 0) == (s.Actions != 0) {
		return nil, errShape
	}
	p.Shape.Actions += s.Scorer // either way, that many outputs come before the value
	n, err := unpack(p, data, spare-s.Values*(2+s.Hidden1)-rows*(2+s.Scorer)-4*s.Scorer)
	if err != nil {
		return nil, err
	}
	t := &tables{values: unpackTable(data, s.Values, s.Hidden1), candidates: unpackTable(data, rows, s.Scorer)}
	for unit := 0; unit < s.Scorer; unit++ {
		t.score = append(t.score, data.next(4))
	}
	n.Shape, n.extension = s, t
	return n, nil
}

func unpackTable(data *numbers, rows, units int) table {
	t := table{rows: make([]words, rows*units/16), width: units / 16}
	for row := 0; row < rows; row++ {
		t.steps = append(t.steps, data.next(2))
		for unit := 0; unit < units; unit++ {
			t.rows[row*t.width+unit/16][unit/2%8] += uint64(data.next(1)) << (unit % 2 * 32)
		}
	}
	return t
}

func (t *tables) runExtended(e *Evaluator, obs *env.Observation) {
	s := &e.net.Shape
	if s.Values > 0 {
		for unit, sum := range t.values.sum(e, nil, obs.Values) {
			word, shift := &e.lanes[unit/4], unit%4*16
			lane := int64(uint16(*word>>shift)) + (int64(sum)+1<<(toEmbedding-1))>>toEmbedding
			*word = *word&^(0xffff<<shift) | uint64(within(lane, 1<<16-1))<<shift
		}
	}
	if s.Scorer == 0 {
		e.scoreActions(obs)
		return
	}
	e.dense(e.net.output, 1<<64-1, e.runHidden())
	e.logits, e.value = e.logits[:0], e.sums[s.Scorer]
	for i := 0; i < len(obs.Candidates) && !obs.ValueOnly; i++ {
		var logit int64
		for unit, sum := range t.candidates.sum(e, obs.Candidates[i].Features, obs.Candidates[i].Values) {
			logit += t.score[unit] * within(int64(sum)+e.sums[unit]>>fromOutput, 255*TableUnit/ActivationUnit)
		}
		e.logits = append(e.logits, logit/(TableUnit*TableUnit/OutputUnit))
	}
}

// within clips n to the range from 0 to most, without a branch, which would often be mispredicted.
func within(n, most int64) int64 {
	n = n&^(n>>63) - most
	return n&(n>>63) + most
}

// sum adds up the features' rows, and the table's last rows times the values.
func (t *table) sum(e *Evaluator, features []uint16, values []float32) []int32 {
	terms, first := e.terms[:0], len(t.steps)-len(values)
	for _, f := range features {
		terms = append(terms, term{int(f) * t.width, uint64(t.steps[f])})
	}
	for i, value := range values {
		if value > env.MaxValue {
			value = env.MaxValue
		} else if value < -env.MaxValue {
			value = -env.MaxValue
		}
		// The product is exact, so every processor rounds it alike. NaN fails both tests, and counts as 0.
		if value > 0 || value < 0 {
			amount := math.RoundToEven(float64(value) * float64(t.steps[first+i]))
			terms = append(terms, term{(first + i) * t.width, uint64(int64(amount))})
		}
	}
	e.terms = terms
	for block := 0; block < t.width; block++ {
		var sums words
		for _, in := range terms {
			r, x := &t.rows[in.row+block], in.amount
			sums[0] += x * r[0]
			sums[1] += x * r[1]
			sums[2] += x * r[2]
			sums[3] += x * r[3]
			sums[4] += x * r[4]
			sums[5] += x * r[5]
			sums[6] += x * r[6]
			sums[7] += x * r[7]
		}
		out := (*[16]int32)(e.totals[16*block:])
		for i, w := range &sums {
			out[2*i], out[2*i+1] = int32(w), int32((w+1<<31)>>32) // that pays back what a negative low lane borrowed
		}
	}
	return e.totals[:16*t.width]
}
