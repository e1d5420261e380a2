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
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/kernels"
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

// sea is the game of most tests, and seaSet the feature set that benchmarks have always used.
var (
	sea    = caribbean.Spec()
	seaSet = must(sea.FeatureSet("caribbean/1"))
)

// experience plays a batch with no discount, so that a return is a reward and an advantage shows the value.
func experience(t testing.TB, spec env.Spec, m *models.Model, steps int) *selfplay.Batch {
	state, batch := selfplay.NewState(4, 1), new(selfplay.Batch)
	config := selfplay.Config{
		Spec: spec, Set: must(m.Fit(spec)), League: env.DefaultLeague, Shape: m.Shape, Reward: m.Reward, Steps: steps,
	}
	if err := selfplay.NewActor(config, &state).Collect(batch, &selfplay.Policy{Weights: m.Weights}); err != nil {
		t.Fatal(err)
	}
	return batch
}

// fill deals all of a batch to a graph, in order.
func fill(g *graph, shape nn.Shape, b *selfplay.Batch) {
	d := deck{scale: 1, shape: shape}
	for i := range b.Advantages {
		d.teams = append(d.teams, teamRef{batch: b, index: int32(i), size: b.TeamStarts[i+1] - b.TeamStarts[i]})
	}
	d.fill(&g.batch, d.cut(b.Steps(), g.batch.rows))
	g.loss.Objective = testObjective
}

// referenceOutput is the network in float64, from its definition: the logits of an observation's actions, and the value.
func referenceOutput(shape nn.Shape, weights []float64, obs *env.Observation) (logits []float64, value float64) {
	spread := func(facts env.Facts, features int) []float64 {
		x := make([]float64, features)
		for _, f := range facts.Features {
			x[f]++
		}
		return append(x, widen(facts.Values)...)
	}
	affine := func(x, matrix, bias []float64, clipped bool) []float64 {
		y := slices.Clone(bias)
		for j := range y {
			for i := range x {
				y[j] += x[i] * matrix[i*len(y)+j]
			}
			if clipped {
				y[j] = min(max(y[j], 0), models.ActivationLimit)
			}
		}
		return y
	}
	x := spread(obs.Facts, shape.Features)
	for layer, width := range []int{shape.Hidden1, shape.Hidden2, shape.Actions + shape.Scorer + 1} {
		x, weights = affine(x, weights, weights[len(x)*width:][:width], layer < 2), weights[(len(x)+1)*width:]
	}
	for i, action := range obs.Actions {
		if shape.Scorer == 0 {
			logits = append(logits, x[action])
			continue
		}
		units := affine(spread(obs.Candidates[i], shape.CandidateFeatures), weights, x[:shape.Scorer], true)
		logits = append(logits, affine(units, weights[len(weights)-shape.Scorer:], []float64{0}, false)...)
	}
	return logits, x[len(x)-1]
}

