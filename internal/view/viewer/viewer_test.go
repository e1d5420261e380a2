package viewer

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/models"
)

// seaGame has 10 turns. On turn 4 there are 10 mines, and the first ball is fired on turn 5.
func seaGame(t *testing.T) *replay.Replay {
	t.Helper()
	r, err := replay.Load("../../replay/testdata/version1.json", gamestest.Table)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func untrained(spec env.Spec) *models.Model { return models.New(spec, 32, 24, 1) }

func mustPositions(t *testing.T, r *replay.Replay) []env.Game {
	t.Helper()
	positions, err := r.Positions()
	if err != nil {
		t.Fatal(err)
	}
	return positions
}

func TestOpinionsAreThoseOfTheNetwork(t *testing.T) {
	r, model := seaGame(t), untrained(caribbean.Spec())
	judge, err := newJudge(caribbean.Spec(), model)
	if err != nil {
		t.Fatal(err)
	}
	positions := mustPositions(t, r)
	for i, frame := range newFilm(r, positions, drawingOf(r.Row), judge).Frames[:len(r.Turns)] {
		for player, s := range frame.Sides {
			seat, total := positions[i].Seat(player).(*caribbean.Seat), 0.0
			for unit, choices := range s.Opinion.Choices {
				if !seat.Active(unit) {
					continue
				}
				var obs env.Observation
				seat.Observe(unit, &obs)
				judge.net.Run(obs.Features)
				total += float64(judge.net.Value())
				best := string(seat.State.OrderFor(unit, judge.net.Best(obs.Legal)).Append(nil))
				sum, listed := 0.0, false
				for _, c := range choices {
					sum, listed = sum+c.Chance, listed || c.Order == best
				}
				if math.Abs(sum-1) > 0.02 || !listed {
					t.Errorf("turn %d, player %d: %v should add up to 1 and include %s", i+1, player, choices, best)
				}
			}
			if want := total / float64(positions[i].Lines(player)); math.Abs(s.Opinion.Value-want) > 0.001 {
				t.Errorf("turn %d, player %d: the value is %v, want %v", i+1, player, s.Opinion.Value, want)
			}
		}
	}
}

func TestPageErrors(t *testing.T) {
	r := seaGame(t)
	if html, err := Page(r, untrained(shadows.Spec())); html != nil || err == nil {
		t.Errorf("another game's model gave %v", err)
	}
	r.Turns[3].Answers[1][0] = "PORT"
	if html, err := Page(r, nil); !errors.As(err, new(*replay.Mismatch)) || !strings.Contains(string(html), "stops early, because turn 4 differs") {
		t.Errorf("a changed game gave %v, or a page that does not say so", err)
	}
}

func TestTextShowsOnlyWhatThePlayerKnew(t *testing.T) {
	r := seaGame(t)
	r.Names[1], r.Turns[3].Answers[0][0] = "\x1b[2Jname", "MOVE 11 10 \x07\u202e"
	game := mustPositions(t, r)[3]
	for player, mines := range map[int]int{Everyone: 10, 0: 4} {
		text := Text(r, game, 4, player)
		if got := strings.Count(text, "*") - 1; got != mines { // one is in the key
			t.Errorf("player %d is shown %d mines, want %d:\n%s", player, got, mines, text)
		}
		if strings.ContainsAny(text, "\x1b\x07\u202e") || !strings.Contains(text, "A at 9 5, heading 0, speed 1, rum 97") {
			t.Errorf("player %d is shown %q", player, text)
		}
	}
}
