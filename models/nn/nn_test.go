package nn

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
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
	shape     Shape
	bias      []int64
	embedding [][]int64
	dense     [2][]plainUnit
	data      []byte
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
		p.data = append(p.data, byte(step))
		for range s.Hidden1 / 2 {
			nibbles := between(0, 255)
			p.data, row = append(p.data, byte(nibbles)), append(row, (nibbles%16-8)*step, (nibbles/16-8)*step)
		}
		p.embedding = append(p.embedding, row)
	}
	for layer, size := range [2][2]int{{s.Hidden1, s.Hidden2}, {s.Hidden2, s.Actions + 1}} {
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
	return p
}

func (p *plain) run(features []uint16) []int64 {
	sums, unit := append([]int64(nil), p.bias...), int64(EmbeddingUnit)
	for _, f := range features {
		for i, w := range p.embedding[f] {
			sums[i] += w
		}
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
	return sums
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
	for _, shape := range []Shape{
		{1, 32, 1, 1}, {50, 64, 32, 23}, {50, 96, 25, 24}, {9, MaxHidden, MaxHidden, 64}, {3, 32, 5, maxActions},
	} {
		p := randomNetwork(rng, shape)
		e := p.evaluator(t)
		for trial := range 50 {
			features := make([]uint16, rng.IntN(12+trial%2*300)) // the long lists overflow a lane
			for i := range features {
				features[i] = uint16(rng.IntN(shape.Features))
			}
			e.Run(features)
			for output, sum := range p.run(features) {
				got := e.Value()
				if output < shape.Actions {
					got = e.Logit(output)
				}
				if want := float32(sum) / OutputUnit; got != want {
					t.Fatalf("%v on %v: output %d is %v, want %v", shape, features, output, got, want)
				}
			}
		}
		some := []uint16{uint16(rng.IntN(shape.Actions))}
		e.RunFor([]uint16{0}, some)
		if want := p.run([]uint16{0}); e.Logit(int(some[0])) != float32(want[some[0]])/OutputUnit ||
			e.Value() != float32(want[shape.Actions])/OutputUnit {
			t.Errorf("%v: RunFor(%v) differs from Run", shape, some)
		}
		if allocs := testing.AllocsPerRun(5, func() { e.Run([]uint16{0}); e.Sample(1, 0) }); allocs != 0 {
			t.Errorf("%v: %v allocations a run", shape, allocs)
		}
	}
}

func TestCompressedWeightsGiveTheSameNetwork(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 4))
		p := randomNetwork(rng, Shape{1 + rng.IntN(50), 32 << rng.IntN(3), 1 + rng.IntN(32), 1 + rng.IntN(23)})
		packed := Packed{Shape: p.shape, Weights: Encode(p.data)}
		want, _ := Unpack(packed)
		small := Compress(packed)
		digits := []rune(small.Weights)
		small.Weights = "\n" + string(digits[:50]) + "\r\n" + string(digits[50:])
		if got, err := Decompress(small); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: the networks differ (error %v)", p.shape, err)
		}
		for _, damaged := range [][]rune{digits[1:], digits[:len(digits)/2], append(digits, digits[:9]...)} {
			small.Weights = string(damaged)
			if _, err := Decompress(small); err == nil {
				t.Errorf("%v: %d characters pass for %d", p.shape, len(damaged), len(digits))
			}
		}
	}
}

func TestUnpackRefusesWeightsOfAnotherShape(t *testing.T) {
	p := randomNetwork(rand.New(rand.NewPCG(2, 2)), Shape{10, 32, 8, 5})
	weights := Encode(p.data)
	for _, bad := range []Packed{
		{Weights: weights},
		{Shape: p.shape},
		{Shape: p.shape, Weights: Encode(p.data[:len(p.data)-8])},
		{Shape: p.shape, Weights: weights + weights},
		{Shape: Shape{11, 32, 8, 5}, Weights: weights},
		{Shape: Shape{10, 32, 8, 4}, Weights: weights},
		{Shape: Shape{-10, -32, 8, 5}, Weights: weights},
		{Shape: Shape{10, 48, 8, 5}, Weights: Encode(randomNetwork(rand.New(rand.NewPCG(2, 2)), Shape{10, 48, 8, 5}).data)},
	} {
		if _, err := Unpack(bad); err == nil {
			t.Errorf("%v with %d bytes of text is accepted", bad.Shape, len(bad.Weights))
		}
	}
}

func TestChoicesFollowTheSoftmaxOfLegalActions(t *testing.T) {
	const actions, draws = 64, 1 << 12
	rng := rand.New(rand.NewPCG(3, 3))
	p := randomNetwork(rng, Shape{40, 32, 16, actions})
	e := p.evaluator(t)
	for f := range uint16(40) {
		e.Run([]uint16{f})
		legal := rng.Uint64()&rng.Uint64() | 1<<(actions-1)
		var want, drawn [actions]float64
		total := 0.0
		for m := legal; m != 0; m &= m - 1 {
			a := bits.TrailingZeros64(m)
			want[a] = math.Exp(float64(e.Logit(a)))
			total += want[a]
		}
		for i := range uint32(draws) {
			drawn[e.Sample(legal, i<<20|i<<8|0xff)] += 1.0 / draws
		}
		var got [actions]float32
		e.Probabilities(legal, got[:])
		for a, odds := range want {
			// The table of odds has steps of about 3%.
			share := odds / total
			if math.Abs(float64(got[a])-share) > 0.04*share || math.Abs(drawn[a]-float64(got[a])) > 2.0/draws ||
				odds == 0 && drawn[a] > 0 {
				t.Fatalf("action %d has probability %v and is drawn %v, want %v", a, got[a], drawn[a], share)
			}
			if best := e.Best(legal); odds > want[best]*1.0001 {
				t.Fatalf("action %d is likelier than the best, %d", a, best)
			}
		}
	}
}
