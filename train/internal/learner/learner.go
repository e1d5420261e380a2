// Package learner improves a network from experience, by PPO or by a teacher's
// targets. gorgonia holds the graph and derives its gradient, and the kernels do
// the arithmetic. Adam is our own, because gorgonia's hides the state that a run must save.
package learner

import (
	"errors"
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/kernels"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// State is all that a learner must keep in order to go on exactly where it stopped.
type State struct {
	Weights frame.Floats `msgpack:"weights"`
	Mean    frame.Floats `msgpack:"mean"`   // Adam's average of the gradient
	Square  frame.Floats `msgpack:"square"` // and of its square
	Updates int64        `msgpack:"updates"`
	Rand    env.Rand     `msgpack:"rand"`
	// Steps has the spacing of each first-layer row, once rounding has begun.
	Steps frame.Int32s `msgpack:"steps,omitempty"`
}

// NewState starts from the given weights, which it keeps.
func NewState(weights []float32, seed uint64) State {
	return State{
		Weights: weights, Mean: make([]float32, len(weights)), Square: make([]float32, len(weights)), Rand: env.Rand(seed),
	}
}

// Hyper holds the settings that may change from one round to the next.
type Hyper struct {
	Objective
	LearningRate float64
	WeightDecay  float64
	// Passes is how often each decision is learned from, and at least once.
	Passes int
	// Rounding rises from 0 to 1 as the first layer is rounded to the 4 bits of a submission.
	Rounding float64
	// Bits, unless 0, is what a rounded weight is to compress to.
	Bits float64
}

// Learner updates a State in place.
type Learner struct {
	state  *State
	graphs []*graph
	deck   deck
	shape  nn.Shape
	// pins are the weights that the shape fixes, and those that have been rounded as a submission will have them.
	pins []models.Fixed

	share            int // of a minibatch, for each thread
	rows, candidates int // what each graph has room for
}

// New returns a learner that splits each minibatch of the given size among some threads.
func New(shape nn.Shape, state *State, batch, threads int) (*Learner, error) {
	l := &Learner{state: state, shape: shape, deck: deck{shape: shape}, graphs: make([]*graph, threads)}
	l.pins = models.FixedWeights(shape)
	l.share = (batch + threads - 1) / threads
	return l, l.build(l.share, min(shape.Scorer, 1))
}

// build makes each thread's graph, for so many decisions of up to so many candidates.
func (l *Learner) build(rows, candidates int) (err error) {
	l.rows, l.candidates = rows, candidates
	for i := range l.graphs {
		if l.graphs[i], err = newGraph(l.shape, l.state.Weights, rows, candidates); err != nil {
			return err
		}
	}
	return nil
}

// Turn has each pass show a teacher's decisions in another of the game's symmetries.
func (l *Learner) Turn(symmetries []env.Symmetry) { l.deck.symmetries = symmetries }

// Learn goes over the batches. Its statistics are from the first pass, when they are new to the network.
func (l *Learner) Learn(batches []*selfplay.Batch, hyper Hyper) (Stats, error) {
	if l.shape.Scorer > 0 {
		hyper.MinUse = 0
	}
	if hyper.Rounding > 0 && l.shape.Features > 0 {
		l.pinWeights(hyper.Rounding, hyper.Bits)
	}
	l.deck.pass = 0
	stats, err := l.pass(batches, hyper)
	for l.deck.pass++; l.deck.pass < hyper.Passes && err == nil; l.deck.pass++ {
		_, err = l.pass(batches, hyper)
	}
	return stats, err
}

// pass learns from shuffled minibatches of equal size.
func (l *Learner) pass(batches []*selfplay.Batch, hyper Hyper) (Stats, error) {
	threads := newCrew(len(l.graphs))
	defer threads.dismiss()
	l.deck.shuffle(batches, &l.state.Rand)
	var stats Stats
	// The rows depend on this deck alone, so that a run goes on alike after a restart.
	rows := max(l.share, 2*l.deck.largest)
	if rows != l.rows || l.deck.widest > l.candidates {
		if err := l.build(rows, max(l.candidates, l.deck.widest)); err != nil {
			return stats, err
		}
	}
	hands, errs := make([][]teamRef, len(l.graphs)), make([]error, len(l.graphs))
	for l.deck.steps > 0 {
		capacity := len(l.graphs) * (rows - l.deck.largest + 1)
		shares := len(l.graphs) * ((l.deck.steps + capacity - 1) / capacity)
		for i, g := range l.graphs {
			hands[i] = l.deck.cut((l.deck.steps+shares-i-1)/(shares-i), g.batch.rows)
			g.loss.Objective, g.loss.stats = hyper.Objective, Stats{}
		}
		threads.each(func(i int) {
			l.deck.fill(&l.graphs[i].batch, hands[i])
			errs[i] = l.graphs[i].run()
		})
		if err := errors.Join(errs...); err != nil {
			return stats, err
		}
		for _, g := range l.graphs {
			stats.Add(g.loss.stats)
		}
		l.step(threads, hyper)
		l.Pin(l.state.Weights)
	}
	return stats, nil
}

// step sums the threads' gradients and applies AdamW. Adam ignores the gradient's scale, so sums will do.
func (l *Learner) step(threads *crew, hyper Hyper) {
	const meanRate, squareRate, warmUp = 0.1, 0.002, 50
	s := l.state
	s.Updates++
	t := float64(s.Updates)
	rate := hyper.LearningRate * min(t/warmUp, 1)
	step := kernels.AdamStep{
		MeanRate: meanRate, SquareRate: squareRate, Epsilon: 1e-3, Floor: 1e-12,
		Rate: float32(rate * math.Sqrt(1-math.Pow(1-squareRate, t)) / (1 - math.Pow(1-meanRate, t))),
		Keep: float32(1 - rate*hyper.WeightDecay),
	}
	share := (len(s.Weights)/len(l.graphs) + 16) &^ 15
	threads.each(func(i int) {
		from, to := min(i*share, len(s.Weights)), min((i+1)*share, len(s.Weights))
		sum := l.graphs[0].gradient[from:to]
		for _, g := range l.graphs[1:] {
			kernels.Add(sum, g.gradient[from:to])
		}
		kernels.Adam(s.Weights[from:to], sum, s.Mean[from:to], s.Square[from:to], &step)
	})
}

// Blend moves average a share of the way to weights, and returns its sum.
func Blend(average, weights []float32, share float32) (sum float32) {
	for i, w := range weights[:len(average)] {
		average[i] += (w - average[i]) * share
		sum += average[i]
	}
	return sum
}
