package learner

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas/gonum"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/selfplay"
)

var testObjective = Objective{Clip: 0.2, Value: 1.5, Entropy: 0.3}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func random(rng *env.Rand, n int, size float32) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = (2*rng.Float32() - 1) * size
	}
	return values
}

// experience plays a batch with no discount, so that a return is a reward and an advantage shows the value.
func experience(t testing.TB, m *models.Model, steps int) *selfplay.Batch {
	state, batch := selfplay.NewState(4, 1), new(selfplay.Batch)
	config := selfplay.Config{Spec: caribbean.Spec(), League: env.DefaultLeague, Shape: m.Shape, Reward: m.Reward, Steps: steps}
	if err := selfplay.NewActor(config, &state).Collect(batch, &selfplay.Policy{Weights: m.Weights}); err != nil {
		t.Fatal(err)
	}
	return batch
}

// fill deals all of a batch to a graph, in order.
func fill(g *graph, b *selfplay.Batch) {
	d := deck{scale: 1, actions: g.output.Shape()[1] - 1}
	for i := range b.Advantages {
		d.teams = append(d.teams, teamRef{batch: b, index: int32(i), size: b.TeamStarts[i+1] - b.TeamStarts[i]})
	}
	d.fill(&g.batch, d.cut(b.Steps(), g.batch.rows))
	g.loss.Objective = testObjective
}

// referenceOutput is the network in float64, from its definition.
func referenceOutput(shape nn.Shape, weights []float64, features []uint16) []float64 {
	x := make([]float64, shape.Features)
	for _, f := range features {
		x[f]++
	}
	for layer, width := range []int{shape.Hidden1, shape.Hidden2, shape.Actions + 1} {
		y := slices.Clone(weights[len(x)*width:][:width])
		for j := range y {
			for i := range x {
				y[j] += x[i] * weights[i*width+j]
			}
			if layer < 2 {
				y[j] = min(max(y[j], 0), models.ActivationLimit)
			}
		}
		x, weights = y, weights[(len(x)+1)*width:]
	}
	return x
}

func softmax(logits []float64, legal uint64) []float64 {
	p, sum := make([]float64, len(logits)-1), 0.0
	for a := range p {
		p[a] = float64(legal>>a&1) * math.Exp(logits[a])
		sum += p[a]
	}
	for a := range p {
		p[a] /= sum
	}
	return p
}

// referenceLoss is the loss in float64, from its definition.
func referenceLoss(shape nn.Shape, weights []float64, batch *minibatch) (loss float64) {
	row, clip := 0, float64(testObjective.Clip)
	for _, team := range batch.teams {
		advantage, size, miss := float64(team.advantage), float64(team.size), -float64(team.target)
		for range team.size {
			c, output := batch.choices[row], referenceOutput(shape, weights, batch.features[row])
			miss, row = miss+output[shape.Actions]/size, row+1
			var legal uint64
			for _, a := range c.legal {
				legal |= 1 << a
			}
			p := softmax(output, legal)
			for i, target := range c.targets {
				loss -= float64(target) * math.Log(p[c.legal[i]])
			}
			if c.targets != nil {
				continue
			}
			ratio := p[c.legal[c.taken]] / float64(c.probability)
			loss -= min(min(ratio, maxRatio)*advantage, min(max(ratio, 1-clip), 1+clip)*advantage)
			for _, q := range p {
				if q > 0 {
					loss += float64(testObjective.Entropy) * q * math.Log(q)
				}
			}
		}
		loss += float64(testObjective.Value) * size * miss * miss / 2
	}
	return loss
}

func widen(values []float32) (wide []float64) {
	for _, x := range values {
		wide = append(wide, float64(x))
	}
	return wide
}

