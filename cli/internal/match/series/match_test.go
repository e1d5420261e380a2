package series

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

var caribbean, _ = gamestest.Table.Lookup("caribbean")

func matchOf(t testing.TB, game *games.Game, count int, names ...string) *Match {
	t.Helper()
	m := &Match{Game: game, Terms: Terms{League: 3, Seed: 1, Games: count, Timeout: time.Minute}}
	for _, name := range names {
		player, err := NewPlayer(t.Context(), game, name, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(player.Close)
		m.Players = append(m.Players, player)
	}
	return m
}

func playAll(t *testing.T, m *Match, workers int) *Summary {
	t.Helper()
	summary := m.NewSummary()
	err := Run(t.Context(), m.Pairs(), workers, m.PlayPair, func(pair Pair) bool {
		summary.Add(pair)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestBadBotsForfeitFromEitherSeat(t *testing.T) {
	for kind, want := range map[string]string{
		"crash":    `turn 2: stopped (exit status 3); its stderr says "out of rum"`,
		"quit":     "turn 2: stopped (exit status 0)",
		"cut":      `in the middle of the line "WAI"`,
		"nonsense": `turn 2: invalid order "DANCE"`,
		"longline": "wrote without end: a line is over",
		"flood":    "lines that were not asked for",
		"silent":   "timed out",
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			m := matchOf(t, caribbean, 2, "exec:"+bottest.Command(t, kind), "random")
			if kind == "silent" {
				m.Timeout = time.Second
			}
			pair, err := m.PlayPair(t.Context(), 0)
			if err != nil || len(pair.Games) != 2 {
				t.Fatal(pair, err)
			}
			for _, game := range pair.Games {
				if !game.Place.Lost() || !strings.Contains(game.Faults[0], want) || game.Faults[1] != "" {
					t.Errorf("got %+v, want a loss with %q", game, want)
				}
			}
		})
	}
}

func TestOddButLegalBotsPlayOnAndLeaveNothingBehind(t *testing.T) {
	for _, kind := range []string{"wait", "crlf", "spare", "noisy", "parent", "daemon"} {
		t.Run(kind, func(t *testing.T) {
			s := playAll(t, matchOf(t, caribbean, 4, "exec:"+bottest.Command(t, kind), "rule"), 2)
			if slices.Max(s.Faults) > 0 || s.Total.Games() != 4 || s.Efforts[0].Turns.Count < 8 {
				t.Errorf("%d games with %d turns and faults %v", s.Total.Games(), s.Efforts[0].Turns.Count, s.Faults)
			}
		})
	}
}

func TestTwoFaultsInOneTurnDraw(t *testing.T) {
	s := playAll(t, matchOf(t, caribbean, 2, "exec:"+bottest.Command(t, "quit"),
		"exec:"+bottest.Command(t, "nonsense")), 1)
	if s.Total.Draws != 2 || !slices.Equal(s.Faults, []int{2, 2}) {
		t.Errorf("got %+v with faults %v", s.Total, s.Faults)
	}
}

func TestLateAnswersAreCountedButPlayed(t *testing.T) {
	s := playAll(t, matchOf(t, caribbean, 1, "exec:"+bottest.Command(t, "slow"), "rule"), 1)
	if e := s.Efforts[0]; e.Late < 1 || e.Turns.Max < 50*time.Millisecond || s.Faults[0] != 0 {
		t.Errorf("%d late, at most %v, %d faults", e.Late, e.Turns.Max, s.Faults[0])
	}
}

func TestAnInterruptedGameIsNoForfeit(t *testing.T) {
	m := matchOf(t, caribbean, 2, "exec:"+bottest.Command(t, "silent"), "random")
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, cancel)
	if pair, err := m.PlayPair(ctx, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v and %v", pair, err)
	}
}

type agentFunc func()

func (f agentFunc) Decide(env.Seat) { f() }

func TestBuiltInAgentsForfeitToo(t *testing.T) {
	for want, decide := range map[string]agentFunc{
		"panicked: mutiny": func() { panic("mutiny") },
		"timed out":        bottest.Dawdle,
	} {
		player := arena.Player{Agent: func() agents.Agent { return decide }}
		table := arena.Table{
			Spec: caribbean.Spec, Setup: env.Setup{League: 3}, Players: []arena.Player{player, player},
			Limits: arena.Limits{FirstTurn: time.Millisecond, Turn: time.Millisecond},
		}
		if outcome, err := table.Play(t.Context()); err != nil || !strings.Contains(outcome.Faults[0], want) {
			t.Errorf("got %+v and %v, want %q", outcome, err, want)
		}
	}
}

func savedGames(t *testing.T, m *Match, lossesOnly bool) (*Summary, []*replay.Replay) {
	t.Helper()
	dir := t.TempDir()
	var err error
	if m.Archive, err = OpenArchive(dir, lossesOnly); err != nil {
		t.Fatal(err)
	}
	summary := playAll(t, m, 2)
	var saved []*replay.Replay
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		game, err := replay.Load(filepath.Join(dir, entry.Name()), gamestest.Table)
		if err == nil {
			_, err = game.Positions()
		}
		if err != nil {
			t.Fatal(err)
		}
		saved = append(saved, game)
	}
	return summary, saved
}

