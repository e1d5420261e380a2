package imitate

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// Actor stands in for one that plays: it fills batches with blocks that it draws at random.
type Actor struct {
	reader  *Reader
	rng     *env.Rand
	shape   nn.Shape
	steps   int
	targets []float32
}

// NewActor returns an actor whose batches have about so many steps. The store must not be empty.
func (s *Store) NewActor(steps int, rng *env.Rand) *Actor {
	return &Actor{reader: s.NewReader(), rng: rng, shape: models.ShapeFor(s.set, 0, 0), steps: steps}
}

// Collect refills b. It takes blocks whole, so that every example is as likely as any other.
func (a *Actor) Collect(b *selfplay.Batch, policy *selfplay.Policy) error {
	b.Clear()
	for b.Updates = policy.Updates; b.Steps() < a.steps && !b.Heavy(); {
		err := a.reader.Read(a.rng.Intn(a.reader.store.Blocks), func(e Example, _ bool) {
			for i := range e.Decisions {
				a.teach(b, &e.Decisions[i])
			}
			b.EndTeam(e.Return)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// teach shares the target evenly among the right actions.
func (a *Actor) teach(b *selfplay.Batch, d *Decision) {
	a.targets = append(a.targets[:0], make([]float32, len(d.Actions))...)
	for _, place := range d.Right {
		a.targets[place] = 1 / float32(len(d.Right))
	}
	b.Teach(&a.shape, &d.Observation, int(d.Right[0]), a.targets)
}