// Every weight's gradient passes through the loss, the clips and the products, and most through the embedding.
func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	// The first shape suits the AVX2 kernels, the second is ragged everywhere, and the third has matrices of one column.
	for _, shape := range []nn.Shape{
		{Features: 5, Hidden1: 32, Hidden2: 24, Actions: 7}, {Features: 6, Hidden1: 9, Hidden2: 5, Actions: 4},
		{Features: 3, Hidden1: 8, Hidden2: 1, Actions: 9},
	} {
		rng := env.Rand(shape.Hidden1)
		weights := random(&rng, models.WeightCount(shape), 0.3)
		for _, layer := range models.Layers(shape, weights) {
			if layer.Name != "output" && layer.Outputs > 1 {
				layer.Bias[0], layer.Bias[1] = 3*models.ActivationLimit,
					models.ActivationLimit-0.05 // beyond and near the upper clip
			}
		}
		g, wide := must(newGraph(shape, weights, 43)), widen(weights)
		g.loss.Objective = testObjective
		for round, teams := range []int{20, 12, 9} { // the second leaves stale rows behind
			taught := round == 2
			g.batch = minibatch{rows: g.batch.rows}
			for i := range teams {
				// Each sign of advantage meets ratios below, inside and above the clip range, and beyond maxRatio.
				g.batch.teams = append(g.batch.teams, team{1 + i%3, float32(i%2*2-1) * (0.5 + rng.Float32()), rng.Float32()})
				for range 1 + i%3 {
					features, action := []uint16{
						uint16(rng.Intn(shape.Features)), uint16(rng.Intn(shape.Features)), 0,
					}[:rng.Intn(4)], rng.Intn(shape.Actions)
					legal := rng.Uint64()%(1<<shape.Actions) | 1<<action
					p := softmax(referenceOutput(shape, wide, features),
						legal)[action] / []float64{0.5, 0.9, 1.1, 1.6, 2 * maxRatio}[i/2%5]
					c := choice{legal: (&env.Observation{Legal: legal}).AppendLegal(nil), probability: float32(p)}
					if c.taken = slices.Index(c.legal, uint16(action)); taught {
						c.targets = slices.Repeat([]float32{0.25 / float32(len(c.legal))}, len(c.legal))
						c.targets[c.taken] += 0.75
					}
					g.batch.features, g.batch.choices = append(g.batch.features, features), append(g.batch.choices, c)
				}
			}
			g.loss.stats = Stats{}
			if err := g.run(); err != nil {
				t.Fatal(err)
			}
			s := g.loss.stats
			loss := s.PolicyLoss + float64(testObjective.Value)*s.ValueError/2
			if !taught {
				loss -= float64(testObjective.Entropy) * s.Entropy
			}
			if want := referenceLoss(shape, wide, &g.batch); !(math.Abs(loss-want) < 1e-4*(1+math.Abs(want))) ||
				(s.Clipped == 0) != taught {
				t.Errorf("%v: the statistics %+v give a loss of %v, want %v", shape, s, loss, want)
			}
			for i, w := range wide {
				const h = 1e-6
				wide[i] = w + h
				above := referenceLoss(shape, wide, &g.batch)
				wide[i] = w - h
				want := (above - referenceLoss(shape, wide, &g.batch)) / (2 * h)
				if wide[i] = w; !(math.Abs(float64(g.gradient[i])-want) < 1e-3*(1+math.Abs(want))) {
					t.Fatalf("%v, %d teams: weight %d has gradient %v, want %v", shape, teams, i, g.gradient[i], want)
				}
			}
		}
	}
}

// The graph only ever weighs its losses by 1, so the layers are tried here with any gradient from above.
func TestEachLayerAloneMatchesFiniteDifferences(t *testing.T) {
	const rows, width = 3, 32
	batch := &minibatch{rows: rows, features: [][]uint16{{0, 2, 2}, {}, {1}}}
	for name, build := range map[string]func(matrix, bias *gorgonia.Node) (*gorgonia.Node, gorgonia.Nodes){
		"embeddingBag": func(matrix, _ *gorgonia.Node) (*gorgonia.Node, gorgonia.Nodes) {
			return must(embeddingBag(batch, matrix, nil)), gorgonia.Nodes{matrix}
		},
		"biasClip": func(matrix, bias *gorgonia.Node) (*gorgonia.Node, gorgonia.Nodes) {
			return must(biasClip(matrix, bias, -0.55, 0.55)), gorgonia.Nodes{matrix, bias}
		},
	} {
		rng, expression := env.Rand(1), gorgonia.NewGraph()
		input := func(name string, shape ...int) *gorgonia.Node {
			values := random(&rng, tensor.Shape(shape).TotalSize(), 8)
			for i, x := range values {
				values[i] = float32(int(x)) / 10 // no sum is near a corner
			}
			return constant(expression, name, values, shape...)
		}
		out, inputs := build(input("matrix", rows, width), input("bias", width))
		above := input("above", rows, width)
		gradients := must(gorgonia.Backpropagate(gorgonia.Nodes{out}, gorgonia.Nodes{above}, inputs))
		machine := gorgonia.NewTapeMachine(expression)
		loss := func() (sum float64) {
			machine.Reset()
			if err := machine.RunAll(); err != nil {
				t.Fatal(err)
			}
			for i, y := range floats(out) {
				sum += float64(y) * float64(floats(above)[i])
			}
			return sum
		}
		for n, node := range inputs {
			for i, x := range floats(node) {
				const h = 0.01
				floats(node)[i] = x + h
				want := loss()
				floats(node)[i] = x - h
				want = (want - loss()) / (2 * h)
				floats(node)[i] = x
				if loss(); !(math.Abs(float64(floats(gradients[n])[i])-want) < 1e-3) {
					t.Fatalf("%s: %s %d has gradient %v, want %v", name, node.Name(), i, floats(gradients[n])[i], want)
				}
			}
		}
	}
}

