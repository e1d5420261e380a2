package selfplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/forward"
)

const (
	// temperature is the gap in expected result that makes one move e times as likely as another.
	temperature = 0.05
	// trust is how many simulations of a move count as much as its prior.
	trust = 1
	// wildShare of the moves are random, so that bad positions are learned too.
	wildShare = 0.03
	// wildOpening more of the first moves are, and half as many with each turn, so that every opening is learned.
	wildOpening = 0.5
	keptParts   = 1 << 14
)

// Searcher plays a game that tree.Suits by a short search for each decision, whose verdicts
// are the targets. It plays at its first table only, one game after another.
type Searcher struct {
	dealer
	search          tree.Config
	net             evaluator
	shallow         *nn.Accumulator // takes its place, if the network is shallow
	controls        midTurn
	obs             env.Observation
	targets, merits []float32
	turns           []searchedTurn // of the game under way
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
		Budget: agents.Budget{Iters: simulations}, Explore: 1, Root: 2, Floor: 0.1, Doubt: 0.06, Spread: 0.15, Minimax: 0.7,
	}}
	if s.Shape.Shallow {
		s.shallow = nn.NewAccumulator(s.Shape, keptParts)
	}
	s.tables = s.tables[:1]
	return s
}

// Collect refills b with new experience. A game that it leaves unfinished goes on in the next call.
func (s *Searcher) Collect(b *Batch, policy *Policy) error {
	if err := tree.Suits(s.Spec); err != nil {
		return fmt.Errorf("%s cannot be learned from search, because %w", s.Spec.Name, err)
	}
	err := s.seatOpponents(policy)
	s.net.Load(s.Shape, policy.Weights)
	if s.shallow != nil {
		s.shallow.Load(policy.Weights[:(s.Shape.Features+1)*s.Shape.Hidden1], s.Shape.Hidden1)
	}
	b.Clear()
	b.Updates = policy.Updates
	t := &s.tables[0]
	stage, agent := t.log.Stage, s.newAgent(t)
	for err == nil && !b.Heavy() && (b.Steps() == 0 || b.Steps()+max(s.Set.Units, 1) <= s.Steps) {
		if stage != t.log.Stage {
			stage, agent = t.log.Stage, s.newAgent(t)
		}
		mover := t.learners[slices.IndexFunc(t.learners, func(p *player) bool { return p.due })]
		if err := s.takeTeam(b, t, mover, agent); err != nil {
			return fmt.Errorf("%s, on turn %d: %w", s.Set.Name, t.game.Turn()+1, err)
		}
		t.advance()
		if t.game.Done() {
			s.estimateValues(b, t.game)
			err = s.finish(b, t, policy.Opponents)
		}
	}
	s.estimateValues(b, nil)
	return err
}

func (s *Searcher) newAgent(t *table) agents.Agent {
	if s.shallow != nil {
		return tree.NewShallow(&s.controls, s.shallow, t.weights, s.search)
	}
	return tree.NewWith(&s.controls, &s.net, t.weights, s.search)
}

// takeTeam searches for each decision, records the targets, and draws the move from them.
func (s *Searcher) takeTeam(b *Batch, t *table, p *player, agent agents.Agent) error {
	rng, turn := &s.state.Rand, searchedTurn{player: p.number, worth: p.worth, trace: s.Lambda}
	for first := true; first || p.due && s.Set.Units > 0; first = false {
		s.controls = midTurn{p.controls, p.chosen}
		agent.Decide(t.game.Seat(p.number))
		weighed, _ := agents.Explain(agent)
		s.controls.Rewind()
		s.controls.Next()
		s.controls.Observe(&s.obs)
		if err := cmp.Or(s.net.err, forward.Bound(&s.obs)); err != nil {
			return err
		}
		targets, best := s.improve(slices.DeleteFunc(weighed.Candidates, func(c agents.Candidate) bool { return c.Key != p.key }))
		played := draw(targets, rng)
		if float64(rng.Float32()) < wildShare+math.Ldexp(wildOpening, -t.game.Turn()) {
			played = rng.Intn(len(targets))
		}
		t.take(p, int(s.obs.Actions[played]), played)
		b.Teach(&s.Shape, &s.obs, best, targets)
		if first {
			turn.best = s.merits[best]
		}
		turn.played = s.merits[played]
		turn.trace *= min(targets[played]/targets[best], 1)
	}
	b.EndTeam(0)
	s.turns = append(s.turns, turn)
	return nil
}

// improve returns a better policy over s.obs.Actions, and the search's own choice
// among them. Each prior is moved toward what the move's value implies, as far
// as its simulations warrant, so a few of them give sounder targets than their counts would.
func (s *Searcher) improve(candidates []agents.Candidate) (targets []float32, best int) {
	if s.shallow != nil {
		return s.rank(candidates)
	}
	// implied is the value of the position that a move's merit and prior imply together.
	implied := func(c agents.Candidate) float64 {
		if math.Abs(c.Merit) == 1 { // proven, and so clear of a move that is merely likely to do as well
			c.Merit *= 1 + 3*temperature
		}
		return c.Merit - temperature*math.Log(c.Prior+1e-4)
	}
	var level, weights float64
	for _, c := range candidates {
		weight := max(float64(c.Tries), c.Prior) // an untried move's merit is the network's own estimate
		level, weights = level+weight*implied(c), weights+weight
	}
	level /= weights
	s.targets = append(s.targets[:0], make([]float32, len(s.obs.Actions))...)
	s.merits, targets = append(s.merits[:0], s.targets...), s.targets
	for _, c := range candidates {
		i := s.obs.Index(c.Action)
		if i < 0 {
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

// rank is improve for a search that has valued every move, and so needs no priors.
func (s *Searcher) rank(candidates []agents.Candidate) (targets []float32, best int) {
	s.targets = append(s.targets[:0], make([]float32, len(s.obs.Actions))...)
	s.merits = append(s.merits[:0], s.targets...)
	top := slices.MaxFunc(candidates, func(a, b agents.Candidate) int { return cmp.Compare(a.Merit, b.Merit) })
	for _, c := range candidates {
		if i := s.obs.Index(c.Action); i >= 0 {
			s.targets[i], s.merits[i] = float32(math.Exp(max((c.Merit-top.Merit)/temperature, -15))), float32(c.Merit)
		}
	}
	return normalise(s.targets), max(s.obs.Index(top.Action), 0)
}

// estimateValues sets the targets of the game under way, which is nil unless it
// is over. Each is the best move's value, corrected by the surprises that followed.
func (s *Searcher) estimateValues(b *Batch, over env.Game) {
	returns := b.Returns[len(b.Returns)-len(s.turns):]
	var next float32 // the result that the next turn's player expects
	for i, turn := range slices.Backward(s.turns) {
		switch last := i == len(s.turns)-1; {
		case last && over != nil:
			next = over.Outcome(turn.player)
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
