package selfplay

import (
	"math/bits"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models/nn"
)

// Batch is experience, ready to learn from. A team is decisions that share a value and an advantage:
// all of one player's turn if they are independent, and otherwise just one.
type Batch struct {
	// One for each decision. The starts have one more, to end the last.
	FeatureStarts frame.Int32s  `msgpack:"feature_starts"`
	Features      frame.Uint16s `msgpack:"features"`
	Values        frame.Floats  `msgpack:"values,omitempty"`
	// Legal has a bit for each fixed action, in as many words as they need.
	Legal frame.Uint64s `msgpack:"legal"`
	// Actions has a fixed action or a candidate's place. If any is over 255, HighActions has each one's second byte.
	Actions       frame.Raw[uint8] `msgpack:"actions"`
	HighActions   frame.Raw[uint8] `msgpack:"high_actions,omitempty"`
	Probabilities frame.Floats     `msgpack:"probabilities"`
	// A teacher's batch has the probability to learn for each legal action of each decision. PPO's has none.
	Targets frame.Floats `msgpack:"targets,omitempty"`

	// CandidateEnds counts the candidates up to the end of each decision, and the rest are for each candidate.
	CandidateEnds        frame.Int32s  `msgpack:"candidate_ends,omitempty"`
	CandidateFeatureEnds frame.Int32s  `msgpack:"candidate_feature_ends,omitempty"`
	CandidateFeatures    frame.Uint16s `msgpack:"candidate_features,omitempty"`
	CandidateValues      frame.Floats  `msgpack:"candidate_values,omitempty"`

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
	Opponent string  `msgpack:"opponent"` // empty in self-play
	Result   float32 `msgpack:"result"`   // the mean of the learners' env.Game.Outcome
	Turns    int     `msgpack:"turns"`
}

// Steps is the number of decisions.
func (b *Batch) Steps() int { return len(b.Actions) }

// Heavy reports whether the batch should end before it has all its steps. Real values and candidates can make
// a decision a thousand times as large as usual, and a batch must fit a cluster's message and a run's state.
func (b *Batch) Heavy() bool {
	const mostBytes = 8 << 20
	return 4*(len(b.Values)+len(b.CandidateValues)+len(b.CandidateFeatureEnds))+2*len(b.CandidateFeatures) > mostBytes
}

// words is how many words of Legal a decision has.
func words(shape *nn.Shape) int { return (shape.Actions + 63) / 64 }

// Action is the one that was taken at a decision, as Read numbers them.
func (b *Batch) Action(decision int) int {
	if len(b.HighActions) == 0 {
		return int(b.Actions[decision])
	}
	return int(b.HighActions[decision])<<8 | int(b.Actions[decision])
}

// startOf is where a part starts, given where each ends.
func startOf(ends []int32, part int) int {
	if part == 0 {
		return 0
	}
	return int(ends[part-1])
}

// Choices is the number of a decision's legal actions.
func (b *Batch) Choices(shape *nn.Shape, decision int) (count int) {
	if shape.Scorer > 0 {
		return int(b.CandidateEnds[decision]) - startOf(b.CandidateEnds, decision)
	}
	for _, word := range b.Legal[decision*words(shape):][:words(shape)] {
		count += bits.OnesCount64(word)
	}
	return count
}

// Read sets obs to what a decision was made on, with its place as each candidate's action.
// The facts share the batch's storage, so obs must serve for nothing but Read.
func (b *Batch) Read(shape *nn.Shape, decision int, obs *env.Observation) {
	obs.Features = b.Features[b.FeatureStarts[decision]:b.FeatureStarts[decision+1]]
	obs.Values = b.Values[decision*shape.Values:][:shape.Values]
	obs.Actions, obs.Candidates = obs.Actions[:0], obs.Candidates[:0]
	for i, word := range b.Legal[decision*words(shape):][:words(shape)] {
		obs.AllowBits(64*i, word)
	}
	if shape.Scorer == 0 {
		return
	}
	for c := startOf(b.CandidateEnds, decision); c < int(b.CandidateEnds[decision]); c++ {
		obs.Allow(len(obs.Candidates))
		obs.Candidates = append(obs.Candidates, env.Facts{
			Features: b.CandidateFeatures[startOf(b.CandidateFeatureEnds, c):b.CandidateFeatureEnds[c]],
			Values:   b.CandidateValues[c*shape.CandidateValues:][:shape.CandidateValues],
		})
	}
}

