package learner

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// stock is the same network and loss from gorgonia's own dense operations, BLAS
// and Adam. It leaves out the teams' mean value and maxRatio, which spares it work.
type stock struct {
	parameters gorgonia.Nodes
	machine    gorgonia.VM
	solver     gorgonia.Solver

	features, legal, chosen, probability, advantage, target *gorgonia.Node
}

func newStock(m *models.Model, rows int) *stock {
	g, width := gorgonia.NewGraph(), m.Shape.Actions+1
	matrix := func(name string, cols int) *gorgonia.Node {
		return constant(g, name, make([]float32, rows*cols), rows, cols)
	}
	vector := func(name string) *gorgonia.Node { return constant(g, name, make([]float32, rows), rows) }
	s := &stock{
		features: matrix("features", m.Shape.Features), legal: matrix("legal", width), chosen: matrix("chosen", width),
		probability: vector("probability"), advantage: vector("advantage"), target: vector("target"),
		solver: gorgonia.NewAdamSolver(gorgonia.WithLearnRate(1e-5)),
	}
	type node = *gorgonia.Node
	number := func(x float32) node { return gorgonia.NewConstant(x) }
	add := func(a, b node) node { return must(gorgonia.Add(a, b)) }
	sub := func(a, b node) node { return must(gorgonia.Sub(a, b)) }
	mul := func(a, b node) node { return must(gorgonia.HadamardProd(a, b)) }
	relu := func(a node) node { return must(gorgonia.Rectify(a)) }
	least := func(a, b node) node { return sub(a, relu(sub(a, b))) }
	rowSums := func(a node) node { return must(gorgonia.Sum(a, 1)) }

	x := s.features
	for i, layer := range models.Layers(m.Shape, slices.Clone(m.Weights)) {
		weights, bias := constant(g, layer.Name, layer.Matrix, layer.Inputs, layer.Outputs),
			constant(g, layer.Name+" bias", layer.Bias, 1, layer.Outputs)
		s.parameters = append(s.parameters, weights, bias)
		x = must(gorgonia.BroadcastAdd(must(gorgonia.Mul(x, weights)), bias, nil, []byte{0}))
		if i < 2 {
			x = least(relu(x), number(models.ActivationLimit))
		}
	}
	odds := mul(must(gorgonia.Exp(x)), s.legal)
	total := rowSums(odds)
	entropy := sub(must(gorgonia.Log(total)), must(gorgonia.HadamardDiv(rowSums(mul(odds, x)), total)))
	ratio := must(gorgonia.HadamardDiv(rowSums(mul(odds, s.chosen)), mul(total, s.probability)))
	low := number(1 - testObjective.Clip)
	clipped := least(add(relu(sub(ratio, low)), low), number(1+testObjective.Clip))
	gain := add(least(mul(ratio, s.advantage), mul(clipped, s.advantage)), mul(entropy, number(testObjective.Entropy)))
	last := constant(g, "last", append(make([]float32, width-1), 1), width)
	miss := sub(must(gorgonia.Mul(x, last)), s.target)
	loss := must(gorgonia.Sum(sub(mul(must(gorgonia.Square(miss)), number(testObjective.Value/2)), gain)))
	must(gorgonia.Grad(loss, s.parameters...))
	s.machine = gorgonia.NewTapeMachine(g, gorgonia.BindDualValues(s.parameters...))
	return s
}

// run finds the gradient for a full minibatch.
func (s *stock) run(batch *minibatch) error {
	features, legal, chosen := floats(s.features), floats(s.legal), floats(s.chosen)
	clear(features)
	clear(chosen)
	clear(legal)
	row, inputs, width := 0, len(features)/batch.rows, len(legal)/batch.rows
	for _, team := range batch.teams {
		for range team.size {
			c := batch.choices[row]
			for _, f := range batch.decisions[row].Features {
				features[row*inputs+int(f)]++
			}
			for _, a := range c.legal {
				legal[row*width+int(a)] = 1
			}
			chosen[row*width+int(c.legal[c.taken])] = 1
			floats(s.probability)[row], floats(s.advantage)[row], floats(s.target)[row] = c.probability, team.advantage, team.target
			row++
		}
	}
	s.machine.Reset()
	return s.machine.RunAll()
}

