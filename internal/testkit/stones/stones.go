// Package stones is a game for tests, unlike the built-in ones: either player may
// start, a player may move several times running, a unit has 1,024 actions, there
// are two feature sets and there is no board.
//
// Two players take stones from a pile, and whoever takes the last wins. Taking
// a multiple of 3 earns another move, and taking more than there are loses.
package stones

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/env"
)

// Action a takes a+1 stones.
const (
	FullPile  = 4000
	MostTaken = env.MaxWideActions
)

// Coarse is the second feature set. It counts the pile in hundreds, and its action a takes 100a+1 stones.
const Coarse = "stones/coarse-1"

// Game returns the catalog's entry.
func Game() catalog.Game {
	return catalog.Game{
		Spec: Spec(), FirstTurnLimit: time.Second, TurnLimit: time.Second,
		Agents:       []catalog.Agent{catalog.Random(), catalog.Policy()},
		DefaultAgent: "random", DefaultOpponent: "random", Yardstick: "random",
	}
}

// Spec describes the game. Player seed%2 starts.
func Spec() env.Spec {
	return env.Spec{
		Name: "stones", Rules: 1, Players: 2, Units: 1, TurnBased: true,
		FeatureSet: "stones/1", Features: FullPile + 1, MaxActive: 1, Actions: actionNames(MostTaken, 1),
		FeatureSets: []env.FeatureSet{{
			Name: Coarse, Features: FullPile/100 + 1, MaxActive: 1, Actions: actionNames(10, 100),
			Observe: ObserveCoarse, Choose: ChooseCoarse,
		}},
		Terms:   []env.Term{{Name: "win", Weight: 1}},
		Groups:  func(int) []env.Group { return []env.Group{{Name: "any pile"}} },
		NewGame: func() env.Game { return new(game) },
		NewSeat: func(int) env.Seat { return new(seat) },
	}
}

func actionNames(count, stride int) (names []string) {
	for action := range count {
		names = append(names, "take-"+strconv.Itoa(action*stride+1))
	}
	return names
}

// ObserveCoarse observes in the set Coarse.
func ObserveCoarse(side env.Side, _ int, obs *env.Observation) {
	stones := side.(*seat).stones
	obs.Clear()
	obs.Features = append(obs.Features, uint16(stones/100))
	for action := 0; action < 10 && 100*action < stones; action++ {
		obs.Allow(action)
	}
}

// ChooseCoarse chooses in the set Coarse.
func ChooseCoarse(side env.Side, _, action int) { side.(*seat).take = 100*action + 1 }

type game struct {
	stones, turn, mover int
	lost                [2]bool
	seats               [2]seat
}

func (g *game) Reset(setup env.Setup) error {
	if len(setup.Options) > 0 {
		return errors.New("the game has no options")
	}
	*g = game{stones: FullPile - int(setup.Seed&1023), mover: int(setup.Seed & 1)}
	g.tell()
	return nil
}

func (g *game) tell() {
	for player := range g.seats {
		g.seats[player] = seat{stones: g.stones, take: 1, moves: player == g.mover && !g.Done()}
	}
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (g *game) Seat(player int) env.Seat            { return &g.seats[player] }
func (g *game) Lines(player int) int                { return one(g.seats[player].moves) }
func (g *game) Forfeit(player int)                  { g.lost[player] = true }
func (g *game) Turn() int                           { return g.turn }
func (g *game) Done() bool                          { return g.lost[0] || g.lost[1] }
func (g *game) Score(player int) int                { return one(g.lost[1-player]) }
func (g *game) Result(player int) int               { return g.Score(player) - g.Score(1-player) }
func (g *game) Measure(player int, terms []float32) { terms[0] = float32(g.Result(player)) }

func (g *game) Clone() env.Game {
	clone := *g
	return &clone
}

func (g *game) AppendInput(dst []byte, player int) []byte {
	if !g.seats[player].moves {
		return dst
	}
	return append(strconv.AppendInt(dst, int64(g.stones), 10), '\n')
}

func (g *game) Answer(player int, lines []string) error {
	take, err := strconv.Atoi(strings.Join(lines, "\n"))
	if err != nil || take < 1 || take > min(g.stones, MostTaken) {
		return errors.New("that many stones cannot be taken")
	}
	g.seats[player].take = take
	return nil
}

func (g *game) Step() {
	switch take := g.seats[g.mover].take; {
	case g.Done():
	case take > g.stones:
		g.Forfeit(g.mover)
	default:
		g.stones, g.turn = g.stones-take, g.turn+1
		if g.lost[1-g.mover] = g.stones == 0; take%3 != 0 {
			g.mover = 1 - g.mover
		}
		g.tell()
	}
}

type seat struct {
	stones, take int
	moves        bool
}

func (s *seat) Active(unit int) bool { return unit == 0 && s.moves }
func (s *seat) Choose(_, action int) { s.take = action + 1 }

func (s *seat) Observe(_ int, obs *env.Observation) {
	obs.Clear()
	obs.Features = append(obs.Features, uint16(s.stones))
	for action := range min(s.stones, MostTaken) {
		obs.Allow(action)
	}
}

func (s *seat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	*s = seat{stones: in.Int(1, FullPile), take: 1, moves: true}
	return in.Err()
}

func (s *seat) AppendAnswer(dst []byte) []byte {
	return append(strconv.AppendInt(dst, int64(s.take), 10), '\n')
}

func (s *seat) Imagine(*env.Rand) env.Simulation {
	future := &simulation{game{stones: s.stones}}
	future.tell()
	return future
}

type simulation struct{ game }

func (s *simulation) Side(player int) env.Side { return s.Seat(player) }
func (s *simulation) Measure(terms []float32)  { s.game.Measure(0, terms) }
