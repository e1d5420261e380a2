package bottest

import (
	"fmt"
	"io"
	"time"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
)

// Movers says who moves on each turn of Turns.
var Movers = []int{0, 0, 1, 0, 1, 1}

// Turns is a game in which players move several times running. The mover says
// WAIT, or GO to score a point. Its input suits this package's bots, and the seed has no say.
func Turns() *games.Game {
	table, err := games.NewTable(catalog.Catalog{{
		Spec: env.Spec{
			Name: "turns", Rules: 1, Players: 2, Units: 1, TurnBased: true,
			FeatureSet: "turns/1", Features: 1, MaxActive: 1,
			Actions: orders, Terms: []env.Term{{Name: "points", Weight: 1}},
			Groups:  func(int) []env.Group { return []env.Group{{Name: "all"}} },
			NewGame: func() env.Game { return &turnsGame{} },
			NewSeat: func(int) env.Seat { return &turnsSeat{} },
		},
		FirstTurnLimit: time.Second, TurnLimit: 50 * time.Millisecond,
		Agents: []catalog.Agent{catalog.Random()}, DefaultAgent: "random", DefaultOpponent: "random",
	}})
	must(err)
	return table[0]
}

var orders = []string{"WAIT", "GO"}

type turnsSeat struct {
	moves  bool
	action int
}

func (s *turnsSeat) Active(unit int) bool                { return s.moves && unit == 0 }
func (s *turnsSeat) Observe(_ int, obs *env.Observation) { *obs = env.Observation{Legal: 0b11} }
func (s *turnsSeat) Choose(_, action int)                { s.action = action }
func (s *turnsSeat) AppendAnswer(dst []byte) []byte      { return fmt.Appendln(dst, orders[s.action]) }
func (s *turnsSeat) Imagine(*env.Rand) env.Simulation    { panic("no search plays this game") }

func (s *turnsSeat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	*s = turnsSeat{moves: true}
	_, _, _ = in.Word(), in.Word(), in.Word()
	return in.Err()
}

type turnsGame struct {
	seats     [2]turnsSeat
	points    [2]int
	forfeited [2]bool
	turn      int
	history   int // a bit for each move
}

func (g *turnsGame) Reset(env.Setup) error {
	*g = turnsGame{}
	g.seats[Movers[0]].moves = true
	return nil
}

func (g *turnsGame) AppendInput(dst []byte, player int) []byte {
	if g.Lines(player) == 0 {
		return dst
	}
	return fmt.Appendf(dst, "1\n1\n%d\n", g.history)
}

func (g *turnsGame) Lines(player int) int {
	if g.Done() || Movers[g.turn] != player {
		return 0
	}
	return 1
}

func (g *turnsGame) Answer(player int, lines []string) error {
	for action, order := range orders {
		if len(lines) == 1 && lines[0] == order {
			g.seats[player].action = action
			return nil
		}
	}
	return fmt.Errorf("invalid order %s", lines)
}

func (g *turnsGame) Step() {
	if g.Done() {
		return
	}
	mover := Movers[g.turn]
	g.points[mover], g.history = g.points[mover]+g.seats[mover].action, 2*g.history+g.seats[mover].action
	g.turn++
	for player := range g.seats {
		g.seats[player] = turnsSeat{moves: g.Lines(player) > 0}
	}
}

func (g *turnsGame) Result(player int) int {
	switch lead := g.points[player] - g.points[1-player]; {
	case g.forfeited[player]:
		return -1
	case g.forfeited[1-player]:
		return 1
	default:
		return min(max(lead, -1), 1)
	}
}

func (g *turnsGame) Seat(player int) env.Seat            { return &g.seats[player] }
func (g *turnsGame) Forfeit(player int)                  { g.forfeited[player] = true }
func (g *turnsGame) Turn() int                           { return g.turn }
func (g *turnsGame) Done() bool                          { return g.turn == len(Movers) || g.forfeited != [2]bool{} }
func (g *turnsGame) Score(player int) int                { return g.points[player] }
func (g *turnsGame) Measure(player int, terms []float32) { terms[0] = float32(g.points[player]) }
func (g *turnsGame) Clone() env.Game                     { return new(*g) }
