package meanmax

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

func start(t testing.TB, league int, seed int64) (env.Game, *State) {
	t.Helper()
	g := Spec().NewGame()
	if err := g.Reset(env.Setup{League: league, Seed: seed}); err != nil {
		t.Fatal(err)
	}
	return g, g.State().(*State)
}

func read(seat env.Seat, input string) error {
	return seat.Read(env.NewScanner(strings.NewReader(input)))
}

func TestOrdersAreReadAsTheRefereeReadsThem(t *testing.T) {
	_, s := start(t, 3, 1)
	for line, want := range map[string]string{
		"1 -2 3": "1 -2 3|", "-0 007 999999999": "0 7 300|", "1\t\v2\f\r3  hi  there \r": "1 2 3|hi  there", "5 5 0": "WAIT|",
		"sKiLl 1 -2 3": "SKILL 1 -2|3", "wait ": "WAIT|", "WAIT é": "WAIT|é",
		"": "", " WAIT": "", "WAITING": "", "1 2": "", "1 2 -0": "", "+1 2 3": "", "1.0 2 3": "", "1234567890 2 3": "",
		"1 2 3x": "", "SKILL 1": "", "S\u212aILL 1 2": "", "\u017fKILL 1 2": "", "WAIT a\rb": "", "WAIT \u2028": "", "1\u00a02 3": "",
	} {
		got := ""
		if order, message, err := s.Looter(0, Reaper).ReadOrder(line); err == nil {
			var out env.Writer
			s.WriteOrders(&out, 0, []Order{order})
			got = strings.TrimSuffix(out.String(), "\nWAIT\nWAIT\n") + "|" + message
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", line, got, want)
		}
	}
}

func FuzzOrders(f *testing.F) {
	f.Add("1 2 300 go", "SKILL -5 7", "wait")
	f.Fuzz(func(t *testing.T, reaper, destroyer, doof string) {
		_, s := start(t, 3, 1)
		orders, err := s.ReadOrders([]string{reaper, destroyer, doof}, 0)
		if (err == nil) != (len(orders) == 3) {
			t.Fatalf("%d orders come with the error %v", len(orders), err)
		}
		var out env.Writer
		s.WriteOrders(&out, 0, orders)
		again, err := s.ReadOrders(strings.Split(out.String(), "\n")[:3], 0)
		if err != nil || !slices.Equal(again[:len(orders)], orders) {
			t.Fatalf("%v is written as %q, and read as %v (error %v)", orders, out.String(), again, err)
		}
	})
}

func TestOrdersCountByLineInWhateverSequenceTheyAreGiven(t *testing.T) {
	_, s := start(t, 3, 1)
	s.Rage[0] = 30
	reaper, doof := s.Looter(0, Reaper), s.Looter(0, Doof)
	if effects := s.Casts(0, []Order{doof.Cast(doof.Pos), reaper.Cast(reaper.Pos)}); len(effects) != 1 || effects[0].Kind != Tar {
		t.Errorf("rage for one skill makes %v, want the reaper's tar", effects)
	}
}

func TestAPlayerKnowsItsSeatAndFindsItsLeague(t *testing.T) {
	for league := range 4 {
		g, s := start(t, league, 2)
		s.Rage[2] = 100
		seat := Spec().NewSeat(env.AnyLeague).(*Seat)
		for turn, want := range []int{map[bool]int{false: league, true: 3}[league == 2], league, league} {
			if err := read(seat, string(g.AppendInput(nil, 2))); err != nil || seat.Player != 2 || seat.State.League != want {
				t.Fatalf("league %d, turn %d: player %d takes it for league %d (error %v)", league, turn, seat.Player, seat.State.League, err)
			}
			if reaper := seat.State.Looter(2, Reaper); turn == 0 {
				seat.Add(reaper.Cast(reaper.Pos))
			}
			g.Seat(2).Follow(seat)
			g.Step()
		}
	}
}

func TestASkillThatCouldNotWorkSaysNothingOfTheLeague(t *testing.T) {
	for rage, distance := range map[int]float64{29: 0, 300: SkillRange + 1} {
		g, s := start(t, 3, 2)
		s.Rage[0] = rage
		seat := Spec().NewSeat(env.AnyLeague).(*Seat)
		for range 2 {
			if err := read(seat, string(g.AppendInput(nil, 0))); err != nil || seat.State.League != 3 {
				t.Fatalf("with %d rage, the league is taken for %d (error %v)", rage, seat.State.League, err)
			}
			reaper := seat.State.Looter(0, Reaper)
			seat.Add(reaper.Cast(reaper.Pos.Add(plane.Vec{X: distance})))
		}
	}
}

// All that a guess may get wrong is the tankers that arrive.
func TestASeatForetellsTheRecordedTurns(t *testing.T) {
	var dice env.Rand
	var guess State
	for _, turn := range recordedTurns(t, sample) {
		s := &turn.state
		var out env.Writer
		s.WriteInput(&out, 1)
		seat := Spec().NewSeat(s.League).(*Seat)
		if err := read(seat, out.String()); err != nil {
			t.Fatal(err)
		}
		guess.CopyFrom(seat.State)
		guess.Guess(1, &dice)
		guess.Step(turn.orders, &dice)
		s.Step(turn.orders, nil)
		looters := Players * s.Looters()
		if s.League > 0 && (guess.Scores != s.Scores || guess.Rage != s.Rage || len(guess.Vehicles) != len(s.Vehicles)) ||
			!slices.EqualFunc(guess.Vehicles[:looters], s.Vehicles[:looters], func(a, b Piece) bool { return a.Disc == b.Disc }) {
			t.Fatalf("from\n%sthe seat expects\n%+v\nand the game gives\n%+v", out.String(), guess, *s)
		}
	}
}

