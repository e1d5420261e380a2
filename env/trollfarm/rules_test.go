package trollfarm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// These are the rules that no recorded game shows.

func play(t *testing.T, game env.Game, first, second string) {
	t.Helper()
	for player, answer := range []string{first, second} {
		if game.Answer(player, []string{answer}) != nil {
			game.Forfeit(player)
		}
	}
	game.Step()
}

func TestAnswers(t *testing.T) {
	s := start(t, env.Setup{Seed: 1, League: FullGame}).State().(*State)
	for answer, want := range map[string]string{
		"\x01; wAit\x02;waıt;mſg é;MSG ":        "WAIT",
		"\tmove 00 -1\v07\f;Pick 1 4;drop 0":    "MOVE 0 -1 7;PICK 1 IRON;DROP 0",
		"PLANT 9 what;MOVE 9 99999999999 0":     "WAIT",
		"PICK 0 2147483647;TRAIN 0 9 9 9":       "PICK 0 WOOD;TRAIN 0 9 9 9",
		"MOVE 0 -2147483648 2147483647":         "MOVE 0 -2147483648 2147483647",
		"MOVE 0 2147483648 0;CHOP 0":            "forfeit CHOP 0",
		"CHOP 2147483648":                       "forfeit WAIT",
		"TRAIN 1 1 1 2147483648":                "forfeit WAIT",
		"PLANT 1 6":                             "forfeit WAIT",
		"PICK 0 plums":                          "forfeit WAIT",
		"PIC\u212a 0 PLUM":                      "forfeit WAIT",
		"DROP\u00a00":                           "forfeit WAIT",
		"DROP \u0660":                           "forfeit WAIT",
		"DROP 0\x01":                            "forfeit WAIT",
		"DROP +0;DROP -0;MOVE 0 - 1;WAIT 0;MSG": "forfeit WAIT",
		"MINE 0; MSG late":                      "forfeit MINE 0",
		"PLANT 9 a-b":                           "forfeit WAIT",
	} {
		orders, err := s.ReadOrders([]string{answer}, 0)
		var out env.Writer
		if err != nil {
			out.Word("forfeit")
		}
		s.WriteOrders(&out, 0, orders)
		if out.String() != want+"\n" {
			t.Errorf("%q reads as %q (%v), want %q", answer, out.String(), err, want)
		}
	}
	if got := Message("MSG one;msg  " + strings.Repeat("é", 60) + ";WAIT"); got != strings.Repeat("é", 50) {
		t.Errorf("the message is %q", got)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("MOVE 0 3 4;TRAIN 1 1 1 1;PICK 1 3;PLANT 0 LEMON;MSG hi")
	fresh := start(f, env.Setup{Seed: 1, League: FullGame})
	f.Fuzz(func(t *testing.T, answer string) {
		game := fresh.Clone()
		for range 3 {
			play(t, game, answer, answer)
		}
	})
}

func TestALateAnswerLeavesTheTurnToTheOther(t *testing.T) {
	game := start(t, env.Setup{Seed: 1, League: FullGame})
	before := game.Score(1)
	game.Forfeit(0)
	if err := game.Answer(1, []string{"PICK 1 PLUM"}); err != nil {
		t.Fatal(err)
	}
	game.Step()
	if !game.Done() || game.Score(0) != -2 || game.Score(1) != before-1 || game.Result(1) != 1 {
		t.Errorf("over: %t, with the scores %d and %d", game.Done(), game.Score(0), game.Score(1))
	}
}

func TestBothEndings(t *testing.T) {
	for contest, want := range []func(steps int) int{func(steps int) int { return 6 + steps }, func(int) int { return 10 }} {
		game := start(t, env.Setup{Seed: 1, League: FullGame, Options: []env.Option{{Name: OptionContestEnding, Value: contest}}})
		s := game.State().(*State)
		for i := 1; i < len(s.Trees); i++ {
			s.Trees[i].Health = 0
		}
		s.clearStumps()
		last := s.Trees[0].Cell
		x, y := s.Board.XY(last)
		for len(s.Trees) > 0 {
			order := "CHOP 0"
			if s.Trolls[0].Cell != last {
				order = fmt.Sprint("MOVE 0 ", x, " ", y)
			}
			play(t, game, order, "")
		}
		felled := game.Turn()
		for !game.Done() {
			play(t, game, "", "")
		}
		if got, want := game.Turn()-felled+1, want(s.Board.Distance(s.Board.Shacks[0], last)); got != want {
			t.Errorf("with contestEnding=%d, %d turns end with no tree, want %d", contest, got, want)
		}
	}
	if spec.NewGame().Reset(env.Setup{League: FullGame, Options: []env.Option{{Name: OptionContestEnding, Value: 2}}}) == nil {
		t.Error("contestEnding=2 is accepted")
	}
}

func TestABarredSwimmerGivesWayToTheOther(t *testing.T) {
	for _, c := range []struct {
		frog, fish, bird, frogChosen bool
		want                         string
	}{
		{frogChosen: true, want: "true false true"},
		{frog: true, frogChosen: true, want: "true true true"},
		{fish: true, want: "true true true"},
		{bird: true, want: "true false true"},
		{frog: true, bird: true, frogChosen: true, want: "true false false"},
		{frog: true, fish: true, want: "true true false"},
	} {
		d := decorator{State: new(State), frog: c.frog, fish: c.fish}
		d.bird.present = c.bird
		d.addSwimmer(c.frogChosen)
		if got := fmt.Sprint(d.frog, d.fish, d.chance != env.SHA1Rand{}); got != c.want {
			t.Errorf("%+v: the frog, the fish and a draw are %s", c, got)
		}
	}
}

func TestATreeIsForeseenAsItTicks(t *testing.T) {
	for i := range 2 * Fruits * 70 {
		tree := newTree(Good(i%Fruits), 0, i/Fruits%2 == 0)
		for range i / Fruits / 2 {
			tree.tick()
		}
		tree.Fruits /= 2
		for turns, later := 0, tree; turns < 70; turns++ {
			got := tree.After(turns)
			if got.Fruits == MaxFruits {
				got.Cooldown = later.Cooldown
			}
			if got != later {
				t.Fatalf("%d turns on, %+v is %+v, want %+v", turns, tree, got, later)
			}
			later.tick()
		}
	}
}

func TestCountersLeaveOutWhatFails(t *testing.T) {
	game := start(t, env.Setup{Seed: 1, League: FullGame})
	for _, c := range [][2]string{
		{"TRAIN 1 1 1 1;PICK 0 PLUM;CHOP 0", "[0 0 0 0 0]"}, // the troll is still on the shack
		{"TRAIN 9 9 3 9;TRAIN 1 1 1 1;TRAIN 1 1 0 0;MOVE 0 0 0", "[1 0 0 0 0]"},
		{"PLANT 0 PLUM;PLANT 0 PLUM;MINE 2;HARVEST 1", "[0 1 0 0 0]"},
		{"CHOP 0;PLANT 2 PLUM", "[0 0 0 0 1]"},
	} {
		if err := game.Answer(0, c[:1]); err != nil {
			t.Fatal(err)
		}
		var counts []int
		for _, counter := range spec.Counters {
			counts = append(counts, counter.Count(game.Seat(0)))
		}
		if fmt.Sprint(counts) != c[1] {
			t.Errorf("%q counts as %v, want %s", c[0], counts, c[1])
		}
		game.Step()
	}
}