// The benchmark is fair only if both sides do the same job.
func TestStockOperationsGiveTheSameGradient(t *testing.T) {
	m, rng := models.New(sea, seaSet, 32, 8, 1), env.Rand(1)
	b := experience(t, sea, m, 60)
	g := must(newGraph(m.Shape, m.Weights, b.Steps(), 0))
	fill(g, m.Shape, b)
	g.batch.teams = nil
	for i := range g.batch.choices {
		g.batch.teams = append(g.batch.teams, team{1, rng.Float32() - 0.5, rng.Float32()})
		g.batch.choices[i].probability *= 0.6 + rng.Float32()
	}
	if err := g.run(); err != nil {
		t.Fatal(err)
	}
	s := newStock(m, b.Steps())
	if err := s.run(&g.batch); err != nil {
		t.Fatal(err)
	}
	for i, parameter := range s.parameters {
		gradient := must(parameter.Grad()).Data().([]float32)
		if !slices.EqualFunc(gradient, g.targets[i],
			func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-3 }) ||
			slices.Max(gradient) == 0 && slices.Min(gradient) == 0 {
			t.Errorf("the gradients of %s differ, or are 0", parameter.Name())
		}
	}
}

// BenchmarkUpdate times a whole optimiser step, from experience to new weights.
// Run it with -cpu 1, or the stock BLAS takes every core.
func BenchmarkUpdate(b *testing.B) {
	m := models.New(sea, seaSet, 96, 48, 1)
	batches := []*selfplay.Batch{experience(b, sea, m, 1024)}
	rows := batches[0].Steps()
	rate := func(b *testing.B, update func() error) float64 {
		for b.Loop() {
			if err := update(); err != nil {
				b.Fatal(err)
			}
		}
		perSecond := float64(rows*b.N) / b.Elapsed().Seconds()
		b.ReportMetric(perSecond, "decisions/s")
		return perSecond
	}
	var stockRate float64
	b.Run("stock", func(b *testing.B) {
		s, batch, rng := newStock(m, rows), minibatch{rows: rows}, env.Rand(1)
		d := deck{shape: m.Shape}
		stockRate = rate(b, func() error {
			d.shuffle(batches, &rng)
			d.fill(&batch, d.cut(rows, batch.rows))
			if err := s.run(&batch); err != nil {
				return err
			}
			return s.solver.Step(gorgonia.NodesToValueGrads(s.parameters))
		})
	})
	b.Run("learner", func(b *testing.B) {
		state := NewState(slices.Clone(m.Weights), 1)
		l := must(New(m.Shape, &state, rows+4, 1))
		ownRate := rate(b, func() error {
			_, err := l.Learn(batches, Hyper{Objective: testObjective, LearningRate: 1e-5})
			return err
		})
		if stockRate > 0 {
			b.ReportMetric(ownRate/stockRate, "times-stock")
		}
	})
}

// BenchmarkThreads times an update in which each thread has 256 decisions. It needs a core for each.
// What the second thread adds to the time is the cost of working together.
func BenchmarkThreads(b *testing.B) {
	m := models.New(sea, seaSet, 64, 48, 1)
	batches := []*selfplay.Batch{experience(b, sea, m, 8192)}
	for _, threads := range []int{1, 2} {
		b.Run(strconv.Itoa(threads), func(b *testing.B) {
			state := NewState(slices.Clone(m.Weights), 1)
			l := must(New(m.Shape, &state, 256*threads, threads))
			for b.Loop() {
				must(l.Learn(batches, Hyper{Objective: testObjective, LearningRate: 1e-5}))
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(state.Updates), "µs/update")
		})
	}
}
