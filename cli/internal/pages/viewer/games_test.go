package viewer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// seaGame has 10 turns. On turn 4 there are 10 mines, and the first ball is fired on turn 5.
func seaGame() *replay.Replay {
	return must(replay.Load("../../replay/testdata/version1.json", gamestest.Table))
}

func untrained(r *replay.Replay) *models.Model {
	return models.New(r.Row.Spec, r.Row.Spec.FeatureSets[0], 32, 24, 1)
}

func fleets(seed int64) env.Setup {
	return env.Setup{Seed: seed, League: 3, Options: []env.Option{
		{Name: caribbean.OptionShips, Value: 3}, {Name: caribbean.OptionBarrels, Value: 26},
	}}
}

// idle is an agent whose units do nothing.
type idle struct{}

func (idle) Decide(env.Seat) {}

func drawnGame() *replay.Replay {
	return must(replay.Record(gamestest.Game("caribbean"), fleets(1), longNames, []agents.Agent{idle{}, idle{}}))
}

var longNames = []string{
	"search,model=runs/caribbean/checkpoints/step-000887782484.msgpack,iters=200,prior=0.3",
	"exec:./target/release/" + strings.Repeat("W", 40),
}

// withEverything asks an agent about every turn of both players.
func withEverything(r *replay.Replay, agent string, model *models.Model) Options {
	options := Options{Model: model, Asked: agent, Advice: map[int][]*analysis.Advice{}}
	recipe := must(r.Row.WithModel(agent, model))
	for player := range r.Names {
		asked, advice := analysis.NewAdviser(recipe), make([]*analysis.Advice, len(r.Turns))
		if err := r.Follow(player, func(turn int, seat env.Seat) error {
			advice[turn-1] = asked.Advise(seat, r.Turns[turn-1].Answers[player])
			return nil
		}); err != nil {
			panic(err)
		}
		options.Advice[player] = advice
	}
	return options
}

// thrifty makes a game last: its first ship sails for rum only when it has room for
// it, and the others when they are nearly dry. Meanwhile they shell the board's edge.
type thrifty struct{}

func (thrifty) Decide(s env.Seat) {
	var orders [caribbean.FleetSize]caribbean.Order
	state := caribbean.View(s)
	barrels := slices.Clone(state.Barrels())
	for unit := range orders {
		ship := &state.Ships[unit]
		switch hungry := ship.Rum < 75 && (unit == 0 || ship.Rum < 25); {
		case hungry && len(barrels) > 0:
			nearest := slices.MinFunc(barrels, func(a, b caribbean.Barrel) int {
				return hex.Distance(ship.Centre, a.Cell) - hex.Distance(ship.Centre, b.Cell)
			})
			orders[unit].Action = ship.Steer(nearest.Cell.XY())
		case ship.Speed > 0:
			orders[unit].Action = caribbean.Slower
		default:
			x, y := ship.Centre.XY()
			orders[unit] = caribbean.Order{Action: caribbean.Fire, Target: hex.At(x, y/11*20)}
		}
	}
	caribbean.Answer(s, orders)
}

// fullGame has 200 turns, three ships a side, long names and stderr on every turn.
func fullGame(tb testing.TB) (*replay.Replay, Options) {
	tb.Helper()
	r := &replay.Replay{}
	for seed := int64(0); len(r.Turns) < caribbean.MaxTurns; seed++ {
		if seed == 1000 {
			tb.Fatal("no game lasts")
		}
		r = must(replay.Record(gamestest.Game("caribbean"), fleets(seed), longNames,
			[]agents.Agent{thrifty{}, thrifty{}}))
	}
	for i := range r.Turns {
		noise := strings.Repeat(fmt.Sprintf("<turn %d> depth 7, 48211 nodes & more\n", i+1), 110)
		r.Turns[i].Stderr = []string{noise, noise}
	}
	return r, withEverything(r, "search,iters=20", must(r.Row.LoadModel(games.BuiltinModel, nil)))
}

func tower() *replay.Replay {
	r := &replay.Replay{
		Row: gamestest.Game("shadows"), Game: "shadows", Rules: 1,
		Names: []string{"knight"}, Faults: []string{""}, Scores: []int{4},
	}
	for name, value := range map[string]int{
		"width": 10, "height": 20, "jumps": 5, "startX": 0, "startY": 0, "bombX": 7, "bombY": 3,
	} {
		r.Setup.Options = append(r.Setup.Options, env.Option{Name: name, Value: value})
	}
	r.Turns = []replay.Turn{
		{Inputs: []string{"10 20\n5\n0 0\nDR\n"}, Answers: [][]string{{"5 10"}}},
		{Inputs: []string{"UR\n"}, Answers: [][]string{{"7 3"}}},
	}
	return r
}

func randomGame(row *games.Game) *replay.Replay {
	var players []agents.Agent
	for player := range row.Spec.Players {
		players = append(players, must(row.WithModel("random", nil)).Reseeded(uint64(player)).New())
	}
	return must(replay.Record(row, env.Setup{Seed: 3, League: 3}, slices.Repeat([]string{"random"}, len(players)), players))
}

func toyGame(name string) *replay.Replay { return randomGame(must(gamestest.Toys.Lookup(name))) }

func dumpOf(r *replay.Replay, player int) *replay.Replay {
	reader := replay.Reader{Table: gamestest.Table, Game: r.Row, League: &r.Setup.League, Dumps: true}
	return must(reader.Read(strings.NewReader(replaytest.Input(r, player))))
}
