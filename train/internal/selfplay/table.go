package selfplay

import (
	"fmt"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/forward"
)

// table is where one game after another is played.
type table struct {
	*Config
	log       *GameLog
	game      env.Game
	opponents [env.MaxPlayers]agents.Agent // nil for a learner
	players   [env.MaxPlayers]player
	learners  []*player // those that the policy plays
	weights   []float32 // of the terms, in the game's stage
	terms     [env.MaxTerms]float32
}

// player is a learner at a table.
type player struct {
	number   int
	controls env.Controls
	due      bool    // whether the controls stand at a decision
	key      int     // of that decision
	chosen   []int   // the turn's actions before it
	worth    float32 // the weighted terms, as last measured
	coach    *coach  // nil unless a teacher has another feature set

	next, last *team // the one that is due, and the one before it
	// waiting says that last is still to go into a batch, once it is known what followed it.
	waiting bool
	stretch     // since last
	link    int // the player's latest team in the batch, or -1
}

// team is decisions that share a value.
type team struct {
	decisions     []*env.Observation // those beyond its length are kept for their storage
	taken         []int              // a place in each one's Actions
	probabilities []float32          // of those
	symmetry      int                // in which the decisions are shown
	value         float32
	surplus       float32 // what the team may keep of its own value's excess over the joint one
}

// stretch is what lies between two of a player's teams. Its clock is the turns on which the player is asked to move.
type stretch struct {
	reward   float32 // discounted to its start
	discount float32 // of the value at its end
	trace    float32 // of the advantage at its end
}

// advance plays turns until a learner has a decision to take, or the game is over.
func (t *table) advance() {
	for !t.anyDue() && !t.game.Done() {
		for number, opponent := range t.opponents {
			if opponent != nil && t.game.Seat(number).Moves() {
				opponent.Decide(t.game.Seat(number))
			}
		}
		t.game.Step()
		t.beginTurn()
	}
}

func (t *table) anyDue() bool {
	for _, p := range t.learners {
		if p.due {
			return true
		}
	}
	return false
}

// beginTurn credits the last turn's reward, and finds each learner's first decision.
func (t *table) beginTurn() {
	for _, p := range t.learners {
		t.game.Measure(p.number, t.terms[:])
		worth := env.Weigh(t.terms[:], t.weights)
		p.reward, p.worth = p.reward+p.discount*(worth-p.worth), worth
		seat := t.game.Seat(p.number)
		if !seat.Moves() {
			continue
		}
		p.discount, p.trace = p.discount*t.Discount, p.trace*t.Discount*t.Lambda
		if p.coach != nil {
			p.coach.play(seat)
		}
		p.controls.Begin(seat)
		p.chosen = p.chosen[:0]
		p.key, p.due = p.controls.Next()
	}
}

// observe fills in the team that is due, and leaves the controls at its first decision.
func (t *table) observe(p *player) error {
	team := p.next
	team.decisions, team.taken, team.probabilities = team.decisions[:0], team.taken[:0], team.probabilities[:0]
	for due := true; due; _, due = p.controls.Next() {
		obs := team.grow()
		p.controls.Observe(obs)
		if err := forward.Bound(obs); err != nil {
			return fmt.Errorf("%s, on turn %d: %w", t.Set.Name, t.game.Turn()+1, err)
		}
		if t.Set.Units <= 1 {
			return nil
		}
	}
	p.controls.Rewind()
	p.controls.Next()
	return nil
}

func (t *team) grow() *env.Observation {
	n := len(t.decisions)
	if n == cap(t.decisions) || t.decisions[:n+1][n] == nil {
		t.decisions = append(t.decisions, new(env.Observation))
	}
	t.decisions = t.decisions[:n+1]
	return t.decisions[n]
}

// show turns the decisions by their symmetry, with the help of a spare observation.
func (t *team) show(symmetries []env.Symmetry, spare *env.Observation) {
	for _, obs := range t.decisions {
		Turn(spare, obs, &symmetries[t.symmetry])
		*obs, *spare = *spare, *obs
	}
}

// choose takes an action, and moves on to the next decision.
func (p *player) choose(action int) {
	p.controls.Choose(action)
	p.chosen = append(p.chosen, action)
	p.key, p.due = p.controls.Next()
}

// endTeam makes the team that was due the last one.
func (p *player) endTeam() {
	p.next, p.last = p.last, p.next
	p.stretch = stretch{discount: 1, trace: 1}
}

// take is choose for an action that is not in the log yet. It is at a place in the decision's list.
func (t *table) take(p *player, action, place int) {
	logged := action
	if t.Shape.Scorer > 0 {
		logged = place
	}
	t.log.Actions = append(t.log.Actions, uint8(logged))
	if t.actionBytes() == 2 {
		t.log.Actions = append(t.log.Actions, uint8(logged>>8))
	}
	p.choose(action)
}

func (t *table) actionBytes() int {
	if t.Shape.Scorer > 0 || t.Shape.Actions > 256 {
		return 2
	}
	return 1
}
