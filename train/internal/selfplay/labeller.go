package selfplay

import (
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/kernels"
)

// labeller has a teacher's model judge the positions that an Actor reaches, through its own feature set.
type labeller struct {
	*Config
	layers [3]models.Layer
	// counterparts has the teacher's action of the same name for each of the student's, or -1.
	counterparts []int

	seen    Batch // the observations, one for each of the student's decisions
	obs     env.Observation
	net     forward
	legal   []uint16
	chances []float32 // by the teacher's action
	listed  [env.MaxWideActions]float32
}

func newLabeller(config *Config) *labeller {
	if config.Teacher == nil {
		return nil
	}
	shape := config.Teacher.Shape
	l := &labeller{
		Config: config, layers: models.Layers(shape, config.Teacher.Weights), chances: make([]float32, shape.Actions),
	}
	for _, name := range config.Spec.Actions {
		l.counterparts = append(l.counterparts, slices.Index(config.TeacherSpec.Actions, name))
	}
	l.seen.Clear()
	return l
}

// observe takes the game's own seat.
func (l *labeller) observe(seat env.Seat) {
	seat = l.TeacherSpec.View(seat)
	for unit := range l.Spec.Units {
		if seat.Active(unit) {
			seat.Observe(unit, &l.obs)
			l.seen.addObservation(&l.obs, len(l.chances))
		}
	}
}

// label gives a finished batch the teacher's probabilities and values.
func (l *labeller) label(b *Batch) {
	width, outputs := len(l.chances)+1, l.net.run(&l.layers, &l.seen, 0)
	for team := range b.Returns {
		first, end := int(b.TeamStarts[team]), int(b.TeamStarts[team+1])
		b.Returns[team] = 0
		for i := first; i < end; i++ {
			b.Returns[team] += outputs[i*width+width-1] / float32(end-first)
			l.addTargets(b, i, outputs[i*width:])
		}
	}
	l.seen.Clear()
}

func (l *labeller) addTargets(b *Batch, decision int, logits []float32) {
	obs := l.seen.Observation(decision, len(l.chances))
	l.legal = obs.AppendLegal(l.legal[:0])
	kernels.Softmax(l.listed[:], logits, l.legal)
	clear(l.chances)
	for i, action := range l.legal {
		l.chances[action] = l.listed[i]
	}
	obs = b.Observation(decision, l.Shape.Actions)
	l.legal = obs.AppendLegal(l.legal[:0])
	targets := l.listed[:len(l.legal)]
	for i, action := range l.legal {
		if targets[i] = 1e-9; l.counterparts[action] >= 0 { // the teacher may know none of them
			targets[i] += l.chances[l.counterparts[action]]
		}
	}
	b.Targets = append(b.Targets, normalise(targets)...)
}

func normalise(odds []float32) []float32 {
	var sum float32
	for _, x := range odds {
		sum += x
	}
	for i := range odds {
		odds[i] /= sum
	}
	return odds
}
