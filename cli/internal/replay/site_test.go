package replay

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

func readIn(t *testing.T, league int, text string) *Replay {
	t.Helper()
	r, err := Reader{Table: gamestest.Table, League: &league}.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func siteText(tb testing.TB, seed int64, scores []int, frames []siteFrame) string {
	tb.Helper()
	data, err := json.Marshal(map[string]any{
		"refereeInput": fmt.Sprintf("seed=%d\nscenery=7\n", seed), "scores": scores,
		"frames": slices.Concat([]siteFrame{{AgentID: -1}}, frames),
	})
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestTheSitesReplayOfAnotherGameOpens(t *testing.T) {
	r := mustRead(t, fileText(t, "testdata/uttt-site-replay.json"))
	wantVerified(t, r, 39, "player 0 wins")
	if r.Game != "uttt" || r.Faulted() {
		t.Errorf("it is read as %s, with the faults %q", r.Game, r.Faults)
	}
}

func TestIdleFramesChangeNoGame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, row := range gamestest.Table {
		for seed := range int64(10) {
			want := randomGame(t, row, seed)
			var frames []siteFrame
			for _, turn := range want.Turns {
				for player, answer := range turn.Answers {
					if turn.Moves(player) {
						frames = append(frames, siteFrame{AgentID: player, Stdout: strings.Join(answer, "\n") + "\n"})
					}
				}
				frames = append(frames, make([]siteFrame, rng.IntN(3))...)
			}
			got := mustRead(t, siteText(t, seed, want.Scores, frames))
			if got.Game != want.Game || len(got.Turns) != len(want.Turns) || got.Faulted() {
				t.Errorf("%s, seed %d: read %d turns of %s, with the faults %q", want.Game, seed, len(got.Turns), got.Game, got.Faults)
			}
		}
	}
}

func TestAnEmptyFrameThatEndsTheGameIsATimeOut(t *testing.T) {
	first, second := siteFrame{Stdout: "4 4\n"}, siteFrame{AgentID: 1, Stdout: "3 3\n"}
	for player, frames := range [][]siteFrame{{first, second, {}, {}}, {first, {}, {AgentID: 1}}} {
		r := mustRead(t, siteText(t, 1, []int{0, 0}, frames))
		wantVerified(t, r, 3-player, []string{"player 1 wins", "player 0 wins"}[player])
		if r.Faults[player] != late {
			t.Errorf("the faults are %q", r.Faults)
		}
	}
}

func TestALogIsReadInItsOwnLeague(t *testing.T) {
	text := fileText(t, "testdata/wood-log.json")
	r := mustRead(t, text)
	positions, err := r.Positions()
	if err != nil {
		t.Fatal(err)
	}
	if x, y := positions[19].State().(*caribbean.Match).Ships[0].Centre.XY(); r.Setup.League != 0 || x != 16 || y != 6 {
		t.Errorf("in league %d the ship is at %d %d on turn 20", r.Setup.League, x, y)
	}
	text = strings.Replace(text, "[88,92]", "[88,93]", 1)
	if _, err := Read(strings.NewReader(text), gamestest.Table); err == nil || !strings.Contains(err.Error(), "-league") {
		t.Errorf("scores that no league gives: %v", err)
	}
	wantMismatch(t, readIn(t, 0, text), 53, "recorded as 93")
}

// race is a user's game for three, who add 1 to their score for each GO. The others play on after a forfeit.
type race struct {
	turn   int
	scores [3]int
}

func (*race) Reset(env.Setup) error               { return nil }
func (g *race) Moves(int) bool                    { return g.turn < 3 }
func (g *race) Score(player int) int              { return g.scores[player] }
func (*race) Measure(int, float32, []float32)     {}
func (g *race) WriteInput(out *env.Writer, _ int) { out.Int(g.turn).End() }
func (*race) Lines(int) int                       { return 1 }
func (*race) WriteOrders(*env.Writer, int, []int) {}

func (g *race) ReadInput(in *env.Input[int]) int {
	g.turn = in.Int(0, 3)
	return 0
}

func (*race) ReadOrders(lines []string, _ int) ([]int, error) {
	return make([]int, strings.Count(lines[0], "GO")), nil
}

func (g *race) Step(orders [][]int, _ *env.Rand) {
	g.turn++
	for player := range g.scores {
		g.scores[player] += len(orders[player])
	}
}

func TestAGameOfThreeGoesOnAfterAForfeit(t *testing.T) {
	spec := env.Define(env.Spec{Name: "race", Players: 3, MaxTurns: 3}, env.Hooks[race, int]{})
	table := games.Table{gamestest.Game("caribbean"), {Game: catalog.Game{Spec: spec}}}
	frames := []siteFrame{
		{Stdout: "GO\n"}, {AgentID: 1, Stdout: "GO\n"}, {AgentID: 2}, // an empty line
		{}, {AgentID: 1, Stdout: "GO\n"}, {AgentID: 2, Stdout: "GO GO\n"}, // a time-out
		{}, {AgentID: 1, Stdout: "GO\n"}, {AgentID: 2, Stdout: "GO\n"}, // an idle frame
	}
	r, err := Read(strings.NewReader(siteText(t, 1, []int{-1, 3, 3}, frames)), table)
	if err != nil {
		t.Fatal(err)
	}
	wantVerified(t, r, 3, "a draw between player 1 and player 2")
	if got := []int{r.FaultTurn(0), r.FaultTurn(2), r.Rank(0), r.Rank(2)}; !slices.Equal(got, []int{2, 0, 2, 0}) {
		t.Errorf("the turns of the faults and the ranks are %v", got)
	}
}

func TestSelfPlayNamesTheWinnersSeat(t *testing.T) {
	r := mustRead(t, fileText(t, ownFile))
	r.Names = []string{"rule", "rule"}
	wantVerified(t, r, 10, "rule as player 0 wins")
}

func FuzzSiteFrames(f *testing.F) { fuzzFrom(f, fileText(f, "testdata/uttt-site-replay.json")) }