func TestAGuessKnowsWhoseTankersAreNew(t *testing.T) {
	for seed := range int64(50) {
		g, s := start(t, 3, seed)
		var dice env.Rand
		guess := g.Seat(0).(*Seat).State
		if guess.schedules == s.schedules {
			t.Fatal("a seat knows the schedule")
		}
		guess.Guess(0, &dice)
		if !slices.Equal(guess.Tankers(), s.Tankers()) || guess.nextID != s.nextID {
			t.Errorf("seed %d: guessed %v, want %v", seed, guess.Tankers(), s.Tankers())
		}
	}
}

func TestThereIsRoomForAnyNumberOfWrecks(t *testing.T) {
	g, s := start(t, 3, 3)
	for range 300 {
		wreck := s.create(Wreck, s.Looter(1, Reaper).Pos, 600)
		wreck.Water = 2
		s.Wrecks = append(s.Wrecks, wreck)
	}
	seat, controls := Spec().NewSeat(3), Spec().FeatureSets[0].NewControls()
	if err := read(seat, string(g.AppendInput(nil, 1))); err != nil {
		t.Fatal(err)
	}
	var obs env.Observation
	controls.Begin(seat)
	controls.Next()
	controls.Observe(&obs)
	g.Step()
	if g.Score(1) != 300 || slices.Max(obs.Values) != env.MaxValue {
		t.Errorf("the score is %d, and the largest input %v", g.Score(1), slices.Max(obs.Values))
	}
}

func TestBadInputIsRefusedByItsCause(t *testing.T) {
	const input = "0\n0\n0\n0\n0\n0\n4\n0 0 0 0.5 400 1000 0 0 0 -1 -1\n1 0 1 0.5 400 2000 0 0 0 -1 -1\n" +
		"2 0 2 0.5 400 3000 0 0 0 -1 -1\n3 4 -1 -1 700 0 3000 0 0 6 -1\n"
	for _, c := range [][3]string{
		{"\n", "\r\n", "<nil>"}, {"0.5", "half", "mass"}, {"2000", "1000", "same point"}, {" 6 -1", " 0 -1", "no water"},
		{"1 0 1 0.5", "1 1 1 0.5", "order of type"}, {"0 0 0 0.5", "0 0 1 0.5", "reader"}, {"3 4 -1", "3 0 1", "league"},
		{"\n4\n", "\n5\n", io.ErrUnexpectedEOF.Error()},
	} {
		if err := read(Spec().NewSeat(env.AnyLeague), strings.ReplaceAll(input, c[0], c[1])); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("with %q for %q the error is %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestNearestGoesByTheForceAndNotByThePointAimedAt(t *testing.T) {
	g, s := start(t, 3, 4)
	at := s.Looter(0, Reaper).Pos
	answer, seat, controls := g.Seat(0).Clone(), g.Seat(0).(*Seat), Spec().FeatureSets[0].NewControls()
	if err := answer.ReadAnswer([]string{fmt.Sprint(int(at.X)-900_000, int(at.Y), 300), "WAIT", "SKILL 0 0"}); err != nil {
		t.Fatal(err)
	}
	var obs env.Observation
	controls.Begin(seat)
	for key, due := controls.Next(); due; key, due = controls.Next() {
		controls.Observe(&obs)
		action, exact := controls.Nearest(&obs, answer)
		controls.Choose(action)
		if want := []plane.Vec{{X: -MaxPower}, {}, {}}[key]; seat.Orders[key].force().Dist(want) > 1 || exact != (key == 1) {
			t.Errorf("the %v is given %+v, and exact is %t", Kind(key), seat.Orders[key], exact)
		}
	}
}

func TestCountersTellSkillsThatWorkFromThoseThatFail(t *testing.T) {
	g, _ := start(t, 3, 5)
	seat := g.Seat(1).(*Seat)
	seat.State.Rage[1] = 70
	for kind := Reaper; kind <= Doof; kind++ {
		looter := seat.State.Looter(1, kind)
		seat.Add(looter.Cast(looter.Pos))
	}
	want := map[string]int{"tar": 1, "oil": 1, "failed-skills": 1}
	for _, counter := range Spec().Counters {
		if got := counter.Count(seat); got != want[counter.Name] {
			t.Errorf("%s is %d, want %d", counter.Name, got, want[counter.Name])
		}
	}
}

func TestThePictureShowsEachLooterInItsPlace(t *testing.T) {
	_, s := start(t, 3, 1)
	s.Looter(2, Doof).Pos = plane.Vec{X: -6400, Y: 1100}
	if !strings.Contains(s.Picture(0), "\n 1000 F2") || !strings.Contains(s.Picture(2), "\n 1000 F0") {
		t.Errorf("player 2's doof does not start the row 1000:\n%s", s.Picture(0))
	}
}

// BenchmarkObserve takes one decision of a recorded position.
func BenchmarkObserve(b *testing.B) {
	turns := recordedTurns(b, sample)
	turns = slices.DeleteFunc(turns, func(turn recordedTurn) bool { return turn.state.League < 3 })
	set := Spec().FeatureSets[0]
	var obs env.Observation
	for i := 0; b.Loop(); i++ {
		obs.Clear(set.Values, set.Candidate.Values)
		Encoder{}.Observe(&turns[i/3%len(turns)].state, &env.Plan[Order]{Key: i % 3}, &obs)
	}
}
