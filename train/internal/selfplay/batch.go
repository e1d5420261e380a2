package selfplay

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
)

// Batch is experience, ready to learn from. A team is the decisions that one
// player made in one turn.
type Batch struct {
	// One for each decision. The starts have one more, to end the last.
	FeatureStarts frame.Int32s     `msgpack:"feature_starts"`
	Features      frame.Uint16s    `msgpack:"features"`
	Legal         frame.Uint64s    `msgpack:"legal"`
	Actions       frame.Raw[uint8] `msgpack:"actions"`
	Probabilities frame.Floats     `msgpack:"probabilities"`
	// With over 64 actions, a decision has as many words of Legal as it needs.
	// With over 256, each action's second byte is here.
	HighActions frame.Raw[uint8] `msgpack:"high_actions,omitempty"`
	// A teacher's batch has the probability to learn for each legal action of each decision. PPO's has none.
	Targets frame.Floats `msgpack:"targets,omitempty"`

	// One for each team.
	TeamStarts frame.Int32s `msgpack:"team_starts"`
	Advantages frame.Floats `msgpack:"advantages"`
	Returns    frame.Floats `msgpack:"returns"`

	// Updates is the learner's count of updates when the policy was taken.
	Updates  int64     `msgpack:"updates"`
	Outcomes []Outcome `msgpack:"outcomes"`
}

// Outcome is a finished game.
type Outcome struct {
	Opponent string `msgpack:"opponent"` // empty in self-play
	Result   int    `msgpack:"result"`   // for the learner
	Turns    int    `msgpack:"turns"`
}

// Steps is the number of decisions.
func (b *Batch) Steps() int { return len(b.Actions) }

// Words is how many words of Legal a decision has, in a game with this many actions.
func Words(actions int) int { return (actions + 63) / 64 }

// Action is the one that was taken at a decision.
func (b *Batch) Action(decision int) int {
	if len(b.HighActions) == 0 {
		return int(b.Actions[decision])
	}
	return int(b.HighActions[decision])<<8 | int(b.Actions[decision])
}

// Observation is what a decision was made on. It shares the batch's storage.
func (b *Batch) Observation(decision, actions int) env.Observation {
	legal := b.Legal[decision*Words(actions):][:Words(actions)]
	return env.Observation{
		Features: b.Features[b.FeatureStarts[decision]:b.FeatureStarts[decision+1]], Legal: legal[0], Wide: legal[1:],
	}
}

// Clear empties the batch and keeps its storage. A new batch needs it too.
func (b *Batch) Clear() {
	*b = Batch{
		FeatureStarts: append(b.FeatureStarts[:0], 0), Features: b.Features[:0], Legal: b.Legal[:0],
		Actions: b.Actions[:0], HighActions: b.HighActions[:0], Probabilities: b.Probabilities[:0], Targets: b.Targets[:0],
		TeamStarts: append(b.TeamStarts[:0], 0), Advantages: b.Advantages[:0], Returns: b.Returns[:0],
		Outcomes: b.Outcomes[:0],
	}
}

// Teach adds a teacher's decision in a game with this many actions. It has a target for each legal action, in order.
func (b *Batch) Teach(obs *env.Observation, actions, taken int, targets []float32) {
	b.addObservation(obs, actions)
	b.addAction(taken, actions, 1)
	b.Targets = append(b.Targets, targets...)
}

// EndTeam ends one player's turn of decisions from Teach, with the value to learn for it.
func (b *Batch) EndTeam(value float32) {
	b.TeamStarts = append(b.TeamStarts, int32(b.Steps()))
	b.Advantages, b.Returns = append(b.Advantages, 0), append(b.Returns, value)
}

func (b *Batch) observations() int { return len(b.FeatureStarts) - 1 }

func (b *Batch) addObservation(obs *env.Observation, actions int) {
	b.Features, b.Legal = append(b.Features, obs.Features...), append(b.Legal, obs.Legal)
	b.FeatureStarts = append(b.FeatureStarts, int32(len(b.Features)))
	for i := range Words(actions) - 1 {
		if b.Legal = append(b.Legal, 0); i < len(obs.Wide) {
			b.Legal[len(b.Legal)-1] = obs.Wide[i]
		}
	}
}

func (b *Batch) addAction(action, actions int, probability float32) {
	b.Actions, b.Probabilities = append(b.Actions, uint8(action)), append(b.Probabilities, probability)
	if actions > 256 {
		b.HighActions = append(b.HighActions, uint8(action>>8))
	}
}

// dropUndecided removes the observations that no action was chosen for.
func (b *Batch) dropUndecided(teams, actions int) {
	steps := b.Steps()
	b.FeatureStarts, b.Legal, b.TeamStarts = b.FeatureStarts[:steps+1], b.Legal[:steps*Words(actions)], b.TeamStarts[:teams+1]
	b.Features = b.Features[:b.FeatureStarts[steps]]
}