func TestEachMapIsPlayedFromBothSeatsWithFleetsInTurn(t *testing.T) {
	summary, saved := savedGames(t, matchOf(t, caribbean, 12, "rule", "random"), false)
	if len(saved) != 12 {
		t.Fatalf("saved %d games", len(saved))
	}
	wins := 0
	for i, game := range saved {
		if ships := string(rune('1' + i/2%3)); game.Names[i%2] != "rule" ||
			!strings.HasPrefix(game.Turns[0].Inputs[0], ships+"\n") {
			t.Errorf("game %d: %q with the input %.10q", i, game.Names, game.Turns[0].Inputs[0])
		}
		if !reflect.DeepEqual(game.Setup, saved[i^1].Setup) {
			t.Errorf("games %d and %d have different maps", i, i^1)
		}
		if game.Outcome() == "rule wins" {
			wins++
		}
	}
	if wins != summary.Total.Wins || wins < 9 {
		t.Errorf("rule won %d saved games, and the summary is %+v", wins, summary.Total)
	}
	for _, group := range summary.Groups {
		if group.Games() != 4 {
			t.Errorf("%s: %d games", group.Name, group.Games())
		}
	}
}

func TestOnlyLossesAreSavedIfAsked(t *testing.T) {
	summary, saved := savedGames(t, matchOf(t, caribbean, 8, "random", "random,seed=1"), true)
	if losses := summary.Total.Losses; len(saved) != losses || losses == 0 || losses == 8 {
		t.Errorf("saved %d games of %+v", len(saved), summary.Total)
	}
	for _, game := range saved {
		if game.Outcome() != "random,seed=1 wins" {
			t.Error(game.Outcome())
		}
	}
}

func TestSavingNeverOverwrites(t *testing.T) {
	m, dir := matchOf(t, caribbean, 1, "random", "random"), t.TempDir()
	m.Archive = &Archive{dir: dir}
	playAll(t, m, 1)
	playAll(t, m, 1)
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("saved %v", entries)
	}
	_, err := OpenArchive(filepath.Join(dir, "game-00001.json"), false)
	wantError(t, err, "cannot save games in")
}

func TestResultsFollowTheBotForAnyWorkers(t *testing.T) {
	want := playAll(t, matchOf(t, caribbean, 24, "random", "random,seed=1"), 1).Total
	if got := playAll(t, matchOf(t, caribbean, 24, "random,seed=1", "random"), 5).Total.Reversed(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNGamesMeansNGames(t *testing.T) {
	shadows, _ := gamestest.Table.Lookup("shadows")
	for count := 1; count <= 5; count++ {
		for _, m := range []*Match{matchOf(t, caribbean, count, "random", "random"),
			matchOf(t, shadows, count, "bisect")} {
			if got := playAll(t, m, 2).Total.Games(); got != count {
				t.Errorf("%s: played %d of %d games", m.Game.Spec.Name, got, count)
			}
		}
	}
}

func TestMatchSeedsShareNoMapAndAvoidTrainingSeeds(t *testing.T) {
	seen := map[int64]bool{}
	for seed := int64(-5); seed < 5; seed++ {
		m := &Match{Game: caribbean, Terms: Terms{League: 3, Seed: seed}}
		for pair := range 500 {
			s := m.Setup(pair).Seed
			if s < 0 || seen[s] {
				t.Fatalf("match seed %d, pair %d: map seed %d", seed, pair, s)
			}
			seen[s] = true
		}
	}
}

func TestReportsOfSweepsAndDrawsHaveNoNaN(t *testing.T) {
	for result := -1; result <= 1; result++ {
		m := matchOf(t, caribbean, 20, "random", "rule")
		summary := m.NewSummary()
		for number := range m.Pairs() {
			summary.Add(pairOf(m, number, stats.Versus(result)))
		}
		report := m.Report(summary, &stats.SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05})
		data, err := json.Marshal(report)
		if err != nil || strings.Contains(report.String(), "NaN") || report.Score != float64(result+1)/2 {
			t.Errorf("%v\n%s", err, report)
		}
		if infinite := strings.Contains(string(data), `"elo":null`); infinite != (result != 0) {
			t.Errorf("%s", data)
		}
	}
}

// BenchmarkPair shows the arena's own cost, with players that take next to no time.
func BenchmarkPair(b *testing.B) {
	m := matchOf(b, caribbean, 1<<30, "random", "random,seed=1")
	for number := 0; b.Loop(); number++ {
		if _, err := m.PlayPair(b.Context(), number); err != nil {
			b.Fatal(err)
		}
	}
}
