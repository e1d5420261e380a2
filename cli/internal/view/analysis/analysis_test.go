package analysis

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/cli/internal/replay/replaytest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomGame(t *testing.T, game string, seed int64) *replay.Replay {
	t.Helper()
	names := []string{"random", "random,seed=1"}[:gamestest.Game(game).Spec.Players]
	return replaytest.Play(t, game, env.Setup{Seed: seed, League: 3}, names...)
}

// Every game is tried with each of its feature sets, and with one that reverses the actions.
func TestOpinionsAreThoseOfThePolicy(t *testing.T) {
	for _, original := range gamestest.Table {
		r, row := randomGame(t, original.Spec.Name, 1), *original
		reversed := row.Spec.Sets()[0]
		last := len(reversed.Actions) - 1
		reversed.Name = "reversed/1"
		reversed.Choose = func(side env.Side, unit, action int) { side.Choose(unit, last-action) }
		reversed.Observe = func(side env.Side, unit int, obs *env.Observation) {
			side.Observe(unit, obs)
			legal := obs.AppendLegal(nil)
			obs.Legal, obs.Wide = 0, nil
			for _, action := range legal {
				obs.Allow(last - int(action))
			}
		}
		row.Spec.FeatureSets = append(slices.Clone(row.Spec.FeatureSets), reversed)
		for _, set := range row.Spec.Sets() {
			model := models.New(must(row.Spec.With(set.Name)), 32, 24, 1)
			checkOpinions(t, r, must(NewJudge(row.Spec, model)), must(row.WithModel("policy", model)).New())
		}
	}
}

func checkOpinions(t *testing.T, r *replay.Replay, judge *Judge, policy agents.Agent) {
	t.Helper()
	opinions := must(judge.Opinions(r, 0))
	for i, opinion := range opinions {
		if (opinion != nil) != r.Turns[i].Moves(0) {
			t.Fatalf("%s, turn %d: the opinion is %v", r.Game, i+1, opinion)
		}
	}
	if err := r.Follow(0, func(turn int, seat env.Seat) error {
		policy.Decide(seat)
		for unit, order := range ordersOn(seat) {
			options, sum, most := opinions[turn-1].Options[unit], 0.0, 0.0
			for _, o := range options {
				sum, most = sum+o.Chance, max(most, o.Chance/float64(len(o.Actions)))
			}
			if order != "" && (math.Abs(sum-1) > 1e-4 || chance(options, order) < most-1e-6) {
				return fmt.Errorf("turn %d: %v should add up to 1 and favour %s", turn, options, order)
			}
		}
		return nil
	}); err != nil {
		t.Errorf("%s: %v", judge.spec.FeatureSet, err)
	}
}

func TestAShotThatCannotBeFiredIsNotCountedAsWaiting(t *testing.T) {
	spec, idle := caribbean.Spec(), 0
	judge := must(NewJudge(spec, models.New(spec, spec.FeatureSets[0], 32, 24, 1)))
	for seed := range int64(4) {
		for _, opinion := range must(judge.Opinions(randomGame(t, "caribbean", seed), 0)) {
			for _, o := range slices.Concat(opinion.Options[:]...) {
				if o.Order == "WAIT" && (len(o.Actions) > 1 || (o.Idle == "") != (o.Actions[0] == int(caribbean.Wait))) {
					t.Fatalf("an option is %+v", o)
				}
				if strings.HasPrefix(o.String(), "fire-") && strings.HasSuffix(o.String(), " → WAIT") {
					idle++
				}
			}
		}
	}
	if idle == 0 {
		t.Error("every shot could be fired")
	}
}

