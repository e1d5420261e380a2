package gym_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// holds reports whether row i of n in some tensors has these facts.
func holds(got gym.Facts, want env.Facts, inputs env.Inputs, i, n int) bool {
	counts, values := make([]float32, inputs.Features), make([]float32, inputs.Values)
	indices := slices.Repeat([]int32{int32(inputs.Features)}, inputs.MaxActive)
	for place, feature := range want.Features {
		counts[feature]++
		indices[place] = int32(feature)
	}
	copy(values, want.Values)
	if (got.Features == nil) != (inputs.Features == 0) || (got.Values == nil) != (inputs.Values == 0) {
		return false
	}
	return (inputs.Values == 0 || isPart(values, got.Values.Float32s(), i, n)) && (inputs.Features == 0 ||
		isPart(counts, got.Features.Float32s(), i, n) && isPart(indices, got.Indices.Int32s(), i, n))
}

// shows reports whether a row of the gym's observation is an encoder's.
func shows(obs gym.Observation, row int, want *env.Observation, set env.FeatureSet) bool {
	rows, mask := obs.Active.Size(), make([]bool, set.Width())
	for place, action := range want.Actions {
		if set.MaxCandidates > 0 {
			action = int32(place)
		}
		mask[action] = true
	}
	for place := range set.MaxCandidates {
		var facts env.Facts
		if place < len(want.Candidates) {
			facts = want.Candidates[place]
		}
		if !holds(obs.Candidates, facts, set.Candidate, row*set.MaxCandidates+place, rows*set.MaxCandidates) {
			return false
		}
	}
	return obs.Active.Bools()[row] && isPart(mask, obs.Mask.Bools(), row, rows) && holds(obs.Facts, want.Facts, set.Inputs, row, rows)
}

// mimic takes every decision of a plain game through the gym too, and checks what the gym shows of it.
type mimic struct {
	t       *testing.T
	e       *gym.Env
	dice    env.Rand
	actions []int
	total   float64
}

func (m *mimic) step() {
	m.total += float64(must(m.e.Step(m.actions)).Rewards[0])
}

func (m *mimic) decide(controls env.Controls, seat env.Seat) {
	var want env.Observation
	set := m.e.Space().Set
	controls.Begin(seat)
	for key, due := controls.Next(); due; key, due = controls.Next() {
		controls.Observe(&want)
		obs, row := m.e.Observe(), min(key, len(m.actions)-1)
		if !shows(obs, row, &want, set) || set.Units == 0 && int(obs.Keys.Int32s()[0]) != key {
			m.t.Fatalf("turn %d: the gym does not show decision %d", m.e.Game().Turn(), key)
		}
		action := want.Draw(&m.dice)
		controls.Choose(action)
		m.actions[row] = action
		if set.MaxCandidates > 0 {
			m.actions[row] = want.Index(action)
		}
		if set.Units == 0 {
			m.step()
		}
	}
	if set.Units > 0 {
		m.step()
	}
}

func TestTheGymPlaysTheGameThatAnAgentWould(t *testing.T) {
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		opponent := randomOpponent(spec.FeatureSets[0])
		config.Player = spec.Players - 1
		if spec.Players > 1 {
			config.OpponentFor = opponent
		}
		e, game := must(gym.New(spec, config)), spec.NewGame()
		for seed := range int64(4) {
			check(errors.Join(e.Reset(seed), game.Reset(env.Setup{Seed: seed, League: config.League})))
			m := mimic{t: t, e: e, dice: env.Rand(seed), actions: make([]int, e.Space().Units)}
			controls, others := e.Space().Set.NewControls(), []env.Agent{opponent(seed), opponent(seed), opponent(seed)}
			terms, asked := make([]float32, len(spec.Terms)), false
			for ; !game.Done(); game.Step() {
				for player := range config.Player {
					if game.Seat(player).Moves() {
						others[player].Decide(game.Seat(player))
					}
				}
				if seat := game.Seat(config.Player); seat.Moves() {
					if !asked { // rewards count from here
						game.Measure(config.Player, terms)
						m.total, asked = float64(env.Weigh(terms, spec.Weights())), true
					}
					m.decide(controls, seat)
				}
			}
			game.Measure(config.Player, terms)
			if !e.Over() || e.Game().Turn() != game.Turn() || e.Game().Score(config.Player) != game.Score(config.Player) ||
				math.Abs(m.total-float64(env.Weigh(terms, spec.Weights()))) > 1e-4 {
				t.Errorf("seed %d: the gym got to turn %d with rewards of %v, and the game to turn %d with the terms %v",
					seed, e.Game().Turn(), m.total, game.Turn(), terms)
			}
		}
	})
}

