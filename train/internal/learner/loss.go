package learner

import (
	"math"
	"math/bits"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Objective weighs the parts of PPO's loss.
type Objective struct {
	Clip    float32
	Value   float32
	Entropy float32
}

// Stats holds sums over Steps decisions.
type Stats struct {
	Steps                                        int64
	PolicyLoss, ValueError, Entropy, KL, Clipped float64
	Return, ReturnSquared                        float64
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Steps += other.Steps
	s.PolicyLoss += other.PolicyLoss
	s.ValueError += other.ValueError
	s.Entropy += other.Entropy
	s.KL += other.KL
	s.Clipped += other.Clipped
	s.Return += other.Return
	s.ReturnSquared += other.ReturnSquared
}

// ppoLoss is one fused operation, because gorgonia's own softmax is wrong for masked logits.
type ppoLoss struct {
	Objective
	stats Stats
	slope []float32 // the derivative of each team's loss by its rows of the output
}

// differentiate adds the loss of each team to the graph, and has gorgonia derive the gradient of their sum.
func (l *ppoLoss) differentiate(batch *minibatch, output *gorgonia.Node, parameters gorgonia.Nodes) (gorgonia.Nodes, error) {
	width := output.Shape()[1]
	l.slope = make([]float32, output.Shape().TotalSize())
	forward := &op{name: "ppo", compute: func(out []float32, in [][]float32) {
		clear(out)
		clear(l.slope)
		row := 0
		for i, team := range batch.teams {
			out[i] = l.ofTeam(team, batch.choices[row:row+team.size], in[0][row*width:], l.slope[row*width:], width)
			row += team.size
		}
	}}
	backward := &op{name: "ppo'", compute: func(out []float32, in [][]float32) {
		row := 0
		for i, team := range batch.teams {
			if weight := in[0][i]; weight != 1 {
				for j := row * width; j < (row+team.size)*width; j++ {
					out[j] *= weight
				}
			}
			row += team.size
		}
	}}
	forward.backward = func(_ gorgonia.Nodes, out, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
		node, err := backward.apply(l.slope, output.Shape(), gradient, out)
		return gorgonia.Nodes{node}, err
	}
	losses, err := forward.apply(nil, tensor.Shape{batch.rows}, output)
	if err != nil {
		return nil, err
	}
	ones := gorgonia.NewVector(output.Graph(), tensor.Float32, gorgonia.WithName("loss weights"), gorgonia.WithValue(tensor.Ones(tensor.Float32, batch.rows)))
	return gorgonia.Backpropagate(gorgonia.Nodes{losses}, gorgonia.Nodes{ones}, parameters)
}

// ofTeam returns the loss of one player's turn. It is the mean of the units'
// values that is fitted to the return, so each unit need only judge what it can see.
func (l *ppoLoss) ofTeam(team team, choices []choice, output, slope []float32, width int) (loss float32) {
	size, value := float32(team.size), float32(0)
	for i := range choices {
		value += output[i*width+width-1]
	}
	miss := value/size - team.target
	for i, c := range choices {
		loss += l.ofChoice(c, team.advantage, output[i*width:][:width], slope[i*width:][:width])
		slope[i*width+width-1] = l.Value * miss
	}
	l.stats.Steps += int64(team.size)
	l.stats.ValueError += float64(size * miss * miss)
	l.stats.Return += float64(size * team.target)
	l.stats.ReturnSquared += float64(size * team.target * team.target)
	return loss + l.Value*size*miss*miss/2
}

// ofChoice returns the clipped policy loss of one decision, less the entropy bonus.
func (l *ppoLoss) ofChoice(c choice, advantage float32, logits, slope []float32) float32 {
	var p [env.MaxActions]float32
	logSum, entropy := kernels.Softmax(p[:], logits, c.legal), float32(0)
	for m := c.legal; m != 0; m &= m - 1 {
		a := bits.TrailingZeros64(m) & 63
		entropy -= p[a] * (logits[a] - logSum)
	}
	ratio := p[c.action] / c.probability
	gain, push := ratio*advantage, ratio*advantage
	if advantage > 0 && ratio > 1+l.Clip || advantage < 0 && ratio < 1-l.Clip {
		gain, push = min(max(ratio, 1-l.Clip), 1+l.Clip)*advantage, 0
		l.stats.Clipped++
	} else if advantage < 0 && ratio > maxRatio {
		gain, push = maxRatio*advantage, 0
	}
	for m := c.legal; m != 0; m &= m - 1 {
		a := bits.TrailingZeros64(m) & 63
		if p[a] > 1e-12 { // smaller slopes would become slow denormal numbers
			slope[a] = p[a] * (push + l.Entropy*(logits[a]-logSum+entropy))
		}
	}
	slope[c.action] -= push
	l.stats.PolicyLoss -= float64(gain)
	l.stats.Entropy += float64(entropy)
	// 2(√r - 1)² estimates the KL divergence for small changes, with no logarithm.
	root := math.Sqrt(float64(ratio)) - 1
	l.stats.KL += 2 * root * root
	return -gain - l.Entropy*entropy
}

// maxRatio bounds the loss of a bad action that has become far likelier since
// it was played, which PPO's own clip leaves unbounded.
const maxRatio = 3
