package nn

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/broadside/broadside/env"
)

func FuzzEncode(f *testing.F) {
	for size := range groupBits + 1 {
		f.Add(bytes.Repeat([]byte{0xff}, size))
	}
	f.Add([]byte("\x00\x01 any bytes at all \x80\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := Encode(data)
		if strings.ContainsFunc(text, func(r rune) bool { return r < 0x3400 || r > 0x9fff }) {
			t.Fatalf("%q leaves the safe range", text)
		}
		if units, want := len(utf16.Encode([]rune(text))), (8*len(data)+58)/59*4; units != want {
			t.Fatalf("%d bytes take %d UTF-16 units, want %d", len(data), units, want)
		}
		wrapped := strings.Join(strings.Split(text, ""), "\r\n")
		for _, got := range [][]byte{decode(text), decode(wrapped)} {
			if padding, ok := bytes.CutPrefix(got, data); !ok || len(padding) > 7 || len(bytes.Trim(padding, "\x00")) > 0 {
				t.Fatalf("%x comes back as %x", data, got)
			}
		}
	})
}

// plain is a quantised network held one number at a time.
type plain struct {
	shape              Shape
	bias, steps        []int64
	embedding          [][]int64
	dense              [2][]plainUnit
	values, candidates []plainRow
	score              []int64
	data               []byte
}

type plainRow struct {
	step   int64
	levels []int64
}

type plainUnit struct {
	scale, bias int64
	weights     []int64
}

// randomNetwork writes the bytes as Packed describes them.
func randomNetwork(rng *rand.Rand, s Shape) (p plain) {
	between := func(lo, hi int64) int64 { return lo + rng.Int64N(hi-lo+1) }
	p.shape = s
	for range s.Hidden1 {
		p.bias = append(p.bias, between(-1000, 1000))
		p.data = binary.LittleEndian.AppendUint16(p.data, uint16(p.bias[len(p.bias)-1]))
	}
	for range s.Features {
		step, row := between(1, 255), []int64(nil)
		if rng.IntN(20) == 0 {
			step = between(256, 4000)
			p.data = binary.LittleEndian.AppendUint16(append(p.data, 0), uint16(step))
		} else {
			p.data = append(p.data, byte(step))
		}
		p.steps = append(p.steps, step)
		for range s.Hidden1 / 2 {
			nibbles := between(0, 255)
			p.data, row = append(p.data, byte(nibbles)), append(row, (nibbles%16-8)*step, (nibbles/16-8)*step)
		}
		p.embedding = append(p.embedding, row)
	}
	for layer, size := range [2][2]int{{s.Hidden1, s.Hidden2}, {s.Hidden2, s.Actions + s.Scorer + 1}} {
		for range size[1] {
			unit := plainUnit{scale: between(1, 1000), bias: between(-OutputUnit, OutputUnit)}
			p.data = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(p.data, uint32(unit.scale)),
				uint32(unit.bias))
			for largest := min(127, MaxSum/255/int64(size[0])); len(unit.weights) < size[0]; {
				w := between(-largest, largest)
				p.data, unit.weights = append(p.data, byte(w)), append(unit.weights, w)
			}
			p.dense[layer] = append(p.dense[layer], unit)
		}
	}
	table := func(rows, units int) (all []plainRow) {
		for range rows {
			row := plainRow{step: between(1, 600)}
			p.data = binary.LittleEndian.AppendUint16(p.data, uint16(row.step))
			for range units {
				level := between(-127, 127)
				p.data, row.levels = append(p.data, byte(level)), append(row.levels, level)
			}
			all = append(all, row)
		}
		return all
	}
	p.values, p.candidates = table(s.Values, s.Hidden1), table(s.CandidateFeatures+s.CandidateValues, s.Scorer)
	for unit := range s.Scorer {
		p.score = append(p.score, between(-TableUnit, TableUnit))
		p.data = binary.LittleEndian.AppendUint32(p.data, uint32(p.score[unit]))
	}
	return p
}

func tableSum(rows []plainRow, facts env.Facts, unit int) (sum int64) {
	for _, f := range facts.Features {
		sum += rows[f].step * rows[f].levels[unit]
	}
	for i, row := range rows[len(rows)-len(facts.Values):] {
		if value := float64(facts.Values[i]); !math.IsNaN(value) {
			sum += int64(math.RoundToEven(min(max(value, -env.MaxValue), env.MaxValue)*float64(row.step))) * row.levels[unit]
		}
	}
	return sum
}