// learner plays the middle candidate, through the gym's controls.
type learner struct{ *gym.Controls }

func (l learner) Decide(env.Seat) {
	var s gym.Sparse
	for due := l.Begin(); due; due = l.Choose([]int{int(s.CandidateCounts[0]) / 2}) {
		s.Clear()
		l.Observe(&s)
	}
}

func TestControlsMakeAnAgentOfAPolicy(t *testing.T) {
	config := gym.Defaults()
	config.Record = true
	byActions, bySeats := must(gym.New(toys.Market(), config)), must(gym.New(toys.Market(), config))
	for !byActions.Over() {
		var s gym.Sparse
		s.Add(byActions)
		must(byActions.Step([]int{int(s.CandidateCounts[0]) / 2, int(s.CandidateCounts[1]) / 2}))
	}
	agents := []learner{{bySeats.Controls(bySeats.Game().Seat(0), 0)}, {bySeats.Controls(bySeats.Game().Seat(1), 1)}}
	for !bySeats.Over() {
		for _, agent := range agents {
			agent.Decide(nil)
		}
		must(bySeats.Step(nil))
	}
	got, want := must(bySeats.History()).Answers, must(byActions.History()).Answers
	if got != want || byActions.Game().Score(0) == 0 {
		t.Errorf("the agents answered %q, and the gym %q", got, want)
	}
}

func TestObservingLeavesTheAnswersOnTheSeats(t *testing.T) {
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		e, want := must(gym.New(spec, config)), ""
		config.Record = true
		recorded := must(gym.New(spec, config))
		for player := range spec.Players {
			if seat := recorded.Game().Seat(player); seat.Moves() {
				randomOpponent(e.Space().Set)(1).Decide(seat)
				want += string(seat.AppendAnswer(nil))
			}
		}
		recorded.Observe()
		must(recorded.Step(nil))
		if got := must(recorded.History()).Answers; got != want {
			t.Errorf("the game got %q, want %q", got, want)
		}
	})
}

func TestTheNearestActionsGiveAnAgentsAnswers(t *testing.T) {
	shapes(t, func(t *testing.T, spec env.Spec, config gym.Config) {
		config.Record, config.OwnSide = true, true
		e, want, turn := must(gym.New(spec, config)), "", -1
		units, answers, agents := e.Space().Units, make([]env.Seat, spec.Players), make([]env.Agent, spec.Players)
		actions, exact := make([]int, spec.Players*units), make([]bool, spec.Players*units)
		for player := range agents {
			agents[player] = randomOpponent(e.Space().Set)(int64(player))
		}
		for e.Game().Turn() == 0 {
			for player := range spec.Players {
				if turn < 0 {
					answers[player] = e.Game().Seat(player).Clone()
				}
				if turn < 0 && answers[player].Moves() {
					agents[player].Decide(answers[player])
					want += string(answers[player].AppendAnswer(nil))
				}
				e.Nearest(player, answers[player], actions[player*units:][:units], exact[player*units:][:units])
			}
			if !slices.Equal(exact, e.Observe().Active.Bools()) {
				t.Fatalf("%v are exact, and %v active", exact, e.Observe().Active.Bools())
			}
			turn = 0
			must(e.Step(actions))
		}
		if got := must(e.History()).Answers; !strings.HasPrefix(got, want) {
			t.Errorf("the game got %q, want %q", got, want)
		}
	})
}

func TestAHistoryFromAnotherSetGivesTheEncoderAMemory(t *testing.T) {
	config := gym.Defaults()
	config.Record, config.FeatureSet = true, toys.SwarmEach
	each := must(gym.New(toys.Swarm(), config))
	must(each.Step(slices.Repeat([]int{2}, 2*toys.SwarmBees)))
	config.FeatureSet = ""
	e := must(gym.New(toys.Swarm(), config))
	e.Restore(must(e.Replay(must(each.History()))), false)
	if got := e.Game().Turn(); got != toys.ErrandTurns {
		t.Errorf("the next decision is on turn %d, but the first errands last until turn %d", got, toys.ErrandTurns)
	}
}

