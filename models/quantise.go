package models

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nibble"
	"github.com/broadside/broadside/models/nn"
)

// Network returns the quantised network that agents play with, the same as an exported bot's.
// It refuses weights so large that the network would play otherwise than the model.
func (m *Model) Network() (*nn.Network, error) {
	for i, layer := range Layers(m.Shape, m.Weights) {
		limit := float32(denseLimit)
		if i == Embedding || i == Candidate {
			limit = embeddingLimit
		}
		if size := max(largest(layer.Matrix), largest(layer.Bias)); size > limit {
			return nil, fmt.Errorf("the %s layer has a weight of %.4g, too large to quantise: the limit is %v",
				layer.Name, size, limit)
		}
		var total float32
		for row := layer.Inputs - valueRows(m.Shape, i); row < layer.Inputs; row++ {
			total += largest(layer.row(row))
		}
		if total > valuesLimit {
			return nil, fmt.Errorf("in the %s layer, the largest weights of the real values add up to %.4g, "+
				"too large to quantise: the limit is %v", layer.Name, total, valuesLimit)
		}
	}
	return nn.Unpack(m.Pack())
}

const (
	// A first-layer lane holds up to 64, which must fit a bias and a rounded weight. A dense bias holds up to 128.
	embeddingLimit = 30
	denseLimit     = 127
	// The real values may fill half of a table's lane, which leaves the rest to a candidate's binary features.
	valuesLimit = 1 << 30 / nn.TableUnit / env.MaxValue
)

func largest(weights []float32) (size float32) {
	for _, w := range weights {
		size = max(size, w, -w)
	}
	return size
}

// Pack quantises the model: 4 bits a weight for the position's binary features, and 8 for the rest.
func (m *Model) Pack() nn.Packed {
	layers := Layers(m.Shape, m.Weights)
	var data []byte
	for _, bias := range layers[Embedding].Bias {
		data = binary.LittleEndian.AppendUint16(data, uint16(roundInto(float64(bias)*nn.EmbeddingUnit, -1<<14, 1<<14)))
	}
	for feature := range m.Shape.Features {
		data = appendEmbeddingRow(data, layers[Embedding].row(feature))
	}
	for _, layer := range layers[Hidden : Output+1] {
		for unit := range layer.Outputs {
			data = appendDenseUnit(data, layer, unit)
		}
	}
	for value := range m.Shape.Values {
		data = appendTableRow(data, layers[Embedding].row(m.Shape.Features+value), 1)
	}
	if m.Shape.Scorer > 0 {
		for feature := range m.Shape.CandidateFeatures {
			data = appendTableRow(data, layers[Candidate].row(feature), featureStep)
		}
		for value := range m.Shape.CandidateValues {
			data = appendTableRow(data, layers[Candidate].row(m.Shape.CandidateFeatures+value), 1)
		}
		for _, weight := range layers[Score].Matrix {
			data = binary.LittleEndian.AppendUint32(data, uint32(roundInto(float64(weight)*nn.TableUnit, -1<<30, 1<<30)))
		}
	}
	return nn.Packed{Shape: m.Shape, Discount: m.Discount, Reward: slices.Clone(m.Reward), Weights: nn.Encode(data)}
}

func roundInto(x, lo, hi float64) int64 { return int64(math.RoundToEven(min(max(x, lo), hi))) }

func appendEmbeddingRow(data []byte, row []float32) []byte {
	best := nibble.BestStep(row)
	if best > 255 {
		data = binary.LittleEndian.AppendUint16(append(data, 0), uint16(best))
	} else {
		data = append(data, byte(best))
	}
	for i := 0; i < len(row); i += 2 {
		data = append(data, byte(best.Level(row[i])-nibble.Lowest)|byte(best.Level(row[i+1])-nibble.Lowest)<<4)
	}
	return data
}

// featureStep is the finest step for a candidate's binary feature. It is twice a hidden unit's own precision,
// and lets a row of small weights, such as one that was never used, compress to little.
const featureStep = nn.TableUnit / nn.ActivationUnit / 2

func appendTableRow(data []byte, row []float32, finest float64) []byte {
	step := roundInto(math.Ceil(float64(largest(row))*nn.TableUnit/127), finest, math.MaxInt16)
	data = binary.LittleEndian.AppendUint16(data, uint16(step))
	for _, weight := range row {
		data = append(data, byte(roundInto(float64(weight)*nn.TableUnit/float64(step), -127, 127)))
	}
	return data
}

// appendDenseUnit scales a unit's weights so that no input can overflow its lane.
func appendDenseUnit(data []byte, layer Layer, unit int) []byte {
	var largest, positive, negative float64
	for input := range layer.Inputs {
		w := float64(layer.Matrix[input*layer.Outputs+unit])
		largest, positive, negative = max(largest, w, -w), positive+max(w, 0), negative+max(-w, 0)
	}
	const perStep = nn.OutputUnit / nn.ActivationUnit
	room := float64(nn.MaxSum/255 - layer.Inputs/2 - 1) // rounding can add half a step a weight
	scale := roundInto(math.Ceil(max(largest/127, positive/room, negative/room)*perStep), 1, math.MaxInt32)
	data = binary.LittleEndian.AppendUint32(data, uint32(scale))
	bias := roundInto(float64(layer.Bias[unit])*nn.OutputUnit, math.MinInt32, math.MaxInt32)
	data = binary.LittleEndian.AppendUint32(data, uint32(bias))
	for input := range layer.Inputs {
		weight := float64(layer.Matrix[input*layer.Outputs+unit])
		data = append(data, byte(roundInto(weight*perStep/float64(scale), -127, 127)))
	}
	return data
}
