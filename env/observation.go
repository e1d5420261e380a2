package env

import "math/bits"

// MaxValue bounds the size of a real-valued input. Networks learn best from values within about 1 of 0.
const MaxValue = 8

// Facts is what a network reads about a position, or about one candidate.
type Facts struct {
	// Features lists the binary features that are on. One that is listed twice counts twice.
	Features []uint16
	// Values has all the real-valued inputs, which start at 0.
	Values []float32
}

func (f *Facts) clear(values int) {
	if cap(f.Values) < values {
		f.Values = make([]float32, values)
	}
	zeros := f.Values[:values]
	for i := range zeros {
		zeros[i] = 0
	}
	f.Features, f.Values = f.Features[:0], zeros
}

// Observation is what a network reads for one decision. Observe reuses its storage.
//
// A feature set has either fixed actions, each with its own weights, or
// candidates, which one set of weights scores by their own facts.
type Observation struct {
	Facts
	// Actions lists the legal actions. Fixed ones are in rising order. A candidate's is any number that its encoder likes.
	Actions []int32
	// Candidates has the facts of each of Actions, or is empty if those are fixed.
	Candidates []Facts
	// ValueOnly is set by a search that wants only the position's value. Observe may then leave out the candidates.
	ValueOnly bool

	candidateValues int
}

// Clear empties the observation, and sizes the Values of the position and of each candidate.
func (o *Observation) Clear(values, candidateValues int) {
	o.clear(values)
	o.Actions, o.Candidates, o.candidateValues = o.Actions[:0], o.Candidates[:0], candidateValues
}

// Allow makes a fixed action legal.
func (o *Observation) Allow(action int) { o.Actions = append(o.Actions, int32(action)) }

// AllowBits allows the action first+i for each bit i that is set.
func (o *Observation) AllowBits(first int, set uint64) {
	actions := o.Actions
	for ; set != 0; set &= set - 1 { // clears the lowest bit that is set
		actions = append(actions, int32(first+bits.TrailingZeros64(set)))
	}
	o.Actions = actions
}

// Offer adds a candidate, and returns its facts to be filled in before the next is offered.
func (o *Observation) Offer(action int) *Facts {
	n := len(o.Candidates)
	if n == cap(o.Candidates) {
		o.Candidates = append(o.Candidates, Facts{})
	}
	o.Candidates = o.Candidates[:n+1]
	o.Candidates[n].clear(o.candidateValues)
	o.Allow(action)
	return &o.Candidates[n]
}

// Index returns an action's place in Actions, or -1 if it is not legal.
func (o *Observation) Index(action int) int {
	for i, legal := range o.Actions {
		if int(legal) == action {
			return i
		}
	}
	return -1
}

// Draw returns one of the legal actions, each as likely as another.
func (o *Observation) Draw(dice *Rand) int { return int(o.Actions[dice.Intn(len(o.Actions))]) }
