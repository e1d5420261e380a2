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
	spec, err := m.Fit(r.Spec)
	if err != nil {
		return nil, err
	}
	net, err := m.Network()
	return PolicyAgent(spec, net, policy.Defaults()), err
}

// PolicyAgent plays a network of the Spec's feature set on the game's own seats.
func PolicyAgent(spec env.Spec, net *nn.Network, config policy.Config) func() agents.Agent {
	for _, set := range spec.FeatureSets {
		if set.Name == spec.FeatureSet && (set.Observe != nil || set.Choose != nil) {
			return func() agents.Agent { return agents.Viewing(policy.New(net, config), set.Observe, set.Choose) }
		}
	}
	return func() agents.Agent { return policy.New(net, config) }
}

// Fingerprint identifies a model by its weights. It is never 0.
func Fingerprint(m *models.Model) uint32 {
	sum := crc32.NewIEEE()
	_ = binary.Write(sum, binary.LittleEndian, m.Weights) // a hash takes any write
	return sum.Sum32() | 1
}
