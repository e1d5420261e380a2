package series

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/internal/arena"
)

// listener is a Bot that notes the limits that it is given.
type listener struct{ limits []time.Duration }

func (l *listener) Ask(_ context.Context, _ []byte, _ int, limit time.Duration) ([]string, error) {
	l.limits = append(l.limits, limit)
	return []string{"GO"}, nil
}

func (*listener) Close() int64 { return 0 }

func TestOnlyTheMoverIsAskedAndEachHasItsOwnFirstTurn(t *testing.T) {
	a, b := &listener{}, &listener{}
	table := arena.Table{
		Spec: bottest.Turns().Spec, Limits: arena.Limits{FirstTurn: time.Hour, Turn: time.Minute},
		Players: []arena.Player{{Bot: a}, {Bot: b}}, Record: true,
	}
	outcome, err := table.Play(t.Context())
	if want := []time.Duration{time.Hour, time.Minute, time.Minute}; err != nil || !slices.Equal(a.limits, want) ||
		!slices.Equal(b.limits, want) {
		t.Fatalf("the limits were %v and %v (error %v)", a.limits, b.limits, err)
	}
	for i, turn := range outcome.Turns {
		if waiter := 1 - bottest.Movers[i]; turn.Inputs[waiter] != "" || turn.Answers[waiter] != nil ||
			len(turn.Answers[1-waiter]) != 1 {
			t.Errorf("turn %d: %+v", i+1, turn)
		}
	}
	if e := outcome.Efforts[1]; e.FirstTurns.Count != 1 || e.Turns.Count != 2 || e.Valid != 3 {
		t.Errorf("got %+v", e)
	}
}

func TestStderrIsSavedWithTheTurnThatWroteIt(t *testing.T) {
	m := matchOf(t, bottest.Turns(), 2, "exec:"+bottest.Command(t, "chatty"), "random")
	_, outcomes, err := m.PlayGames(t.Context(), 0, true)
	if err != nil {
		t.Fatal(err)
	}
	for seat, outcome := range outcomes {
		asked := 0
		for i, turn := range outcome.Turns {
			var want []string
			if bottest.Movers[i] == seat {
				asked++
				want = make([]string, 2)
				want[seat] = fmt.Sprintln("answer", asked)
			}
			if !slices.Equal(turn.Stderr, want) {
				t.Errorf("seat %d, turn %d: got %q, want %q", seat, i+1, turn.Stderr, want)
			}
		}
	}
}

func TestSavedStderrIsBounded(t *testing.T) {
	for _, count := range []int{1, 400} {
		turns, texts := make([]replay.Turn, count), slices.Repeat([]string{strings.Repeat("海", 9000) + "end"}, count)
		for i := range turns {
			turns[i].Inputs = []string{"input"}
		}
		recordStderr(turns, 0, texts)
		last := turns[count-1].Stderr[0]
		if len(last) > savedBytesPerTurn || len(last)*count > savedBytesPerGame ||
			!strings.HasPrefix(last, cutMark+"海") || !strings.HasSuffix(last, "海end") {
			t.Errorf("%d turns: kept %d bytes of the last, %.12q", count, len(last), last)
		}
	}
}

func TestBothGamesOfAPairFollowOneOpening(t *testing.T) {
	for _, name := range []string{"uttt", "caribbean"} {
		m := matchOf(t, gamestest.Game(name), 12, "random", "random,seed=1")
		m.Openings = 3
		summary, saved := savedGames(t, m, false)
		if summary.Total.Distinct() != 12 || slices.Max(summary.Faults) > 0 {
			t.Errorf("%s: %+v with faults %v", name, summary.Total, summary.Faults)
		}
		for i, game := range saved {
			if mate := saved[i^1]; game.Opening != 3 || !reflect.DeepEqual(game.Turns[:3], mate.Turns[:3]) ||
				reflect.DeepEqual(game.Turns, mate.Turns) {
				t.Errorf("%s: game %d has an opening of %d: %v", name, i+1, game.Opening, game.Turns[:3])
			}
		}
	}
}

func TestAFixedStartRepeatsOnePairAndOutsideProgramsGetNoOpening(t *testing.T) {
	m := matchOf(t, bottest.Turns(), 10, "exec:"+bottest.Command(t, "wait"), "random")
	m.Openings = 2
	report := m.Report(playAll(t, m, 2), nil)
	m.Games = 2
	one := m.Report(playAll(t, m, 1), nil)
	if report.Openings != 0 || report.Distinct != 2 || report.Interval != one.Interval ||
		!strings.Contains(report.String(), "2 distinct games of 10") || strings.Contains(one.String(), "distinct") {
		t.Errorf("got\n%s\nand\n%s", report, one)
	}
}

func TestAGuestGetsTheOpeningAndIsNotTimed(t *testing.T) {
	var seats []int
	decisions := 0
	guest := &Player{Guest: func(seat int) agents.Agent {
		seats = append(seats, seat)
		return agentFunc(func() { decisions++ })
	}}
	m := &Match{Game: bottest.Turns(), Terms: Terms{Games: 2, Timeout: 1, Openings: 2}, Players: []*Player{guest, guest}}
	s := playAll(t, m, 1)
	if !slices.Equal(seats, []int{1, 0, 1, 0}) || decisions != 2*4 || slices.Max(s.Faults) > 0 ||
		s.Efforts[0].Turns.Count != 0 {
		t.Errorf("seats %v, %d decisions, %+v", seats, decisions, s)
	}
}

func TestADefaultOpeningIsShortenedToFitAndAGivenOneIsNot(t *testing.T) {
	game := bottest.Turns()
	game.Openings = func(int) int { return 8 }
	var terms Terms
	if err := terms.SetOpenings(game, nil); err != nil || terms.Openings != 4 {
		t.Errorf("got %d and %v", terms.Openings, err)
	}
	wantError(t, terms.SetOpenings(game, new(6)), "too long")
}
