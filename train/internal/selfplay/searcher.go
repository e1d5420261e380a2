package selfplay

import (
	"math"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

const (
	// temperature is the gap in expected result that makes one move e times as likely as another.
	temperature = 0.05
	// trust is how many simulations of a move count as much as its prior.
	trust = 1
	// wildShare of the moves are random, so that bad positions are learned too.
	wildShare = 0.03
)

// Searcher plays a turn-based game by a short tree search, whose verdicts are
// the targets. It plays at its first table only, one game after another.
type Searcher struct {
	dealer
	search  tree.Config
	net     single
	obs     env.Observation
	legal   []uint16
	targets [env.MaxWideActions]float32
	merits  [env.MaxWideActions]float32
	turns   []searchedTurn // of the game under way
}

// searchedTurn is what a team's value target is worked out from. Its values are the mover's.
type searchedTurn struct {
	player       int
	worth        float32 // the reward so far
	best, played float32 // the search's values of those two moves
	trace        float32 // how far what follows the move that was played bears on the best one
}

// NewSearcher returns a searcher that goes on from state.
func NewSearcher(config Config, simulations int, state *State) *Searcher {
	// Every move needs a value, so the search is broader than in play.
	s := &Searcher{dealer: newDealer(config, state), search: tree.Config{
		Budget: agents.Budget{Iters: simulations}, Explore: 1, Root: 2, Floor: 0.1, Doubt: 0.06,
	}}
	s.tables = s.tables[:1]
	return s
}

// Collect refills b with new experience. A game that it leaves unfinished goes on in the next call.
func (s *Searcher) Collect(b *Batch, policy *Policy) error {
	err := s.seatOpponents(policy.Opponents)
	s.net.load(models.Layers(s.Shape, policy.Weights))
	b.Clear()
	b.Updates = policy.Updates
	t, agent := &s.tables[0], tree.NewWith(&s.net, s.Reward, s.search)
	for err == nil && b.Steps()+s.Spec.Units <= s.Steps {
		for _, player := range t.learners {
			if env.Moves(t.seats[player]) {
				s.move(b, t, player, agent)
			}
		}
		t.step()
		err = CheckTurns(t.game)
		if t.game.Done() {
			s.estimateValues(b, t.game)
			err = s.finish(b, t, policy.Opponents)
		}
	}
	s.estimateValues(b, nil)
	return err
}

// move searches, records the targets, and draws the move from them.
func (s *Searcher) move(b *Batch, t *table, player int, agent agents.Agent) {
	seat, rng := t.seats[player], &s.state.Rand
	agent.Decide(seat)
	weighed, _ := agents.Explain(agent)
	turn := searchedTurn{player: player, worth: s.worth(t, player), trace: s.Lambda}
	for unit := range s.Spec.Units {
		if !seat.Active(unit) {
			continue
		}
		seat.Observe(unit, &s.obs)
		s.legal = s.obs.AppendLegal(s.legal[:0])
		targets, best := s.improve(weighed.Candidates, unit)
		played := draw(targets, rng)
		if rng.Float32() < wildShare {
			played = rng.Intn(len(targets))
		}
		s.take(t, player, unit, int(s.legal[played]))
		b.Teach(&s.obs, s.Shape.Actions, int(s.legal[best]), targets)
		turn.best, turn.played = s.merits[best], s.merits[played]
		turn.trace *= min(targets[played]/targets[best], 1)
	}
	b.EndTeam(0)
	s.turns = append(s.turns, turn)
}

// improve returns a better policy over s.legal, and the search's own choice
// among them. Each prior is moved toward what the move's value implies, as far
// as its simulations warrant, so a few of them give sounder targets than their counts would.
func (s *Searcher) improve(candidates []agents.Candidate, unit int) (targets []float32, best int) {
	// implied is the value of the position that a move's merit and prior imply together.
	implied := func(c agents.Candidate) float64 {
		if math.Abs(c.Merit) == 1 { // proven, and so clear of a move that is merely likely to do as well
			c.Merit *= 1 + 3*temperature
		}
		return c.Merit - temperature*math.Log(c.Prior+1e-4)
	}
	var level, weights float64
	for _, c := range candidates {
		if c.Unit == unit {
			weight := max(float64(c.Tries), c.Prior) // an untried move's merit is the network's own estimate
			level, weights = level+weight*implied(c), weights+weight
		}
	}
	level /= weights
	targets = s.targets[:len(s.legal)]
	clear(targets)
	clear(s.merits[:len(s.legal)])
	for _, c := range candidates {
		i, legal := slices.BinarySearch(s.legal, uint16(c.Action))
		if c.Unit != unit || !legal {
			continue
		}
		shift := (implied(c) - level) / temperature * float64(c.Tries) / (float64(c.Tries) + trust)
		targets[i], s.merits[i] = float32((c.Prior+1e-4)*math.Exp(min(max(shift, -15), 15))), float32(c.Merit)
		if c.Chosen {
			best = i
		}
	}
	return normalise(targets), best
}

// estimateValues sets the targets of the game under way, which is nil unless it
// is over. Each is the best move's value, corrected by the surprises that followed.
func (s *Searcher) estimateValues(b *Batch, over env.Game) {
	returns := b.Returns[len(b.Returns)-len(s.turns):]
	var next float32 // the result that the next turn's player expects
	for i, turn := range slices.Backward(s.turns) {
		switch last := i == len(s.turns)-1; {
		case last && over != nil:
			next = float32(over.Result(turn.player))
		case last:
			next = turn.played
		case s.turns[i+1].player != turn.player:
			next = -next
		}
		next = min(max(turn.best+turn.trace*(next-turn.played), -1), 1)
		returns[i] = next - turn.worth
	}
	s.turns = s.turns[:0]
}
