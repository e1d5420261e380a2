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
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// pool is the run's past policies and exploiters, and how the learner fares against each opponent.
type pool struct {
	Past []pastPolicy `msgpack:"past"`
	// Exploiters are kept apart, so that they never lose their places or their share to past policies.
	Exploiters     []pastPolicy `msgpack:"exploiters,omitempty"`
	ExploiterCount int          `msgpack:"exploiter_count,omitempty"` // how many have been trained
	LastExploiter  int64        `msgpack:"last_exploiter,omitempty"`  // the step at which the latest was
	// Edges holds a running mean of results, from -1 to 1, by opponent.
	Edges map[string]float32 `msgpack:"edges"`
}

// pastPolicy is kept quantised, which is small and quick to play.
type pastPolicy struct {
	Name    string           `msgpack:"name"`
	Weights frame.Raw[uint8] `msgpack:"weights"` // nn.Packed's
}

func (p *pool) add(steps int64, m *models.Model, limit int) {
	p.Past = p.admit(p.Past, fmt.Sprintf("past-%d", steps), m, limit)
}

func (p *pool) addExploiter(steps int64, m *models.Model, limit int) {
	p.Exploiters = p.admit(p.Exploiters, fmt.Sprintf("exploiter-%d", steps), m, limit)
	p.ExploiterCount, p.LastExploiter = p.ExploiterCount+1, steps
}

// admit adds a policy to a list. If that is full, the one that the learner beats most easily goes.
func (p *pool) admit(list []pastPolicy, name string, m *models.Model, limit int) []pastPolicy {
	if len(list) >= limit {
		byEdge := func(a, b pastPolicy) int { return cmp.Compare(p.Edges[a.Name], p.Edges[b.Name]) }
		weakest := slices.MaxFunc(list, byEdge).Name
		list = slices.DeleteFunc(list, func(past pastPolicy) bool { return past.Name == weakest })
		delete(p.Edges, weakest)
	}
	return append(list, pastPolicy{name, []byte(m.Pack().Weights)})
}

func (p *pool) record(outcome selfplay.Outcome) {
	if outcome.Opponent == "" {
		return
	}
	if p.Edges == nil {
		p.Edges = map[string]float32{}
	}
	name := baseName(outcome.Opponent)
	p.Edges[name] += (outcome.Result - p.Edges[name]) / 200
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
	if i := strings.LastIndexByte(name, '@'); i >= 0 {
		return name[:i]
	}
	return name
}

// meetsItsPast reports whether the run plays its own earlier policies.
func (j *Job) meetsItsPast() bool {
	return j.Spec.Players > 1 && j.Settings.Exploit == "" && j.Settings.Imitate == ""
}

// shareGames divides the next round's games among the roster. Outside programs get theirs by sparring.
func (t *trainer) shareGames() {
	s, pool := &t.Settings, &t.state.Pool
	scripted := len(t.opponents) - len(pool.Past) - len(pool.Exploiters)
	share := s.OpponentShare
	if s.Exploit != "" {
		share = 1
	} else if scripted < len(s.Opponents) {
		share *= float64(scripted) / float64(len(s.Opponents))
	}
	pool.share(t.opponents[:scripted], share)
	pool.share(t.opponents[scripted:][:len(pool.Past)], s.PastShare)
	pool.share(t.opponents[scripted+len(pool.Past):], s.ExploiterShare)
}

// roster returns the scripted opponents, the past policies and the exploiters, with no shares yet. It reuses those that it has made.
func (t *trainer) roster() (all []selfplay.Opponent, err error) {
	add := func(name string, create func() (func() agents.Agent, error)) (err error) {
		opponent := selfplay.Opponent{Name: name}
		if at := slices.IndexFunc(t.opponents, func(o selfplay.Opponent) bool { return o.Name == name }); at >= 0 {
			opponent = t.opponents[at]
		} else {
			opponent.New, err = create()
		}
		all = append(all, opponent)
		return err
	}
	for _, text := range t.insiders() {
		if err := add(t.rosterName(text), func() (func() agents.Agent, error) { return t.agent(text) }); err != nil {
			return nil, t.Settings.Blame(text, err)
		}
	}
	for _, past := range slices.Concat(t.state.Pool.Past, t.state.Pool.Exploiters) {
		if err := add(past.Name, func() (func() agents.Agent, error) { return t.pastAgent(past) }); err != nil {
			return nil, fmt.Errorf("%s: %w", past.Name, err)
		}
	}
	return all, nil
}

func (t *trainer) pastAgent(past pastPolicy) (func() agents.Agent, error) {
	net, err := nn.Unpack(nn.Packed{Shape: t.Settings.Shape(t.set), Weights: string(past.Weights)})
	return evaluation.PolicyAgent(t.set, net, policy.Config{Sample: true}), err
}
