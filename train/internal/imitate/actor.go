package imitate

import (
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// Actor stands in for one that plays: it fills batches with blocks that it draws at random.
type Actor struct {
	reader         *Reader
	rng            *env.Rand
	actions, steps int
	obs            env.Observation
	targets        []float32
}

// NewActor returns an actor whose batches have about so many steps. The store must not be empty.
func (s *Store) NewActor(spec env.Spec, steps int, rng *env.Rand) *Actor {
	return &Actor{reader: s.NewReader(), rng: rng, actions: len(spec.Actions), steps: steps}
}

// Collect refills b. It takes blocks whole, so that every example is as likely as any other.
func (a *Actor) Collect(b *selfplay.Batch, policy *selfplay.Policy) error {
	b.Clear()
	for b.Updates = policy.Updates; b.Steps() < a.steps; {
		err := a.reader.Read(a.rng.Intn(a.reader.store.Blocks), func(e Example, _ bool) {
			for _, d := range e.Decisions {
				a.teach(b, d)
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
func (a *Actor) teach(b *selfplay.Batch, d Decision) {
	a.obs.Clear()
	a.obs.Features, a.targets = append(a.obs.Features, d.Features...), a.targets[:0]
	for _, action := range d.Legal {
		a.obs.Allow(int(action))
		if a.targets = append(a.targets, 0); slices.Contains(d.Right, action) {
			a.targets[len(a.targets)-1] = 1 / float32(len(d.Right))
		}
	}
	b.Teach(&a.obs, a.actions, int(d.Right[0]), a.targets)
}
