// Package selfplay plays training games and turns them into batches of experience.
package selfplay

import (
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/kernels"
)

// Config is what stays the same throughout a run.
type Config struct {
	Spec     env.Spec
	League   int
	Shape    nn.Shape
	Reward   []float32
	Discount float32
	Lambda   float32 // of generalised advantage estimation
	// Joint, unless 0, judges a turn by both sides' values, and is how freely the two may divide the work.
	Joint float32
	Steps int // the most decisions in a batch; at least one turn is played
	// Teacher, unless nil, labels the positions that an Actor reaches. Its Spec has its feature set.
	Teacher     *models.Model
	TeacherSpec env.Spec
}

// Opponent is an agent that takes a share of the games. The rest are self-play.
type Opponent struct {
	Name  string
	Share float32
	New   func() agents.Agent
}

// Policy is what to play one batch with.
type Policy struct {
	Weights   []float32
	Updates   int64
	Opponents []Opponent
}

// State is all that an actor must keep in order to go on exactly where it stopped.
type State struct {
	Rand  env.Rand  `msgpack:"rand"`
	Games []GameLog `msgpack:"games"`
}

// NewState returns the state of an actor that plays some games side by side.
func NewState(games int, seed uint64) State {
	return State{Rand: env.Rand(seed), Games: make([]GameLog, games)}
}

// Collector fills batches with what there is to learn, on one goroutine.
type Collector interface {
	Collect(batch *Batch, policy *Policy) error
}

// Actor plays games by drawing from the policy, on one goroutine, and keeps its State up to date.
type Actor struct {
	dealer
	net     forward
	labels  *labeller // nil without a Teacher
	obs     env.Observation
	legal   []uint16
	chances [env.MaxWideActions]float32
	turns   []teamTurn

	symmetries []env.Symmetry // nil with a Teacher, whose labels the learner turns
	turned     env.Observation
}

// teamTurn is what the advantage of one of the batch's teams is worked out from.
type teamTurn struct {
	value, reward, nextValue float32
	surplus                  float32 // what the team may keep of its own value's excess over the joint one
	next                     int     // the same player's next team, or -1
}

// NewActor returns an actor that goes on from state.
func NewActor(config Config, state *State) *Actor {
	a := &Actor{dealer: newDealer(config, state), labels: newLabeller(&config)}
	if a.labels == nil {
		a.symmetries = Symmetries(config.Spec)
	}
	return a
}

// Collect refills b with new experience. Games that it leaves unfinished are
// valued by the network, not treated as over, and go on in the next call.
func (a *Actor) Collect(b *Batch, policy *Policy) error {
	if err := a.seatOpponents(policy.Opponents); err != nil {
		return err
	}
	layers := models.Layers(a.Shape, policy.Weights)
	b.Clear()
	b.Updates, a.turns = policy.Updates, a.turns[:0]
	for {
		first := b.Steps()
		a.observe(b)
		outputs := a.net.run(&layers, b, first)
		full := b.observations() > a.Steps && first > 0
		team := len(a.turns)
		for i := range a.tables {
			t := &a.tables[i]
			rowsOf := func(team int) []float32 {
				width := a.Shape.Actions + 1
				return outputs[(int(b.TeamStarts[team])-first)*width : (int(b.TeamStarts[team+1])-first)*width]
			}
			for _, player := range t.learners {
				if !t.moving[player] {
					if full {
						a.leaveWaiting(t, player)
					}
					continue
				}
				rows := rowsOf(team)
				own := a.meanValue(rows)
				value := own
				if a.Joint > 0 && len(t.learners) == 2 && t.moving[1-player] {
					value = (own - a.meanValue(rowsOf(team+1-2*player))) / 2
				}
				if last := t.last[player]; last >= 0 {
					a.turns[last].nextValue = value
					if !full {
						a.turns[last].next = team
					}
				}
				t.last[player] = -1
				if !full {
					a.choose(b, t, player, rows)
					a.turns, t.last[player] = append(a.turns, teamTurn{value: value, surplus: a.Joint * (own - value), next: -1}), team
				}
				team++
			}
			if !full {
				if err := a.play(b, t, policy.Opponents); err != nil {
					return err
				}
			}
		}
		if full {
			b.dropUndecided(len(a.turns), a.Shape.Actions)
			if a.estimateAdvantages(b); a.labels != nil {
				a.labels.label(b)
			}
			return nil
		}
	}
}