// run returns the logit of each of the observation's actions, and the value.
func (p *plain) run(obs *env.Observation) (logits []int64, value int64) {
	sums, unit := append([]int64(nil), p.bias...), int64(EmbeddingUnit)
	for i := range sums {
		for _, f := range obs.Features {
			sums[i] += p.embedding[f][i]
		}
		sums[i] += (tableSum(p.values, env.Facts{Values: obs.Values}, i) + 64) >> 7
	}
	for _, layer := range p.dense {
		next, step := make([]int64, len(layer)), unit/ActivationUnit
		for i, u := range layer {
			for input, w := range u.weights {
				next[i] += w * min(max(sums[input]+step/2, 0)/step, 255)
			}
			next[i] = next[i]*u.scale + u.bias
		}
		sums, unit = next, OutputUnit
	}
	for i, action := range obs.Actions {
		if p.shape.Scorer == 0 {
			logits = append(logits, sums[action])
			continue
		}
		var logit int64
		for unit, weight := range p.score {
			logit += weight * min(max(tableSum(p.candidates, obs.Candidates[i], unit)+sums[unit]>>8, 0), 255<<10)
		}
		logits = append(logits, logit/256)
	}
	return logits, sums[len(sums)-1]
}

// randomObservation has up to so many features. A few of its values are out of bounds.
func randomObservation(rng *rand.Rand, s Shape, most int) *env.Observation {
	fill := func(facts *env.Facts, features, most int) {
		for range rng.IntN(most) * min(features, 1) {
			facts.Features = append(facts.Features, uint16(rng.IntN(features)))
		}
		odd := []float64{0, 8, -20, math.Inf(1), math.NaN()}
		for i := range facts.Values {
			facts.Values[i] = float32(rng.NormFloat64())
			if rng.IntN(20) == 0 {
				facts.Values[i] = float32(odd[rng.IntN(len(odd))])
			}
		}
	}
	obs := new(env.Observation)
	obs.Clear(s.Values, s.CandidateValues)
	fill(&obs.Facts, s.Features, most)
	for action := range s.Actions {
		if rng.IntN(1+s.Actions/8) == 0 || action == s.Actions-1 && len(obs.Actions) == 0 {
			obs.Allow(action)
		}
	}
	for i := range min(s.Scorer, 1) * []int{1, 5, 30, env.MaxActions + 9}[rng.IntN(31)/10] {
		fill(obs.Offer(7-3*i), s.CandidateFeatures, 12)
	}
	return obs
}

func fixed(features, hidden1, hidden2, actions int) Shape {
	return Shape{Features: features, Hidden1: hidden1, Hidden2: hidden2, Actions: actions}
}

var extendedShapes = []Shape{
	{Features: 9, Values: 20, Hidden1: 64, Hidden2: 8, Actions: 30},
	{Values: 3, Hidden1: 32, Hidden2: 8, CandidateValues: 2, Scorer: 32},
	{Features: 9, Hidden1: 32, Hidden2: 8, CandidateFeatures: 40, Scorer: 32},
	{Features: 9, Values: env.MaxValues, Hidden1: 96, Hidden2: 30, CandidateFeatures: 5, CandidateValues: 7, Scorer: 64},
}

func (p *plain) evaluator(t *testing.T) *Evaluator {
	net, err := Unpack(Packed{Shape: p.shape, Weights: Encode(p.data)})
	if err != nil {
		t.Fatal(err)
	}
	return net.NewEvaluator()
}

func TestPackedLanesEqualPlainArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range append([]Shape{
		fixed(1, 32, 1, 1), fixed(50, 64, 32, 23), fixed(50, 96, 25, 24), fixed(9, MaxHidden, MaxHidden, 64),
		fixed(3, 32, 5, env.MaxActions),
	}, extendedShapes...) {
		p := randomNetwork(rng, shape)
		e := p.evaluator(t)
		for trial := range 50 {
			obs := randomObservation(rng, shape, 12)
			if shape.Values == 0 && trial%2 == 1 {
				obs = randomObservation(rng, shape, 300) // a long list overflows a lane
			}
			e.Run(obs)
			logits, value := p.run(obs)
			if want := float32(value) / OutputUnit; e.Value() != want {
				t.Fatalf("%+v: the value is %v, want %v", shape, e.Value(), want)
			}
			best := logits[obs.Index(e.Best())]
			for i, logit := range logits {
				if want := float32(logit-best) / OutputUnit; e.Logit(i) != want || logit > best+63 {
					t.Fatalf("%+v: logit %d is %v, want %v", shape, i, e.Logit(i), want)
				}
			}
			if allocs := testing.AllocsPerRun(5, func() { e.Run(obs); e.Sample(1) }); allocs != 0 {
				t.Fatalf("%+v: %v allocations a run", shape, allocs)
			}
		}
	}
}

// A sum with a wide row takes many times as long, so one such row must not slow the sums that are without it.
func TestOnlyRowsWithLongStepsAreWide(t *testing.T) {
	p := randomNetwork(rand.New(rand.NewPCG(1, 2)), fixed(200, 32, 1, 1))
	wide := p.evaluator(t).net.embedding.wide
	for f, step := range p.steps {
		if wide[f] != (step > 255) {
			t.Errorf("row %d has a step of %d, and wide is %v", f, step, wide[f])
		}
	}
}

