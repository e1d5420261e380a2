package learner

import (
	"math"
	"slices"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/train/internal/kernels"
)

// Objective weighs the parts of the loss. A teacher's decisions need only Value.
type Objective struct {
	Clip    float32
	Value   float32
	Entropy float32
	// MinUse is the mean probability, where it is legal, below which an action is encouraged.
	// It is for fixed actions only, since a candidate is not the same from one decision to the next.
	MinUse float32
}

// Stats holds sums over Steps decisions.
type Stats struct {
	Steps                                        int64
	PolicyLoss, ValueError, Entropy, KL, Clipped float64
	Agreed                                       float64 // decisions of a teacher's that were the policy's likeliest too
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
	s.Agreed += other.Agreed
	s.Return += other.Return
	s.ReturnSquared += other.ReturnSquared
}

// loss is one fused operation, because gorgonia's own softmax is wrong for masked logits.
type loss struct {
	Objective
	stats    Stats
	usage    usage
	gradient []float32 // the derivative of each team's loss by its rows of the output
	chances  []float32
}

// differentiate adds the loss of each team to the graph, and has gorgonia derive the gradient of their sum.
func (l *loss) differentiate(batch *minibatch, output *gorgonia.Node, parameters gorgonia.Nodes) (gorgonia.Nodes, error) {
	width := output.Shape()[1]
	l.gradient, l.chances = make([]float32, output.Shape().TotalSize()), make([]float32, width)
	forward := &op{name: "loss", compute: func(out []float32, in [][]float32) {
		clear(out)
		clear(l.gradient)
		l.usage.reset(width - 1)
		row := 0
		for i, team := range batch.teams {
			out[i] = l.ofTeam(team, batch.choices[row:row+team.size], in[0][row*width:], l.gradient[row*width:], width)
			row += team.size
		}
		if len(l.usage.chances) > 0 {
			l.usage.revive(batch.choices, l.gradient, l.MinUse)
		}
	}}
	backward := &op{name: "loss'", compute: func(out []float32, in [][]float32) {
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
		node, err := backward.apply(l.gradient, output.Shape(), gradient, out)
		return gorgonia.Nodes{node}, err
	}
	losses, err := forward.apply(nil, tensor.Shape{batch.rows}, output)
	if err != nil {
		return nil, err
	}
	ones := input(output.Graph(), "loss weights", slices.Repeat([]float32{1}, batch.rows), batch.rows)
	return gorgonia.Backpropagate(gorgonia.Nodes{losses}, gorgonia.Nodes{ones}, parameters)
}

// ofTeam returns the loss of a team. It is the mean of the units'
// values that is fitted to the return, so each unit need only judge what it can see.
func (l *loss) ofTeam(team team, choices []choice, output, gradient []float32, width int) (sum float32) {
	size, value := float32(team.size), float32(0)
	for i := range choices {
		value += output[i*width+width-1]
	}
	miss := value/size - team.target
	for i, c := range choices {
		sum += l.ofChoice(c, team.advantage, output[i*width:][:width], gradient[i*width:][:width])
		gradient[i*width+width-1] = l.Value * miss
	}
	l.stats.Steps += int64(team.size)
	l.stats.ValueError += float64(size * miss * miss)
	l.stats.Return += float64(size * team.target)
	l.stats.ReturnSquared += float64(size * team.target * team.target)
	return sum + l.Value*size*miss*miss/2
}

// ofChoice returns the policy's loss for one decision.
func (l *loss) ofChoice(c choice, advantage float32, logits, gradient []float32) float32 {
	p := l.chances[:len(c.legal)]
	logSum, entropy := kernels.Softmax(p, logits, c.legal), float32(0)
	for i, a := range c.legal {
		entropy -= p[i] * (logits[a] - logSum)
	}
	l.stats.Entropy += float64(entropy)
	if c.targets != nil {
		return l.crossEntropy(c, logits, gradient, logSum)
	}
	if l.MinUse > 0 {
		l.usage.add(c.legal, p)
	}
	gain, push := l.clippedGain(p[c.taken]/c.probability, advantage)
	for i, a := range c.legal {
		if p[i] > negligible {
			gradient[a] = p[i] * (push + l.Entropy*(logits[a]-logSum+entropy))
		}
	}
	gradient[c.legal[c.taken]] -= push
	return -gain - l.Entropy*entropy
}

// Gradients of a smaller probability would become slow denormal numbers.
const negligible = 1e-12

// crossEntropy is the loss for a teacher's decision.
func (l *loss) crossEntropy(c choice, logits, gradient []float32, logSum float32) (sum float32) {
	p, agreed := l.chances[:len(c.legal)], 1.0
	for i, a := range c.legal {
		sum -= c.targets[i] * (logits[a] - logSum)
		if p[i]+c.targets[i] > negligible {
			gradient[a] = p[i] - c.targets[i]
		}
		if p[i] > p[c.taken] {
			agreed = 0
		}
	}
	l.stats.PolicyLoss += float64(sum)
	l.stats.Agreed += agreed
	return sum
}

// clippedGain is PPO's objective, and its derivative by the action's log-probability.
func (l *loss) clippedGain(ratio, advantage float32) (gain, push float32) {
	gain, push = ratio*advantage, ratio*advantage
	if advantage > 0 && ratio > 1+l.Clip || advantage < 0 && ratio < 1-l.Clip {
		gain, push = min(max(ratio, 1-l.Clip), 1+l.Clip)*advantage, 0
		l.stats.Clipped++
	} else if advantage < 0 && ratio > maxRatio {
		gain, push = maxRatio*advantage, 0
	}
	l.stats.PolicyLoss -= float64(gain)
	// 2(√r - 1)² estimates the KL divergence for small changes, with no logarithm.
	root := math.Sqrt(float64(ratio)) - 1
	l.stats.KL += 2 * root * root
	return gain, push
}

// maxRatio bounds the loss of a bad action that has become far likelier since
// it was played, which PPO's own clip leaves unbounded.
const maxRatio = 3
