package agents

// Explainer is an agent that can say what it weighed. No submission calls
// Explain, so the exporter leaves it out.
type Explainer interface {
	Agent
	// Explain describes the last Decide, until the game moves on.
	Explain() Explanation
}

// Explanation is what a search weighed on one turn. Its actions are those of the agent's feature set.
type Explanation struct {
	Candidates []Candidate
	// Line is the play that the search expects, starting with its own choice. It may be empty.
	Line []Move
}

// Candidate is an action that a decision might have taken.
type Candidate struct {
	Key, Action int
	Prior       float64 // the policy's probability
	Tries       int     // the rollouts or simulations that it was given
	Merit       float64 // what it was judged to be worth; higher is better
	Chosen      bool
}

// Move is one decision's action in a Simulation.
type Move struct{ Player, Key, Action int }

// Explain returns what an agent weighed in its last Decide, or false if it cannot say.
func Explain(agent Agent) (Explanation, bool) {
	if e, ok := agent.(Explainer); ok {
		return e.Explain(), true
	}
	return Explanation{}, false
}