func constant(g *gorgonia.ExprGraph, name string, data []float32, shape ...int) *gorgonia.Node {
	value := tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))
	return gorgonia.NewTensor(g, tensor.Float32, len(shape), gorgonia.WithShape(shape...), gorgonia.WithName(name),
		gorgonia.WithValue(value))
}

func floats(node *gorgonia.Node) []float32 { return node.Value().Data().([]float32) }

func TestTheGraphTheActorsAndTheQuantisedNetworkAgree(t *testing.T) {
	m, rng := models.New(caribbean.Spec(), 64, 29, 1), env.Rand(1)
	for _, layer := range models.Layers(m.Shape, m.Weights) {
		copy(layer.Bias, random(&rng, layer.Outputs, 0.2))
		if layer.Name == "output" {
			copy(layer.Matrix, random(&rng, len(layer.Matrix), 0.5))
		}
	}
	b := experience(t, m, 300)
	g := must(newGraph(m.Shape, m.Weights, b.Steps()))
	if fill(g, b); g.run() != nil {
		t.Fatal("the graph does not run")
	}
	quantised, width, row := must(m.Network()).NewEvaluator(), m.Shape.Actions+1, 0
	var noise, signal float64
	for i, team := range g.batch.teams {
		value := 0.0
		for range team.size {
			output := widen(g.floats(g.output)[row*width:][:width])
			if p := softmax(output, b.Legal[row])[b.Actions[row]]; !(math.Abs(p/float64(b.Probabilities[row])-1) < 1e-4) {
				t.Fatalf("decision %d: the graph gives probability %v, and the actor %v", row, p, b.Probabilities[row])
			}
			quantised.Run(g.batch.features[row])
			for a, want := range output {
				got := quantised.Value()
				if a < m.Shape.Actions {
					got = quantised.Logit(a)
				}
				noise, signal = noise+math.Pow(float64(got)-want, 2), signal+want*want
			}
			value, row = value+output[width-1]/float64(team.size), row+1
		}
		if actors := b.Returns[i] - b.Advantages[i]; !(math.Abs(value-float64(actors)) < 1e-4) {
			t.Fatalf("team %d: the graph gives value %v, and the actor %v", i, value, actors)
		}
	}
	// The embedding is rounded to a few bits a weight.
	if relative := math.Sqrt(noise / signal); !(relative < 0.15) || row != b.Steps() {
		t.Errorf("over %d of %d decisions, the quantised network is off by %.3f of the graph's output", row, b.Steps(), relative)
	}
}

func TestTheProcessKeepsItsBLAS(t *testing.T) {
	before := gorgonia.WhichBLAS()
	shape := nn.Shape{Features: 5, Hidden1: 32, Hidden2: 8, Actions: 3}
	if err := must(newGraph(shape, make([]float32, models.WeightCount(shape)), 4)).run(); err != nil {
		t.Fatal(err)
	}
	if after := gorgonia.WhichBLAS(); after != before || after != (gonum.Implementation{}) {
		t.Errorf("gorgonia's BLAS is %T", after)
	}
}