func TestWideRowsThatTakeALaneAllTheWayRoundAreClipped(t *testing.T) {
	l := embedding{bias: []uint64{laneTops}, rows: []uint64{1 << 13, 0}, zeros: 1, wide: []bool{true}}
	var lanes [1]uint64
	l.sum(lanes[:], make([]uint16, 8))
	if want := uint64(laneTops | 0xffff); lanes[0] != want {
		t.Errorf("the lanes are %x, want %x", lanes[0], want)
	}
}

func TestCompressedWeightsGiveTheSameNetwork(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 4))
		shape := fixed(1+rng.IntN(50), 32<<rng.IntN(3), 1+rng.IntN(32), 1+rng.IntN(23))
		if int(seed) < len(extendedShapes) {
			shape = extendedShapes[seed]
		}
		p, decompress := randomNetwork(rng, shape), shape.Decompressor()
		packed := Packed{Shape: p.shape, Weights: Encode(p.data)}
		want, _ := Unpack(packed)
		small := Compress(packed)
		digits := []rune(small.Weights)
		small.Weights = "\n" + string(digits[:50]) + "\r\n" + string(digits[50:])
		if got, err := decompress(small); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: the networks differ (error %v)", p.shape, err)
		}
		if _, err := Decompress(small); (err != nil) != shape.Extended() {
			t.Errorf("%v: Decompress gives the error %v", shape, err)
		}
		for _, damaged := range [][]rune{digits[1:], digits[:len(digits)/2], append(digits, digits[:9]...)} {
			small.Weights = string(damaged)
			if _, err := decompress(small); err == nil {
				t.Errorf("%v: %d characters pass for %d", p.shape, len(damaged), len(digits))
			}
		}
	}
}

func TestUnpackRefusesWeightsOfAnotherShape(t *testing.T) {
	p := randomNetwork(rand.New(rand.NewPCG(2, 2)), fixed(10, 32, 8, 5))
	weights := Encode(p.data)
	for _, bad := range []Packed{
		{Weights: weights},
		{Shape: Shape{Features: 10, Values: 1, Hidden1: 32, Hidden2: 8, Actions: 5}, Weights: weights},
		{Shape: Shape{Features: 10, Values: -1, Hidden1: 32, Hidden2: 8, Actions: 5}, Weights: weights},
		{Shape: Shape{Features: 10, Hidden1: 32, Hidden2: 8, Scorer: 5}, Weights: weights},
		{Shape: p.shape},
		{Shape: p.shape, Weights: Encode(p.data[:len(p.data)-8])},
		{Shape: p.shape, Weights: weights + weights},
		{Shape: fixed(11, 32, 8, 5), Weights: weights},
		{Shape: fixed(10, 32, 8, 4), Weights: weights},
		{Shape: fixed(-10, -32, 8, 5), Weights: weights},
		{Shape: fixed(10, 48, 8, 5), Weights: Encode(randomNetwork(rand.New(rand.NewPCG(2, 2)), fixed(10, 48, 8, 5)).data)},
	} {
		if _, err := Unpack(bad); err == nil {
			t.Errorf("%v with %d bytes of text is accepted", bad.Shape, len(bad.Weights))
		}
	}
}

func TestChoicesFollowTheSoftmaxOfLegalActions(t *testing.T) {
	const draws = 1 << 12
	rng := rand.New(rand.NewPCG(3, 3))
	for _, shape := range []Shape{fixed(40, 32, 16, 64), extendedShapes[1]} {
		p := randomNetwork(rng, shape)
		e := p.evaluator(t)
		for range 20 {
			obs := randomObservation(rng, shape, 3)
			e.Run(obs)
			drawn, total := map[int]float64{}, 0.0
			for i := range obs.Actions {
				total += math.Exp(float64(e.Logit(i)))
			}
			for i := range uint32(draws) {
				drawn[e.Sample(i<<20|i<<8|0xff)] += 1.0 / draws
			}
			spread := make([]uint8, 64)
			if shape.Scorer == 0 {
				e.Spread(spread)
			}
			for i, action := range obs.Actions {
				// The table of odds has steps of about 3%.
				got, want := float64(e.Probability(i)), math.Exp(float64(e.Logit(i)))/total
				if math.Abs(got-want) > 0.04*want+1e-6 || math.Abs(drawn[int(action)]-got) > 2.0/draws {
					t.Fatalf("action %d has probability %v and is drawn %v, want %v", action, got, drawn[int(action)], want)
				}
				if share := float64(bytes.Count(spread, []byte{uint8(action)})) / 64; shape.Scorer == 0 && math.Abs(share-got) > 0.02 {
					t.Fatalf("action %d has probability %v, and %v of the spread", action, got, share)
				}
			}
		}
	}
}