func referenceChances(shape nn.Shape, weights []float64, obs *env.Observation) (p []float64, value float64) {
	p, value = referenceOutput(shape, weights, obs)
	sum := 0.0
	for i, logit := range p {
		p[i] = math.Exp(logit)
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return p, value
}

func observation(features []uint16, actions ...int32) *env.Observation {
	return &env.Observation{Facts: env.Facts{Features: features}, Actions: actions}
}

func randomObservation(rng *env.Rand, shape nn.Shape) *env.Observation {
	fill := func(facts *env.Facts, features int) {
		for range rng.Intn(4) * min(features, 1) {
			facts.Features = append(facts.Features, uint16(rng.Intn(features)))
		}
		copy(facts.Values, random(rng, len(facts.Values), 2))
	}
	obs := new(env.Observation)
	obs.Clear(shape.Values, shape.CandidateValues)
	fill(&obs.Facts, shape.Features)
	if shape.Scorer == 0 {
		obs.AllowBits(0, rng.Uint64()%(1<<shape.Actions)|1<<rng.Intn(shape.Actions))
		return obs
	}
	for i := range 1 + rng.Intn(4) {
		fill(obs.Offer(i), shape.CandidateFeatures)
	}
	return obs
}

// referenceLoss is the loss in float64, from its definition.
func referenceLoss(shape nn.Shape, weights []float64, batch *minibatch) (loss float64) {
	row, clip := 0, float64(testObjective.Clip)
	for _, team := range batch.teams {
		advantage, size, miss := float64(team.advantage), float64(team.size), -float64(team.target)
		for range team.size {
			c := batch.choices[row]
			p, value := referenceChances(shape, weights, batch.decisions[row])
			miss, row = miss+value/size, row+1
			for i, target := range c.targets {
				loss -= float64(target) * math.Log(p[i])
			}
			if c.targets != nil {
				continue
			}
			ratio := p[c.taken] / float64(c.probability)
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
	// The rest have real values, or candidates, or both.
	for _, shape := range []nn.Shape{
		{Features: 5, Hidden1: 32, Hidden2: 24, Actions: 7}, {Features: 6, Hidden1: 9, Hidden2: 5, Actions: 4},
		{Features: 3, Hidden1: 8, Hidden2: 1, Actions: 9},
		{Features: 2, Values: 5, Hidden1: 32, Hidden2: 8, Actions: 3},
		{Features: 2, Values: 1, Hidden1: 8, Hidden2: 4, CandidateFeatures: 3, CandidateValues: 5, Scorer: 32},
		{Values: 4, Hidden1: 9, Hidden2: 3, CandidateValues: 1, Scorer: 5},
		{Hidden1: 8, Hidden2: 3, CandidateFeatures: 2, Scorer: 8},
	} {
		rng := env.Rand(shape.Hidden1)
		weights := random(&rng, models.WeightCount(shape), 0.3)
		for _, layer := range models.Layers(shape, weights) {
			if layer.Name != "output" && len(layer.Bias) > 1 {
				layer.Bias[0], layer.Bias[1] = 3*models.ActivationLimit,
					models.ActivationLimit-0.05 // beyond and near the upper clip
			}
		}
		g, wide := must(newGraph(shape, weights, 43, min(shape.Scorer, 4))), widen(weights)
		g.loss.Objective = testObjective
		for round, teams := range []int{20, 12, 9} { // the second leaves stale rows behind
			taught := round == 2
			g.batch = minibatch{rows: g.batch.rows, width: g.batch.width}
			for i := range teams {
				// Each sign of advantage meets ratios below, inside and above the clip range, and beyond maxRatio.
				g.batch.teams = append(g.batch.teams, team{1 + i%3, float32(i%2*2-1) * (0.5 + rng.Float32()), rng.Float32()})
				for range 1 + i%3 {
					obs := randomObservation(&rng, shape)
					p, _ := referenceChances(shape, wide, obs)
					c := choice{legal: obs.Actions, taken: rng.Intn(len(p))}
					c.probability = float32(p[c.taken] / []float64{0.5, 0.9, 1.1, 1.6, 2 * maxRatio}[i/2%5])
					if taught {
						c.targets = slices.Repeat([]float32{0.25 / float32(len(c.legal))}, len(c.legal))
						c.targets[c.taken] += 0.75
					}
					g.batch.decisions, g.batch.choices = append(g.batch.decisions, obs), append(g.batch.choices, c)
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
				wide[i] = w
				if !(math.Abs(float64(g.gradient[i])-want) < 1e-3*(1+math.Abs(want))) {
					t.Fatalf("%v, %d teams: weight %d has gradient %v, want %v", shape, teams, i, g.gradient[i], want)
				}
			}
		}
	}
}

// The graph only ever weighs its losses by 1, so the layers are tried here with any gradient from above.
func TestEachLayerAloneMatchesFiniteDifferences(t *testing.T) {
	const rows, width = 3, 32
	batch := &minibatch{rows: rows, decisions: []*env.Observation{
		observation([]uint16{0, 2, 2}), observation(nil), observation([]uint16{1}),
	}}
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
				loss()
				if !(math.Abs(float64(floats(gradients[n])[i])-want) < 1e-3) {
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
	for _, spec := range []env.Spec{sea, toys.Pig(), toys.Market(), toys.Darts()} {
		set, rng := spec.FeatureSets[0], env.Rand(1)
		m := models.New(spec, set, 64, 29, 1)
		for _, layer := range models.Layers(m.Shape, m.Weights) {
			copy(layer.Bias, random(&rng, layer.Outputs, 0.2))
			if layer.Name == "output" {
				copy(layer.Matrix, random(&rng, len(layer.Matrix), 0.5))
			}
		}
		b := experience(t, spec, m, 300)
		g := must(newGraph(m.Shape, m.Weights, b.Steps(), set.MaxCandidates))
		fill(g, m.Shape, b)
		if err := g.run(); err != nil {
			t.Fatal(err)
		}
		quantised, width, row := must(m.Network()).NewEvaluator(), g.batch.width, 0
		var noise, signal float64
		compare := func(got, want float32) {
			noise, signal = noise+math.Pow(float64(got-want), 2), signal+float64(want*want)
		}
		for i, team := range g.batch.teams {
			var value float32
			for range team.size {
				c, output := g.batch.choices[row], g.floats(g.output)[row*width:][:width]
				p := make([]float32, len(c.legal))
				kernels.Softmax(p, output, c.legal)
				if !(math.Abs(float64(p[c.taken]/c.probability-1)) < 1e-4) {
					t.Fatalf("%s, decision %d: the graph gives probability %v, and the actor %v", set.Name, row, p[c.taken], c.probability)
				}
				quantised.Run(g.batch.decisions[row])
				compare(quantised.Value(), output[width-1])
				for j, place := range c.legal {
					compare(quantised.Logit(j), output[place]-output[quantised.Best()])
				}
				value, row = value+output[width-1]/float32(team.size), row+1
			}
			if actors := b.Returns[i] - b.Advantages[i]; !(math.Abs(float64(value-actors)) < 1e-4) {
				t.Fatalf("%s, team %d: the graph gives value %v, and the actor %v", set.Name, i, value, actors)
			}
		}
		limit := 0.04
		if set.Features > 0 { // their rows are rounded to a few bits a weight
			limit = 0.15
		}
		if relative := math.Sqrt(noise / signal); !(relative < limit) || row != b.Steps() {
			t.Errorf("%s: over %d of %d decisions, the quantised network is off by %.3f", set.Name, row, b.Steps(), relative)
		}
	}
}

func TestTheProcessKeepsItsBLAS(t *testing.T) {
	before := gorgonia.WhichBLAS()
	shape := nn.Shape{Features: 5, Hidden1: 32, Hidden2: 8, Actions: 3}
	if err := must(newGraph(shape, make([]float32, models.WeightCount(shape)), 4, 0)).run(); err != nil {
		t.Fatal(err)
	}
	if after := gorgonia.WhichBLAS(); after != before || after != (gonum.Implementation{}) {
		t.Errorf("gorgonia's BLAS is %T", after)
	}
}