// Clear empties the batch and keeps its storage. A new batch needs it too.
func (b *Batch) Clear() {
	*b = Batch{
		FeatureStarts: append(b.FeatureStarts[:0], 0), Features: b.Features[:0], Values: b.Values[:0], Legal: b.Legal[:0],
		Actions: b.Actions[:0], HighActions: b.HighActions[:0], Probabilities: b.Probabilities[:0], Targets: b.Targets[:0],
		CandidateEnds: b.CandidateEnds[:0], CandidateFeatureEnds: b.CandidateFeatureEnds[:0],
		CandidateFeatures: b.CandidateFeatures[:0], CandidateValues: b.CandidateValues[:0],
		TeamStarts: append(b.TeamStarts[:0], 0), Advantages: b.Advantages[:0], Returns: b.Returns[:0],
		Outcomes: b.Outcomes[:0],
	}
}

// Teach adds a teacher's decision. It has a target for each of the observation's Actions, and best is a place in those.
func (b *Batch) Teach(shape *nn.Shape, obs *env.Observation, best int, targets []float32) {
	b.add(shape, obs, best, 1)
	b.Targets = append(b.Targets, targets...)
}

// EndTeam ends a team of decisions, with the value to learn for it.
func (b *Batch) EndTeam(value float32) {
	b.TeamStarts = append(b.TeamStarts, int32(b.Steps()))
	b.Advantages, b.Returns = append(b.Advantages, 0), append(b.Returns, value)
}

// add adds a decision, given the place of the action that was taken.
func (b *Batch) add(shape *nn.Shape, obs *env.Observation, taken int, probability float32) {
	b.Features, b.Values = append(b.Features, obs.Features...), append(b.Values, obs.Values...)
	b.FeatureStarts = append(b.FeatureStarts, int32(len(b.Features)))
	if shape.Scorer > 0 {
		b.addCandidates(obs.Candidates)
	} else {
		b.addLegal(words(shape), obs.Actions)
		taken = int(obs.Actions[taken])
	}
	if taken > 255 || len(b.HighActions) > 0 {
		b.HighActions = append(b.HighActions, make([]uint8, b.Steps()-len(b.HighActions))...)
		b.HighActions = append(b.HighActions, uint8(taken>>8))
	}
	b.Actions, b.Probabilities = append(b.Actions, uint8(taken)), append(b.Probabilities, probability)
}

func (b *Batch) addLegal(words int, actions []int32) {
	if words == 1 { // the usual case, in half the time
		var word uint64
		for _, action := range actions {
			word |= 1 << (action & 63)
		}
		b.Legal = append(b.Legal, word)
		return
	}
	first := len(b.Legal)
	b.Legal = append(b.Legal, make([]uint64, words)...)
	for _, action := range actions {
		b.Legal[first+int(action>>6)] |= 1 << (action & 63)
	}
}

func (b *Batch) addCandidates(candidates []env.Facts) {
	for i := range candidates {
		b.CandidateFeatures = append(b.CandidateFeatures, candidates[i].Features...)
		b.CandidateValues = append(b.CandidateValues, candidates[i].Values...)
		b.CandidateFeatureEnds = append(b.CandidateFeatureEnds, int32(len(b.CandidateFeatures)))
	}
	b.CandidateEnds = append(b.CandidateEnds, int32(len(b.CandidateFeatureEnds)))
}
