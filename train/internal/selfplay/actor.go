// Package selfplay plays training games and turns them into batches of experience.
package selfplay

import (
	"math/bits"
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
	Steps    int     // the most decisions in a batch; at least one turn is played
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

// Actor plays games for one goroutine, and keeps its State up to date.
type Actor struct {
	Config
	state  *State
	groups []env.Group
	tables []table

	net   forward
	obs   env.Observation
	terms [env.MaxTerms]float32
	turns []teamTurn
}

// teamTurn is what the advantage of one of the batch's teams is worked out from.
type teamTurn struct {
	value, reward, nextValue float32
	next                     int // the same player's next team, or -1
}

// NewActor returns an actor that goes on from state.
func NewActor(config Config, state *State) *Actor {
	a := &Actor{Config: config, state: state, groups: config.Spec.Groups(config.League), tables: make([]table, len(state.Games))}
	for i := range a.tables {
		a.tables[i].log = &state.Games[i]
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
	b.empty()
	b.Updates, a.turns = policy.Updates, a.turns[:0]
	for {
		first := b.Steps()
		a.observe(b)
		outputs := a.net.run(&layers, b, first)
		full := len(b.Legal) > a.Steps && first > 0
		team := len(a.turns)
		for i := range a.tables {
			t := &a.tables[i]
			for _, player := range t.learners {
				rows := outputs[(int(b.TeamStarts[team])-first)*(a.Shape.Actions+1):]
				value := a.meanValue(rows, int(b.TeamStarts[team+1]-b.TeamStarts[team]))
				if last := t.last[player]; last >= 0 {
					a.turns[last].nextValue = value
					if !full {
						a.turns[last].next = team
					}
				}
				t.last[player] = -1
				if !full {
					a.choose(b, t, player, rows)
					a.turns, t.last[player] = append(a.turns, teamTurn{value: value, next: -1}), team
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
			b.dropUndecided(len(a.turns))
			a.estimateAdvantages(b)
			return nil
		}
	}
}

// seatOpponents opens logged games. It replaces those whose opponent has left
// the pool, or plays by the clock and so does not replay.
func (a *Actor) seatOpponents(opponents []Opponent) error {
	for i := range a.tables {
		t := &a.tables[i]
		closed := t.game == nil
		if closed {
			t.game = a.Spec.NewGame()
		}
		var opponent *Opponent
		if at := slices.IndexFunc(opponents, func(o Opponent) bool { return o.Name == t.log.Opponent }); at >= 0 {
			opponent = &opponents[at]
		}
		if t.log.Seed == 0 || opponent == nil && t.log.Opponent != "" || closed && a.open(t, opponent) != nil {
			if err := a.deal(t, opponents); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *Actor) observe(b *Batch) {
	for i := range a.tables {
		t := &a.tables[i]
		for _, player := range t.learners {
			seat := t.game.Seat(player)
			for unit := range a.Spec.Units {
				if seat.Active(unit) {
					seat.Observe(unit, &a.obs)
					b.Features, b.Legal = append(b.Features, a.obs.Features...), append(b.Legal, a.obs.Legal)
					b.FeatureStarts = append(b.FeatureStarts, int32(len(b.Features)))
				}
			}
			b.TeamStarts = append(b.TeamStarts, int32(len(b.Legal)))
		}
	}
}

func (a *Actor) meanValue(rows []float32, size int) (sum float32) {
	for i := range size {
		sum += rows[i*(a.Shape.Actions+1)+a.Shape.Actions]
	}
	return sum / float32(size)
}

// choose draws an action for each of a player's units.
func (a *Actor) choose(b *Batch, t *table, player int, rows []float32) {
	var p [env.MaxActions]float32
	seat := t.game.Seat(player)
	for unit := range a.Spec.Units {
		if !seat.Active(unit) {
			continue
		}
		legal := b.Legal[b.Steps()]
		kernels.Softmax(p[:], rows, legal)
		action := bits.TrailingZeros64(legal)
		for draw := a.state.Rand.Float32(); legal != 0 && draw >= 0; legal &= legal - 1 {
			// Rounding can leave some of the draw over, and it must not go to an action that has no chance.
			if next := bits.TrailingZeros64(legal) & 63; p[next] > 1e-12 {
				action, draw = next, draw-p[next]
			}
		}
		seat.Choose(unit, action)
		b.Actions, b.Probabilities = append(b.Actions, uint8(action)), append(b.Probabilities, p[action])
		t.log.Actions = append(t.log.Actions, uint8(action))
		rows = rows[a.Shape.Actions+1:]
	}
}

// play plays a turn and records its rewards.
func (a *Actor) play(b *Batch, t *table, opponents []Opponent) error {
	t.step()
	for _, player := range t.learners {
		worth := a.worth(t, player)
		a.turns[t.last[player]].reward, t.worth[player] = worth-t.worth[player], worth
	}
	if !t.game.Done() {
		return nil
	}
	b.Outcomes = append(b.Outcomes, Outcome{t.log.Opponent, t.game.Result(t.learners[0]), t.game.Turn()})
	return a.deal(t, opponents)
}

func (a *Actor) estimateAdvantages(b *Batch) {
	n := len(a.turns)
	b.Advantages, b.Returns = slices.Grow(b.Advantages, n)[:n], slices.Grow(b.Returns, n)[:n]
	for i, turn := range slices.Backward(a.turns) {
		advantage := turn.reward + a.Discount*turn.nextValue - turn.value
		if turn.next >= 0 {
			advantage += a.Discount * a.Lambda * b.Advantages[turn.next]
		}
		b.Advantages[i], b.Returns[i] = advantage, advantage+turn.value
	}
}
