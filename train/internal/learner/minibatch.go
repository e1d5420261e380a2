package learner

import (
	"math"
	"math/bits"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// team is one player's turn: size decisions that share an advantage and a value target.
type team struct {
	size              int
	advantage, target float32
}

type choice struct {
	legal       []uint16
	taken       int       // an index of legal
	probability float32   // of that action, when it was played
	targets     []float32 // a teacher's probabilities for legal, or nil
}

// minibatch is what a graph reads. A graph's size is fixed, so rows that are
// left over hold stale numbers and get no gradient.
type minibatch struct {
	rows     int
	features [][]uint16
	choices  []choice
	teams    []team
	numbers  []uint16 // storage for the lists above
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
	actions int
	// Each pass over the deck shows a team in the next of these, unless nil.
	symmetries []env.Symmetry
	pass       int

	teams       []teamRef
	next        int
	steps       int // not yet dealt
	mean, scale float32
}

func (d *deck) shuffle(batches []*selfplay.Batch, rng *env.Rand) {
	d.teams, d.next, d.steps = d.teams[:0], 0, 0
	var sum, squares float64
	for _, batch := range batches {
		d.steps += batch.Steps()
		targets, words := 0, selfplay.Words(d.actions)
		for i, advantage := range batch.Advantages {
			sum, squares = sum+float64(advantage), squares+float64(advantage*advantage)
			d.teams = append(d.teams, teamRef{batch, int32(i), batch.TeamStarts[i+1] - batch.TeamStarts[i], int32(targets)})
			last, other := len(d.teams)-1, rng.Intn(len(d.teams))
			d.teams[last], d.teams[other] = d.teams[other], d.teams[last]
			if len(batch.Targets) > 0 {
				for _, word := range batch.Legal[int(batch.TeamStarts[i])*words : int(batch.TeamStarts[i+1])*words] {
					targets += bits.OnesCount64(word)
				}
			}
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
	m.features, m.choices, m.teams, m.numbers = m.features[:0], m.choices[:0], m.teams[:0], m.numbers[:0]
	for _, ref := range teams {
		b, targets := ref.batch, ref.batch.Targets[ref.targets:]
		first, end := int(b.TeamStarts[ref.index]), int(b.TeamStarts[ref.index+1])
		m.teams = append(m.teams, team{end - first, (b.Advantages[ref.index] - d.mean) * d.scale, b.Returns[ref.index]})
		for i := first; i < end; i++ {
			obs, start := b.Observation(i, d.actions), len(m.numbers)
			m.numbers = obs.AppendLegal(m.numbers)
			c := choice{legal: m.numbers[start:], probability: b.Probabilities[i]}
			c.taken = slices.Index(c.legal, uint16(b.Action(i)))
			if len(targets) > 0 {
				c.targets, targets = targets[:len(c.legal)], targets[len(c.legal):]
			}
			// PPO's probabilities hold only for the position as it was played, so its actors do the turning.
			if c.targets != nil && len(d.symmetries) > 0 {
				symmetry := &d.symmetries[(int(ref.index)+d.pass)%len(d.symmetries)]
				start = len(m.numbers)
				m.numbers = append(m.numbers, obs.Features...)
				obs.Features = renumber(m.numbers[start:], symmetry.Features)
				renumber(c.legal, symmetry.Actions)
			}
			m.features, m.choices = append(m.features, obs.Features), append(m.choices, c)
		}
	}
}

func renumber(list, numbers []uint16) []uint16 {
	for i, n := range list {
		list[i] = numbers[n]
	}
	return list
}
