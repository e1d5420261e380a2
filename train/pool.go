package train

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// pool is the run's past policies, and how the learner fares against each opponent.
type pool struct {
	Past []pastPolicy `msgpack:"past"`
	// Edges holds a running mean of results, from -1 to 1, by opponent.
	Edges map[string]float32 `msgpack:"edges"`
}

// pastPolicy is kept quantised, which is small and quick to play.
type pastPolicy struct {
	Name    string           `msgpack:"name"`
	Weights frame.Raw[uint8] `msgpack:"weights"` // nn.Packed's
}

// add keeps a policy. If the pool is full, the one that the learner beats most easily goes.
func (p *pool) add(steps int64, m *models.Model, limit int) {
	if len(p.Past) >= limit {
		weakest := slices.MaxFunc(p.Past, func(a, b pastPolicy) int { return cmp.Compare(p.Edges[a.Name], p.Edges[b.Name]) }).Name
		p.Past = slices.DeleteFunc(p.Past, func(past pastPolicy) bool { return past.Name == weakest })
		delete(p.Edges, weakest)
	}
	p.Past = append(p.Past, pastPolicy{fmt.Sprintf("past-%d", steps), []byte(m.Pack().Weights)})
}

func (p *pool) record(outcome selfplay.Outcome) {
	if outcome.Opponent == "" {
		return
	}
	if p.Edges == nil {
		p.Edges = map[string]float32{}
	}
	name := baseName(outcome.Opponent)
	p.Edges[name] += (float32(outcome.Result) - p.Edges[name]) / 200
}

// share divides a share of the games among opponents, favouring those that still win.
func (p *pool) share(opponents []selfplay.Opponent, total float64) {
	var sum float32
	for i := range opponents {
		lost := (1 - p.Edges[baseName(opponents[i].Name)]) / 2
		opponents[i].Share = lost*lost + 0.002
		sum += opponents[i].Share
	}
	for i := range opponents {
		opponents[i].Share *= float32(total) / sum
	}
}

// baseName drops the suffix that says which model a scripted opponent plays with.
func baseName(name string) string {
	base, _, _ := strings.Cut(name, "@")
	return base
}

// roster returns the scripted opponents, then the past policies, with no shares
// yet. An agent that takes a network plays with the champion's, so its name says which that is.
func (t *trainer) roster() ([]selfplay.Opponent, error) {
	var all []selfplay.Opponent
	for _, text := range t.Settings.Opponents {
		newAgent, err := t.Agent(text, t.championModel())
		if err != nil {
			return nil, fmt.Errorf("opponent %q: %w", text, err)
		}
		all = append(all, selfplay.Opponent{Name: fmt.Sprintf("%s@%d", text, t.state.Champion.Steps), New: newAgent})
	}
	for _, past := range t.state.Pool.Past {
		if at := slices.IndexFunc(t.opponents, func(o selfplay.Opponent) bool { return o.Name == past.Name }); at >= 0 {
			all = append(all, t.opponents[at])
			continue
		}
		opponent, err := past.opponent(t.Settings.shape(t.Spec))
		if err != nil {
			return nil, err
		}
		all = append(all, opponent)
	}
	return all, nil
}

func (p pastPolicy) opponent(shape nn.Shape) (selfplay.Opponent, error) {
	net, err := nn.Unpack(nn.Packed{Shape: shape, Weights: string(p.Weights)})
	if err != nil {
		return selfplay.Opponent{}, fmt.Errorf("%s: %w", p.Name, err)
	}
	return selfplay.Opponent{Name: p.Name, New: func() agents.Agent { return policy.New(net, policy.Config{Sample: true}) }}, nil
}
