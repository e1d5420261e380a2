package selfplay

import "github.com/broadside/broadside/internal/storage/frame"

// Batch is experience, ready to learn from. A team is the decisions that one
// player made in one turn.
type Batch struct {
	// One for each decision. The starts have one more, to end the last.
	FeatureStarts frame.Int32s     `msgpack:"feature_starts"`
	Features      frame.Uint16s    `msgpack:"features"`
	Legal         frame.Uint64s    `msgpack:"legal"`
	Actions       frame.Raw[uint8] `msgpack:"actions"`
	Probabilities frame.Floats     `msgpack:"probabilities"`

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

// empty clears the batch and keeps its storage.
func (b *Batch) empty() {
	*b = Batch{
		FeatureStarts: append(b.FeatureStarts[:0], 0), Features: b.Features[:0], Legal: b.Legal[:0],
		Actions: b.Actions[:0], Probabilities: b.Probabilities[:0],
		TeamStarts: append(b.TeamStarts[:0], 0), Advantages: b.Advantages[:0], Returns: b.Returns[:0],
		Outcomes: b.Outcomes[:0],
	}
}

// dropUndecided removes the observations that no action was chosen for.
func (b *Batch) dropUndecided(teams int) {
	steps := b.Steps()
	b.FeatureStarts, b.Legal, b.TeamStarts = b.FeatureStarts[:steps+1], b.Legal[:steps], b.TeamStarts[:teams+1]
	b.Features = b.Features[:b.FeatureStarts[steps]]
}
