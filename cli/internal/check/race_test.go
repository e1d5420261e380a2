package check_test

import (
	"errors"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// Each league of race but the default is a port with one small fault.
const (
	sound       = env.DefaultLeague + iota
	wrongDeal   // the wind comes from the wrong seed
	wrongNumber // player 1 gains a metre on turn 3
	spareLine   // the input of turn 4 has another line
	spareAnswer // the answer of turn 5 has another line
	endsEarly   // by a turn
	wrongScore  // player 0 gets a bonus
	slowRest    // a sprint takes a turn too long to recover from
	windless    // no fault, but the seed changes nothing
	keepsGoing  // a player who forfeits still moves
)

const raceTurns = 8

// race has three runners, who walk or sprint. A sprint on the turn after another is only a walk.
func race() env.Spec {
	return env.Define(env.Spec{
		Name: "race", Rules: 1, Players: 3, MaxTurns: raceTurns, Leagues: env.Leagues{First: sound, Last: keepsGoing},
		Options:     []string{"wind"},
		FeatureSets: []env.FeatureSet{env.Encode[raceState, int, raceEncoder](raceLayout.Set())},
	}, env.Hooks[raceState, int]{})
}

type raceState struct {
	league, turn, wind int
	at, rested         [3]int
}

func (s *raceState) has(fault, turn int) int {
	if s.league == fault && (turn == 0 || turn == s.turn+1) {
		return 1
	}
	return 0
}

func (s *raceState) Reset(setup env.Setup) error {
	s.league = setup.League
	dice := env.Rand(setup.Seed + int64(s.has(wrongDeal, 0)))
	s.wind = setup.Option("wind", dice.Intn(1_000_000)*(1-s.has(windless, 0)))
	return nil
}

func (s *raceState) Moves(int) bool { return s.turn < raceTurns-s.has(endsEarly, 0) }

func (s *raceState) Step(orders [][]int, _ *env.Rand) {
	s.at[1] += s.has(wrongNumber, 3)
	for player, order := range orders {
		switch {
		case len(order) == 0:
			s.at[player] += s.has(keepsGoing, 0)
		case order[0] == 1 && s.turn >= s.rested[player]:
			s.at[player] += 3
			s.rested[player] = s.turn + 2 + s.has(slowRest, 0)
		default:
			s.at[player]++
		}
	}
	s.turn++
}

func (s *raceState) Score(player int) int {
	if player == 0 {
		return s.at[0] + 100*s.has(wrongScore, 0)
	}
	return s.at[player]
}

func (s *raceState) Measure(_ int, result float32, terms []float32) { terms[0] = result }

func (s *raceState) WriteInput(out *env.Writer, player int) {
	out.Word("####").End() // a map's wall, which is no command of the old mode
	out.Int(player, s.wind).Int(s.at[:]...).End()
	if s.has(spareLine, 4) == 1 {
		out.Word("rain").End()
	}
}

func (s *raceState) ReadInput(in *env.Input[int]) int {
	in.Word()
	player := in.Int(0, 2)
	s.league, s.turn, s.wind = in.League, in.Turn, in.Int(0, 1_000_000)
	before := s.at[player]
	s.at = [3]int{in.Int(0, 99), in.Int(0, 99), in.Int(0, 99)}
	if s.at[player] >= before+3 {
		s.rested[player] = s.turn + 1 + s.has(slowRest, 0)
	}
	if s.has(spareLine, 4) == 1 {
		in.Word()
	}
	return player
}

func (s *raceState) Lines(int) int { return 1 + s.has(spareAnswer, 5) }

func (s *raceState) WriteOrders(out *env.Writer, player int, orders []int) {
	for range s.Lines(player) {
		out.Word([]string{"WALK", "SPRINT", "WALK"}[append(orders, 0)[0]]).End()
	}
}

func (s *raceState) ReadOrders(lines []string, _ int) ([]int, error) {
	if order, ok := map[string]int{"WALK": 0, "SPRINT": 1}[lines[0]]; ok {
		return []int{order}, nil
	}
	return nil, errors.New("no such order")
}

var (
	raceLayout = features.Layout{Name: "race/1", Units: 1, Actions: features.Labels("walk", "sprint", "fly")}
	raceTurn   = raceLayout.Flags("turn", features.Count(raceTurns))
)

// raceEncoder masks a sprint that would be wasted, and never allows flying.
type raceEncoder struct{}

func (raceEncoder) Next(_ *raceState, plan *env.Plan[int]) (int, bool) {
	return 0, plan.Key == env.NoKey
}

func (raceEncoder) Observe(s *raceState, plan *env.Plan[int], obs *env.Observation) {
	raceTurn.On(&obs.Facts, s.turn)
	obs.Allow(0)
	if s.turn >= s.rested[plan.Player] {
		obs.Allow(1)
	}
}

func (raceEncoder) Choose(_ *raceState, plan *env.Plan[int], action int) { plan.Add(action) }
