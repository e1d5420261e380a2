package evaluation

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// greedy returns the agent that plays a quantised model's likeliest actions, whatever its feature set.
func (r *Run) greedy(m *models.Model) (func() agents.Agent, error) {
	set, err := m.Fit(r.Spec)
	if err != nil {
		return nil, err
	}
	net, err := m.Network()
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
