package learner

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// team is size decisions that share an advantage and a value target.
type team struct {
	size              int
	advantage, target float32
}

type choice struct {
	legal       []int32   // places in the row of the output
	taken       int       // an index of legal
	probability float32   // of that action, when it was played
	targets     []float32 // a teacher's probabilities for legal, or nil
}

// minibatch is what a graph reads. A graph's size is fixed, so rows that are
// left over hold stale numbers and get no gradient.
type minibatch struct {
	rows, width  int // of the output
	decisions    []*env.Observation
	choices      []choice
	teams        []team
	read, turned []env.Observation // storage for the decisions
}

// teamRef finds a team in a batch.
type teamRef struct {
	batch   *selfplay.Batch
	index   int32
	size    int32
	targets int32 // where its first decision's start
}

// deck is a round's teams in random order.
type deck struct {
	shape nn.Shape
	// Each pass over the deck shows a team in the next of these, unless nil.
	symmetries []env.Symmetry
	pass       int

	teams       []teamRef
	next        int
	steps       int // not yet dealt
	mean, scale float32

	// The most decisions in a team, and candidates in a decision.
	largest, widest int
}

func (d *deck) shuffle(batches []*selfplay.Batch, rng *env.Rand) {
	d.teams, d.next, d.steps, d.largest, d.widest = d.teams[:0], 0, 0, 0, 0
	var sum, squares float64
	for _, batch := range batches {
		d.steps += batch.Steps()
		targets := 0
		for i, advantage := range batch.Advantages {
			sum, squares = sum+float64(advantage), squares+float64(advantage*advantage)
			first, end := int(batch.TeamStarts[i]), int(batch.TeamStarts[i+1])
			d.teams, d.largest = append(d.teams, teamRef{batch, int32(i), int32(end - first), int32(targets)}), max(d.largest, end-first)
			last, other := len(d.teams)-1, rng.Intn(len(d.teams))
			d.teams[last], d.teams[other] = d.teams[other], d.teams[last]
			for decision := first; decision < end && len(batch.Targets) > 0; decision++ {
				targets += batch.Choices(&d.shape, decision)
			}
		}
		for decision := range batch.CandidateEnds {
			d.widest = max(d.widest, batch.Choices(&d.shape, decision))
		}
	}
	n := float64(len(d.teams))
	d.mean, d.scale = float32(sum/n), float32(1/math.Sqrt(max(squares/n-sum*sum/n/n, 1e-8)))
}

// cut takes whole teams, until they have the wanted number of decisions or no more fit in the rows.
func (d *deck) cut(want, rows int) []teamRef {
	first, steps := d.next, 0
	for ; d.next < len(d.teams) && steps < want && steps+int(d.teams[d.next].size) <= rows; d.next++ {
		steps += int(d.teams[d.next].size)
	}
	d.steps -= steps
	return d.teams[first:d.next]
}

// fill lays teams out in a minibatch. It leaves the deck as it is, so each thread can fill its own.
func (d *deck) fill(m *minibatch, teams []teamRef) {
	m.decisions, m.choices, m.teams = m.decisions[:0], m.choices[:0], m.teams[:0]
	if m.read == nil {
		m.read, m.turned = make([]env.Observation, m.rows), make([]env.Observation, m.rows)
	}
	for _, ref := range teams {
		b, targets := ref.batch, ref.batch.Targets[ref.targets:]
		first, end := int(b.TeamStarts[ref.index]), int(b.TeamStarts[ref.index+1])
		m.teams = append(m.teams, team{end - first, (b.Advantages[ref.index] - d.mean) * d.scale, b.Returns[ref.index]})
		for i := first; i < end; i++ {
			row := len(m.decisions)
			obs := &m.read[row]
			b.Read(&d.shape, i, obs)
			c := choice{taken: obs.Index(b.Action(i)), probability: b.Probabilities[i]}
			if len(targets) > 0 {
				c.targets, targets = targets[:len(obs.Actions)], targets[len(obs.Actions):]
			}
			// PPO's probabilities hold only for the position as it was played, so its actors do the turning.
			if c.targets != nil && len(d.symmetries) > 0 {
				selfplay.Turn(&m.turned[row], obs, &d.symmetries[(int(ref.index)+d.pass)%len(d.symmetries)])
				obs = &m.turned[row]
			}
			c.legal = obs.Actions
			m.decisions, m.choices = append(m.decisions, obs), append(m.choices, c)
		}
	}
}
