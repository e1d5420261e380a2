package replay

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/internal/testkit/shareddata"
)

func wantMismatch(t *testing.T, r *Replay, turn int, detail string) {
	t.Helper()
	var m *Mismatch
	if _, err := r.Play(nil); !errors.As(err, &m) || m.Turn != turn || !strings.Contains(m.Detail, detail) {
		t.Errorf("got %v, want a difference in turn %d that says %q", err, turn, detail)
	}
}

func wantVerified(t *testing.T, r *Replay, turns int, outcome string) {
	t.Helper()
	if positions, err := r.Positions(); err != nil || len(positions) != turns+1 || r.Outcome() != outcome {
		t.Errorf("got %d positions, %q and %v; want %d turns and %q", len(positions), r.Outcome(), err, turns, outcome)
	}
}

func TestFixturesVerify(t *testing.T) {
	for _, path := range []string{ownFile, siteFile} {
		wantVerified(t, mustRead(t, fileText(t, path)), 10, "Pélican wins")
	}
}

func TestArenaGamesVerify(t *testing.T) {
	wantVerified(t, mustRead(t, fileText(t, shareddata.Path(t, "arena/two-ships.json"))), 83, "player1 wins")
	wantVerified(t, mustRead(t, fileText(t, shareddata.Path(t, "arena/three-ships.json"))), 99, "player0 wins")
}

func TestAChangedOrderIsFoundInItsOwnTurn(t *testing.T) {
	for _, path := range []string{ownFile, siteFile} {
		for turn := 1; turn <= 9; turn++ {
			r := mustRead(t, fileText(t, path))
			answer := r.Turns[turn-1].Answers[1]
			answer[len(answer)-1] = "PORT"
			wantMismatch(t, r, turn, "")
		}
	}
}

func TestOtherDifferences(t *testing.T) {
	for _, c := range []struct {
		change func(*Replay)
		turn   int
		detail string
	}{
		{func(r *Replay) { r.Setup.Seed++ }, 0, "line"},
		{func(r *Replay) { r.Turns[3].Inputs[1] += "more\n" }, 3, `"more", and the rules give nothing`},
		{func(r *Replay) { r.Turns[3].Answers[0][0] = "DANCE" }, 4, "player 0 would forfeit"},
		{func(r *Replay) { r.Turns = r.Turns[:6] }, 6, "not over"},
		{func(r *Replay) { r.Turns = append(r.Turns, r.Turns[9]) }, 10, "goes on"},
		{func(r *Replay) { r.Scores[0]++ }, 10, "recorded as 181, and the rules give 180"},
	} {
		r := mustRead(t, fileText(t, ownFile))
		c.change(r)
		wantMismatch(t, r, c.turn, c.detail)
	}
	r := mustRead(t, fileText(t, ownFile))
	r.Rules++
	if _, err := r.Play(nil); err == nil || !strings.Contains(err.Error(), "version 2 of the rules") {
		t.Errorf("other rules: %v", err)
	}
}

func TestAForfeitVerifies(t *testing.T) {
	r := mustRead(t, fileText(t, ownFile))
	r.Turns, r.Faults[0], r.Scores = r.Turns[:4], "timed out", []int{0, 194}
	r.Turns[3].Answers[0] = nil
	wantVerified(t, r, 4, "Albatross wins")
	r.Faults[1] = "stopped"
	wantVerified(t, r, 4, "a draw")
}

// editedSite returns the CodinGame fixture after a change.
func editedSite(t *testing.T, change func(*siteGame)) string {
	t.Helper()
	var site siteGame
	if err := json.Unmarshal([]byte(fileText(t, siteFile)), &site); err != nil {
		t.Fatal(err)
	}
	change(&site)
	data, err := json.Marshal(site)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestKeyframesAreCheckedWhole(t *testing.T) {
	edit := func(frame int, old, replacement string) *Replay {
		return readIn(t, 2, editedSite(t, func(s *siteGame) {
			s.Frames[frame].View = strings.Replace(s.Frames[frame].View, old, replacement, 1)
		}))
	}
	wantMismatch(t, edit(2, "\n5 11 14\n", "\n5 10 14\n"), 1, "a mine is recorded at 14 10") // which neither player sees
	wantMismatch(t, edit(20, "\n10 10 4 15\n", "\n10 10 4 16\n"), 10, "BARREL 4 10 16")      // which no input follows
}

func TestTheMapIsFoundWithoutRefereeInput(t *testing.T) {
	wantVerified(t, mustRead(t, editedSite(t, func(s *siteGame) { s.RefereeInput = "" })), 10, "Pélican wins")
}

func TestCodinGameForfeits(t *testing.T) {
	for _, c := range []struct {
		frames, faulty int // turn 4 has frames 7 and 8
		frame          siteFrame
		fault, outcome string
	}{
		{8, 7, siteFrame{}, "timed out", "Albatross wins"},
		{9, 7, siteFrame{Stdout: "WAIT\n"}, "timed out", "Albatross wins"},
		{9, 8, siteFrame{AgentID: 1, Stdout: "WAIT\nWAIT\n", GameInformation: "¤RED¤Timeout§RED§"}, "timed out",
			"Pélican wins"},
		{9, 8, siteFrame{AgentID: 1, Stdout: "WAIT\nJUMP\n"}, `invalid order "JUMP"`, "Pélican wins"},
	} {
		r := mustRead(t, editedSite(t, func(s *siteGame) { s.Frames, s.Frames[c.faulty] = s.Frames[:c.frames], c.frame }))
		wantVerified(t, r, 4, c.outcome)
		if p := c.frame.AgentID; !strings.HasPrefix(r.Faults[p], c.fault) || r.Faults[1-p] != "" {
			t.Errorf("the faults are %q, want %q for player %d", r.Faults, c.fault, p)
		}
	}
	_, err := Read(strings.NewReader(editedSite(t, func(s *siteGame) { s.Frames = s.Frames[:8] })), gamestest.Table)
	if err == nil || !strings.Contains(err.Error(), "turn 4 differs: the frames are cut short") {
		t.Errorf("frames that stop for no reason: %v", err)
	}
}