func TestAdviceListsTheChosenCandidateFirst(t *testing.T) {
	for game, text := range map[string]string{"caribbean": "search,model=builtin,iters=9",
		"uttt": "tree,model=none,iters=99"} {
		r := randomGame(t, game, 1)
		recipe := must(r.Row.WithModel(text, models.New(r.Row.Spec, r.Row.Spec.FeatureSets[0], 32, 24, 1)))
		agent := recipe.New()
		if err := r.Follow(1, func(turn int, seat env.Seat) error {
			advice := Advise(agent, recipe.Spec, seat)
			for unit, order := range Deal(seat, advice.Answer) {
				if all := advice.Candidates[unit]; order != "" &&
					(len(all) == 0 || all[0].Order != order || !all[0].Chosen) {
					return fmt.Errorf("turn %d: the answer is %q, and the candidates are %v", turn, order, all)
				}
			}
			if !slices.Equal(replay.AnswerOf(seat), advice.Answer) || game == "uttt" &&
				advice.Line[0].Name != advice.Answer[0] {
				return fmt.Errorf("turn %d: the seat or the line departs from %+v", turn, advice)
			}
			return nil
		}); err != nil {
			t.Errorf("%s: %v", game, err)
		}
	}
}

func TestFallsSkipTheTurnsOfTheOtherPlayer(t *testing.T) {
	got := Falls([]*Opinion{nil, {Value: 0.5}, nil, {Value: 0.25}, {Value: 0.75}, nil, {Value: -0.25}})
	if want := []Fall{{5, 0.75, -0.25}, {2, 0.5, 0.25}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDisagreement(t *testing.T) {
	candidate := func(order string, tries int, merit float64) Candidate {
		return Candidate{Choice: Choice{Order: order}, Candidate: agents.Candidate{Tries: tries, Merit: merit}}
	}
	var search Advice
	search.Candidates[0] = []Candidate{candidate("a", 9, 1), candidate("b", 5, 0.75), candidate("c", 1, 0.5),
		candidate("d", 0, 9)}
	var opinion Opinion
	opinion.Options[0] = []Option{{Choice: Choice{Order: "a"}, Chance: 0.875},
		{Choice: Choice{Order: "b"}, Chance: 0.125}}
	for _, c := range []struct {
		played  string
		advice  *Advice
		opinion *Opinion
		want    Disagreement
	}{
		{"a", &search, &opinion, Disagreement{}},
		{"b", &search, &opinion, Disagreement{1, 0.25}},
		{"d", &search, nil, Disagreement{1, 0.5}},
		{"b", &Advice{}, &opinion, Disagreement{1, 0.75}},
		{"b", &Advice{}, nil, Disagreement{1, 0}},
	} {
		if got := Disagree(Orders{c.played}, Orders{"a"}, c.advice, c.opinion); got != c.want {
			t.Errorf("%s against a: got %v, want %v", c.played, got, c.want)
		}
	}
}

func TestSummary(t *testing.T) {
	spec := caribbean.Spec()
	summary, judge := Summary{Seat: -1}, must(NewJudge(spec, models.New(spec, spec.FeatureSets[0], 32, 24, 1)))
	var lost *replay.Replay
	for i, c := range []struct {
		names  []string
		scores []int
	}{
		{[]string{"mine", "x"}, []int{1, 0}}, {[]string{"x", "mine"}, []int{0, 0}},
		{[]string{"y\x1b", "mine"}, []int{1, 0}},
	} {
		lost = randomGame(t, "caribbean", 5) // with no options, so its group is found from its map
		lost.Names, lost.Scores = c.names, c.scores
		summary.Add(fmt.Sprint("game-", i), lost, judge)
	}
	group := spec.Groups(3)[len(lost.Turns[0].Answers[0])-1].Name
	got := strings.Join(strings.Fields(summary.String()), " ")
	for _, want := range []string{
		"caribbean, 3 games Results of mine", "x " + group + " 2 1 1 0 0.750", "all all 3 1 1 1 0.500",
		fmt.Sprintf("game-2 1 y\ufffd %s %d turn %d,", group, len(lost.Turns),
			Falls(must(judge.Opinions(lost, 1)))[0].Turn),
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "Results of x") {
			t.Errorf("the summary lacks %q, or speaks for x:\n%s", want, summary.String())
		}
	}
}
