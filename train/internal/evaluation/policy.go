package evaluation

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/settings"
)

// Simulations is the budget of the search that stands for a model in a run of the search method.
const Simulations = 64

// searches reports whether a model is judged by the tree search, since a better policy need not make a better search.
// That holds too when a teacher or saved games take the method's place.
func (r *Run) searches() bool { return r.Settings.Method == settings.Search }

// player returns the agent that stands for a quantised model, whatever its feature set.
func (r *Run) player(m *models.Model) (func() agents.Agent, error) {
	set, err := m.Fit(r.Spec)
	if err != nil {
		return nil, err
	}
	net, err := m.Network()
	if r.searches() {
		config := tree.Defaults()
		config.Iters = Simulations
		return func() agents.Agent { return tree.New(set.NewControls(), net, config) }, err
	}
	return PolicyAgent(set, net, policy.Defaults()), err
}

// PolicyAgent plays a network of a feature set.
func PolicyAgent(set env.FeatureSet, net *nn.Network, config policy.Config) func() agents.Agent {
	return func() agents.Agent { return policy.New(set.NewControls(), net, config) }
}

// Fingerprint identifies a model by its weights. It is never 0.
func Fingerprint(m *models.Model) uint32 {
	sum := crc32.NewIEEE()
	_ = binary.Write(sum, binary.LittleEndian, m.Weights) // a hash takes any write
	return sum.Sum32() | 1
}
