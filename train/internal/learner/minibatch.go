package learner

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// team is one player's turn: size decisions that share an advantage and a value target.
type team struct {
	size              int
	advantage, target float32
}

type choice struct {
	legal       uint64
	action      uint8
	probability float32 // when it was played
}

// minibatch is what a graph reads. A graph's size is fixed, so rows that are
// left over hold stale numbers and get no gradient.
type minibatch struct {
	rows     int
	features [][]uint16
	choices  []choice
	teams    []team
}

// teamRef finds a team in a batch.
type teamRef struct {
	batch *selfplay.Batch
	index int
}

// deck is a round's teams in random order.
type deck struct {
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
		for i, advantage := range batch.Advantages {
			sum, squares = sum+float64(advantage), squares+float64(advantage*advantage)
			d.teams = append(d.teams, teamRef{batch, i})
			last, other := len(d.teams)-1, rng.Intn(len(d.teams))
			d.teams[last], d.teams[other] = d.teams[other], d.teams[last]
		}
	}
	n := float64(len(d.teams))
	d.mean, d.scale = float32(sum/n), float32(1/math.Sqrt(max(squares/n-sum*sum/n/n, 1e-8)))
}

// deal fills a minibatch with whole teams, until it has the wanted number of decisions or is full.
func (d *deck) deal(m *minibatch, want int) {
	m.features, m.choices, m.teams = m.features[:0], m.choices[:0], m.teams[:0]
	for ; d.next < len(d.teams) && len(m.choices) < want; d.next++ {
		b, index := d.teams[d.next].batch, d.teams[d.next].index
		first, end := int(b.TeamStarts[index]), int(b.TeamStarts[index+1])
		if len(m.choices)+end-first > m.rows {
			return
		}
		m.teams = append(m.teams, team{end - first, (b.Advantages[index] - d.mean) * d.scale, b.Returns[index]})
		for i := first; i < end; i++ {
			m.features = append(m.features, b.Features[b.FeatureStarts[i]:b.FeatureStarts[i+1]])
			m.choices = append(m.choices, choice{b.Legal[i], b.Actions[i], b.Probabilities[i]})
		}
		d.steps -= end - first
	}
}