func TestAMaskedCandidateStandsForTheFirst(t *testing.T) {
	e := must(gym.New(toys.Market(), gym.Defaults()))
	must(e.Step([]int{2, 2}))
	if masked, first := e.Preview(0, []int{toys.Goods}), e.Preview(0, []int{0}); masked != first || first == e.Preview(0, []int{1}) {
		t.Errorf("a masked amount gives %q, and the first %q", masked, first)
	}
}

func TestTooManyCandidatesAreAnError(t *testing.T) {
	for _, spec := range []env.Spec{toys.Darts(), toys.Market()} {
		spec.FeatureSets[0].MaxCandidates = 3
		batch, err := gym.NewBatch(spec, gym.Defaults(), 1)
		for step := 0; err == nil && step < 50; step++ {
			_, err = batch.Step(make([]int, spec.Players))
			batch.Observe()
		}
		if err == nil || !strings.Contains(err.Error(), "its MaxCandidates is 3") {
			t.Errorf("%s: got %v", spec.Name, err)
		}
	}
}

// stayer never steps on Knockout's cracked tile.
type stayer struct{}

func (stayer) Decide(seat env.Seat) {
	s := seat.(*env.SeatOf[toys.KnockoutState, toys.Tile])
	s.Add((s.State.Cracked + 1) % toys.Tiles)
}

// crackedTile is the action that loses Knockout.
func crackedTile(e *gym.Env) int { return int(e.Observe().Indices.Int32s()[0]) }

func TestAKnockOutIsRewardedWithItsFinalRank(t *testing.T) {
	config := gym.Defaults()
	config.Player, config.OpponentFor = 2, func(int64) env.Agent { return stayer{} }
	e := must(gym.New(toys.Knockout(), config))
	out := must(e.Step([]int{crackedTile(e)}))
	if !out.Terminated || out.Rewards[0] != -1 || e.Game().Turn() != toys.KnockoutTurns || e.Game().Rank(2) != 3 {
		t.Errorf("got %+v on turn %d", out, e.Game().Turn())
	}
}

func TestTheOthersPlayOnAfterForfeits(t *testing.T) {
	made, config := 0, gym.Defaults()
	config.Record = true
	config.OpponentFor = func(int64) env.Agent {
		made++
		return []env.Agent{crashed{}, new(babbler), stayer{}}[min(made, 3)-1]
	}
	e, twin := must(gym.New(toys.Knockout(), config)), must(gym.New(toys.Knockout(), config))
	for !e.Over() {
		must(e.Step([]int{(crackedTile(e) + 1) % toys.Tiles}))
		twin.Restore(must(twin.Replay(must(e.History()))), true)
		if twin.Game().Rank(1) != e.Game().Rank(1) || !sameRow(twin.Observe(), e.Observe(), 0, 1) {
			t.Fatalf("turn %d is restored as another", e.Game().Turn())
		}
	}
	fault := twin.Fault().Error()
	if e.Game().Turn() != toys.KnockoutTurns || e.Game().Rank(2) != 2 || !strings.Contains(fault, "crashed") ||
		!strings.Contains(fault, "WAIT") {
		t.Errorf("the game ended on turn %d, with the faults %q", e.Game().Turn(), fault)
	}
}

// greedy always asks for more stones than there may be.
type greedy struct{}

func (greedy) Decide(seat env.Seat) { (&taker{toys.MostTaken}).Decide(seat) }
func (greedy) Masked() bool         { return true }

func TestAMaskedActionReachesTheRulesOnlyAsText(t *testing.T) {
	config := gym.Defaults()
	config.League, config.OpponentFor = 2, func(int64) env.Agent { return greedy{} }
	for action, want := range map[int]float32{0: 1, toys.SmallPile: -1} {
		e := must(gym.New(toys.Stones(), config))
		out := must(e.Step([]int{action}))
		if pile := e.Game().State().(*toys.StonesState).Pile; !out.Terminated || out.Rewards[0] != want || pile <= 0 {
			t.Errorf("action %d gave %+v, and left %d stones", action, out, pile)
		}
	}
}