// leaveWaiting ends the batch for a player who has nothing to observe. Its
// last turn's own estimate stands, as there is no later one to correct it by.
func (a *Actor) leaveWaiting(t *table, player int) {
	if last := t.last[player]; last >= 0 {
		a.turns[last].reward = a.turns[last].value
	}
	t.last[player] = -1
}

func (a *Actor) observe(b *Batch) {
	for i := range a.tables {
		t := &a.tables[i]
		for _, player := range t.learners {
			seat, before := t.seats[player], b.observations()
			if len(a.symmetries) > 0 {
				t.shown[player] = &a.symmetries[a.state.Rand.Intn(len(a.symmetries))]
			}
			for unit := range a.Spec.Units {
				if !seat.Active(unit) {
					continue
				}
				obs := &a.obs
				seat.Observe(unit, obs)
				if t.shown[player] != nil {
					obs = a.turnObservation(t.shown[player])
				}
				b.addObservation(obs, a.Shape.Actions)
			}
			if t.moving[player] = b.observations() > before; t.moving[player] {
				b.TeamStarts = append(b.TeamStarts, int32(b.observations()))
			}
		}
	}
}

func (a *Actor) meanValue(rows []float32) (sum float32) {
	size := len(rows) / (a.Shape.Actions + 1)
	for i := range size {
		sum += rows[i*(a.Shape.Actions+1)+a.Shape.Actions]
	}
	return sum / float32(size)
}

// choose draws an action for each of a player's units.
func (a *Actor) choose(b *Batch, t *table, player int, rows []float32) {
	if a.labels != nil {
		a.labels.observe(t.game.Seat(player))
	}
	for unit := range a.Spec.Units {
		if !t.seats[player].Active(unit) {
			continue
		}
		obs := b.Observation(b.Steps(), a.Shape.Actions)
		a.legal = obs.AppendLegal(a.legal[:0])
		chances := a.chances[:len(a.legal)]
		kernels.Softmax(chances, rows, a.legal)
		i := draw(chances, &a.state.Rand)
		action := int(a.legal[i])
		if t.shown[player] != nil {
			action = slices.Index(t.shown[player].Actions, a.legal[i])
		}
		a.take(t, player, unit, action)
		b.addAction(int(a.legal[i]), a.Shape.Actions, chances[i])
		rows = rows[a.Shape.Actions+1:]
	}
}

// draw returns an index by its chance.
func draw(chances []float32, rng *env.Rand) (drawn int) {
	left := rng.Float32()
	for i, chance := range chances {
		// Rounding can leave some of the draw over, and it must not go to an action that has no chance.
		if chance > 1e-12 {
			if drawn, left = i, left-chance; left < 0 {
				break
			}
		}
	}
	return drawn
}

// play plays on to the learners' next move, and credits the rewards to each one's last.
func (a *Actor) play(b *Batch, t *table, opponents []Opponent) error {
	t.step()
	for _, player := range t.learners {
		worth := a.worth(t, player)
		if last := t.last[player]; last >= 0 {
			a.turns[last].reward += worth - t.worth[player]
		}
		t.worth[player] = worth
	}
	if !t.game.Done() {
		return CheckTurns(t.game)
	}
	return a.finish(b, t, opponents)
}

func (a *Actor) estimateAdvantages(b *Batch) {
	n := len(a.turns)
	b.Advantages, b.Returns = slices.Grow(b.Advantages, n)[:n], slices.Grow(b.Returns, n)[:n]
	for i, turn := range slices.Backward(a.turns) {
		advantage := turn.reward + a.Discount*turn.nextValue - turn.value
		if turn.next >= 0 {
			advantage += a.Discount * a.Lambda * b.Advantages[turn.next]
		}
		b.Advantages[i], b.Returns[i] = advantage, advantage+turn.value+turn.surplus
	}
}
