package tournament

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/broadside/broadside/models"
)

// Format 1 knew a built-in agent by a hash of its Config struct and packed model,
// as fmt printed them. This file repeats those bytes, with its own copy of that
// format's quantiser, so that the structs and the packing are free to change.

// format1Configs has the printed form of each agent's Config, with keys for the values.
var format1Configs = map[string]string{
	"bisect":  "{}",
	"random":  "{seed}",
	"rule":    "{seed}",
	"flee":    "{seed}",
	"hoard":   "{seed}",
	"beam":    "{{ms iters}}",
	"planner": "{{ms iters} depth}",
	"policy":  "{sample seed}",
	"search":  "{{ms iters} rollout depth prior explore blend stray greedy paired cache seed}",
	"heuristic": "{{ms iters} {rum richest hurt afloat grab barrel thirst poorest race linger" +
		" way adrift standoff speed centre spacing clearance wake exposure block pin surround chase run" +
		" fire volley retreat corner retro blast deny mine minebomb feed scuttle shipwise dodge predict spread}}",
}

var format1Key = regexp.MustCompile(`\w+`)

// format1Fingerprint returns "" for a player that format 1 could not have held.
func (id *identity) format1Fingerprint() string {
	layout, known := format1Configs[id.agent]
	if id.format1 != "" || !known || !id.describedBy(format1Key.FindAllString(layout, -1)) {
		return id.format1
	}
	h := sha256.New()
	_, _ = fmt.Fprint(h, id.agent, format1Key.ReplaceAllStringFunc(layout, func(key string) string {
		return id.settings[key].String()
	}))
	if m := id.model; m != nil {
		_, _ = fmt.Fprintf(h, "{{%d %d %d %d} %v %v %s}", m.Shape.Features, m.Shape.Hidden1, m.Shape.Hidden2,
			m.Shape.Actions, m.Discount, m.Reward, format1Text(format1Weights(m)))
	}
	id.format1 = shorten(h)
	return id.format1
}

func format1Weights(m *models.Model) (data []byte) {
	layers := models.Layers(m.Shape, m.Weights)
	for _, bias := range layers[0].Bias {
		data = binary.LittleEndian.AppendUint16(data, uint16(rounded(float64(bias)*512, -1<<14, 1<<14)))
	}
	for row := range slices.Chunk(layers[0].Matrix, m.Shape.Hidden1) {
		data = appendFormat1Row(data, row)
	}
	for _, layer := range layers[1:] {
		for unit, bias := range layer.Bias {
			var weights []float64
			for i := unit; i < len(layer.Matrix); i += layer.Outputs {
				weights = append(weights, float64(layer.Matrix[i]))
			}
			data = appendFormat1Unit(data, weights, float64(bias))
		}
	}
	return data
}

func rounded(x, lo, hi float64) int64 { return int64(math.RoundToEven(min(max(x, lo), hi))) }

// appendFormat1Row appends the step with the least squared error, and then 4 bits a weight.
func appendFormat1Row(data []byte, row []float32) []byte {
	level := func(w float32, step int64) int64 { return rounded(float64(w)*512/float64(step), -8, 7) }
	best, least := int64(1), math.Inf(1)
	for levels := 6.5; levels <= 11; levels += 0.5 {
		step, squared := rounded(float64(max(slices.Max(row), -slices.Min(row)))*512/levels, 1, 255), 0.0
		for _, w := range row {
			// The conversions forbid a fused multiply-add, which would round otherwise.
			e := float64(float64(w)*512) - float64(level(w, step)*step)
			squared += float64(e * e)
		}
		if squared < least {
			best, least = step, squared
		}
	}
	data = append(data, byte(best))
	for two := range slices.Chunk(row, 2) {
		data = append(data, byte(level(two[0], best)+8)|byte(level(two[1], best)+8)<<4)
	}
	return data
}

// appendFormat1Unit appends a scale, a bias, and then 8 bits a weight.
func appendFormat1Unit(data []byte, weights []float64, bias float64) []byte {
	const perStep, maxSum = 1 << 18, 1<<20 - 1
	var largest, positive, negative float64
	for _, w := range weights {
		largest, positive, negative = max(largest, w, -w), positive+max(w, 0), negative+max(-w, 0)
	}
	room := float64(maxSum/255 - len(weights)/2 - 1)
	scale := rounded(math.Ceil(max(largest/127, positive/room, negative/room)*perStep), 1, math.MaxInt32)
	data = binary.LittleEndian.AppendUint32(data, uint32(scale))
	data = binary.LittleEndian.AppendUint32(data, uint32(rounded(bias*(1<<24), math.MinInt32, math.MaxInt32)))
	for _, w := range weights {
		data = append(data, byte(rounded(w*perStep/float64(scale), -127, 127)))
	}
	return data
}

// format1Text writes each 59 bits, lowest first, as four digits from U+3400 to U+9FFF.
func format1Text(data []byte) string {
	const first, radix, groupBits = 0x3400, 0x6c00, 59
	var text []rune
	for start := 0; start < 8*len(data); start += groupBits {
		var group uint64
		for bit := start; bit < min(start+groupBits, 8*len(data)); bit++ {
			group |= uint64(data[bit/8]>>(bit%8)&1) << (bit - start)
		}
		for range 4 {
			text, group = append(text, first+rune(group%radix)), group/radix
		}
	}
	return string(text)
}
