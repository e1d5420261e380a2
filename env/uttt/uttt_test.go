package uttt

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// eachPosition visits every position of some random games, with the moves that led to it.
func eachPosition(league, games int, visit func(s *State, moves []int32)) {
	rng := env.Rand(league)
	for i := 0; i < games; i++ {
		var moves []int32
		for s := NewState(league); !s.Done(); s.Play(int(moves[len(moves)-1])) {
			visit(&s, moves)
			valid := s.AppendValid(nil)
			moves = append(moves, valid[rng.Intn(len(valid))])
		}
	}
}

var spec = Spec()

func observed(s *State) (obs env.Observation) {
	new(Encoder).Observe(&Match{State: *s}, nil, &obs)
	return obs
}

func begin(seat env.Seat) env.Controls {
	controls := spec.FeatureSets[0].NewControls()
	controls.Begin(seat)
	return controls
}

func sorted[T cmp.Ordered](list []T) []T { return slices.Sorted(slices.Values(list)) }

func renumber[T uint16 | int32](list []T, by []uint16) (out []T) {
	for _, n := range list {
		out = append(out, T(by[n]))
	}
	return out
}

func TestATurnedGameHasTheTurnedFeaturesAndMoves(t *testing.T) {
	all := spec.FeatureSets[0].Symmetries()
	eachPosition(2, 20, func(s *State, moves []int32) {
		obs := observed(s)
		if want := sorted(s.AppendValid(nil)); !slices.Equal(obs.Actions, want) {
			t.Fatalf("after %v the legal actions are %v, want %v", moves, obs.Actions, want)
		}
		for i, symmetry := range all {
			turned := NewState(2)
			for _, move := range renumber(moves, symmetry.Actions) {
				turned.Play(int(move))
			}
			got := observed(&turned)
			if !slices.Equal(sorted(got.Features), sorted(renumber(obs.Features, symmetry.Features))) ||
				!slices.Equal(got.Actions, sorted(renumber(obs.Actions, symmetry.Actions))) {
				t.Fatalf("symmetry %d does not hold after %v", i, moves)
			}
		}
	})
}

func TestFeaturesAreWhatTheirNamesSay(t *testing.T) {
	s := NewState(2)
	for _, action := range []int{0, 1, 3, 2, 6, 9, 27, 18, 54} {
		s.Play(action)
	}
	var got []string
	for _, f := range observed(&s).Features {
		got = append(got, spec.FeatureSets[0].FeatureNames[f])
	}
	for _, want := range []string{
		"sent to board 0", "own mark 0 1", "enemy mark 6 0", "board 0 grips threat/near", "cell 4 wins and offers a quiet board",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

// exhaust is the mover's result by the rules alone.
func exhaust(s State) int {
	if s.Done() {
		return s.Result(s.Mover())
	}
	best := -1
	for _, action := range s.AppendValid(nil) {
		next := s
		next.Play(int(action))
		if result := -exhaust(next); result > best {
			best = result
			if best == 1 {
				break
			}
		}
	}
	return best
}

func TestShortcutsAgreeWithExhaustiveSearch(t *testing.T) {
	verdicts := 0
	for league, games := range map[int]int{1: 30, 2: 400} {
		eachPosition(league, games, func(s *State, moves []int32) {
			everywhere := *s
			everywhere.target = s.open
			if everywhere.validCount() > 9 {
				return
			}
			want := exhaust(*s)
			if got, known := s.verdict(); known {
				verdicts++
				if got != want {
					t.Fatalf("after %v the verdict is %d, want %d", moves, got, want)
				}
			}
			best := -2
			for _, action := range (position{s}).AppendMoves(nil) {
				next := *s
				next.Play(int(action))
				result := -exhaust(next)
				if league == 1 && result != want {
					t.Fatalf("after %v, %d gives %d, and %d could be had", moves, action, result, want)
				}
				if result > best {
					best = result
				}
			}
			if best != want {
				t.Fatalf("after %v the moves kept reach %d, want %d", moves, best, want)
			}
		})
	}
	if verdicts < 100 {
		t.Errorf("only %d verdicts were checked", verdicts)
	}
}

func TestKeysTellPositionsApart(t *testing.T) {
	seen := map[uint64]State{}
	eachPosition(2, 300, func(s *State, moves []int32) {
		key := position{s}.Key()
		if twin, ok := seen[key]; ok && !reflect.DeepEqual(observed(&twin), observed(s)) {
			t.Fatalf("the position after %v has the key of another", moves)
		}
		seen[key] = *s
	})
}

func TestAnswersAreReadAsTheRefereeReadsThem(t *testing.T) {
	for line, want := range map[string]string{
		"4 4": "", "4   4": "", "4\t4": "", "-0 4": "", "4 4 hello": "hello", "4 4  ": " ",
		"4 4 nineteen characters": "nineteen characters", "4 4 twenty characters!!!": "twenty characters...",
	} {
		if _, col, message, err := ParseAnswer(line); err != nil || col != 4 || message != want {
			t.Errorf("%q gives column %d, %q and %v", line, col, message, err)
		}
	}
	for _, line := range []string{"", " 4 4", "4 4 ", "04 4", "4,4", "4 44", "+4 4", "4", "4 4x", "4 9", "-1 4", "1 -1", "9 0"} {
		g := spec.NewGame()
		if err := g.Reset(env.Setup{League: 2}); err != nil || g.Answer(0, []string{line}) == nil {
			t.Errorf("%q is accepted", line)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add("4 4 hello")
	f.Add("-9\t-9")
	f.Fuzz(func(t *testing.T, line string) {
		row, col, message, err := ParseAnswer(line)
		if err == nil && (row*row > 81 || col*col > 81 || len([]rune(message)) > 20) {
			t.Fatalf("%q gives %d %d %q", line, row, col, message)
		}
	})
}

func TestASeatKeepsToTheListThatItIsSent(t *testing.T) {
	seat := spec.NewSeat(2)
	if err := seat.Read(env.NewScanner(strings.NewReader("-1 -1\n2\n8 8\n0 3\n"))); err != nil {
		t.Fatal(err)
	}
	var obs env.Observation
	begin(seat).Observe(&obs)
	if !slices.Equal(obs.Actions, []int32{3, 80}) {
		t.Errorf("the legal actions are %v", obs.Actions)
	}
	err := spec.NewSeat(2).Read(env.NewScanner(strings.NewReader("1 1\n1\n0 0\n")))
	if err == nil || !strings.Contains(err.Error(), "league") {
		t.Errorf("league 1's input in league 2 gives %v", err)
	}
}

func TestPicture(t *testing.T) {
	seat := &Seat{State: &Match{State: NewState(1)}}
	seat.State.Play(10)
	want := "   0 1 2\n0  * * *\n1  * X *\n2  * * *\nX player 0 (score 0), O player 1 (score 0), * valid for O\n"
	if got := picture(seat); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func BenchmarkObserve(b *testing.B) {
	var states []State
	eachPosition(2, 50, func(s *State, _ []int32) { states = append(states, *s) })
	var obs env.Observation
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		states[i%len(states)].observe(&obs)
	}
}

func BenchmarkPlayout(b *testing.B) {
	rng := env.Rand(1)
	for i := 0; i < b.N; i++ {
		s := NewState(2)
		s.playout(&rng)
	}
}
