package models

import "github.com/broadside/broadside/models/nn"

// Fixed is a weight that a network's shape decides, and that training must leave alone.
type Fixed struct {
	Index  int32
	Weight float32
}

// FixedWeights lists those of a shallow network, which lead from its first layer to its value. Others have none.
func FixedWeights(s nn.Shape) (all []Fixed) {
	if !s.Shallow {
		return nil
	}
	fix := func(index int, weight float32) { all = append(all, Fixed{int32(index), weight}) }
	hidden := (s.Features + s.Values + 1) * s.Hidden1
	outputs := s.Actions + s.Scorer + 1
	value := hidden + (s.Hidden1+1)*s.Hidden2 + outputs - 1
	var bias float32
	for unit, ramp := range nn.Ramps {
		for input := range s.Hidden1 / 2 {
			fix(hidden+input*s.Hidden2+unit, ramp.Slope)
			fix(hidden+(input+s.Hidden1/2)*s.Hidden2+unit, -ramp.Slope)
		}
		fix(hidden+s.Hidden1*s.Hidden2+unit, nn.RampLimit)
		fix(value+unit*outputs, ramp.Weight)
		bias -= float32(ramp.Weight * nn.RampLimit)
	}
	for unit := len(nn.Ramps); unit < s.Hidden2; unit++ {
		fix(value+unit*outputs, 0)
	}
	fix(value+s.Hidden2*outputs, bias)
	return all
}

// CanBeShallow reports whether a network has the two units for the ramps, and no real values.
func CanBeShallow(s nn.Shape) bool { return s.Values == 0 && s.Hidden2 >= len(nn.Ramps) }

// MakeShallow has the model's value come from its first layer alone. What the value had learned is lost.
func (m *Model) MakeShallow() {
	m.Shape.Shallow = true
	for _, fixed := range FixedWeights(m.Shape) {
		m.Weights[fixed.Index] = fixed.Weight
	}
}

// looksShallow reports whether the weights are a shallow network's. A checkpoint has no other mark of that.
func (m *Model) looksShallow() bool {
	shape := m.Shape
	shape.Shallow = true
	if !CanBeShallow(shape) {
		return false
	}
	for _, fixed := range FixedWeights(shape) {
		if m.Weights[fixed.Index] != fixed.Weight {
			return false
		}
	}
	return true
}
