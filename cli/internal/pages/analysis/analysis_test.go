package analysis

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// everyShape has the built-in games and the toys.
var everyShape = slices.Concat(gamestest.Table, gamestest.Toys)

func untrained(spec env.Spec, set env.FeatureSet) *models.Model {
	return models.New(spec, set, 32, 24, 1)
}

// selfPlay records an agent in every seat.
func selfPlay(row *games.Game, agent string, model *models.Model, seed int64) *replay.Replay {
	var names []string
	var players []agents.Agent
	for player := range row.Spec.Players {
		names, players = append(names, agent), append(players, must(row.WithModel(agent, model)).Reseeded(uint64(player)).New())
	}
	return must(replay.Record(row, env.Setup{Seed: seed, League: 3}, names, players))
}

func randomGame(game string, seed int64) *replay.Replay {
	return selfPlay(must(everyShape.Lookup(game)), "random", nil, seed)
}

// In the policy's own game, each decision's order is the model's favourite, and together they make the answer.
func TestOpinionsAreThoseOfThePolicy(t *testing.T) {
	for _, row := range everyShape {
		for _, set := range row.Spec.FeatureSets {
			model := untrained(row.Spec, set)
			r, player := selfPlay(row, "policy", model, 1), row.Spec.Players-1
			for i, o := range must(must(NewJudge(row.Spec, model)).Opinions(r, player, nil)) {
				if (o != nil) != r.Turns[i].Moves(player) {
					t.Fatalf("%s, turn %d: the opinion is %v", set.Name, i+1, o)
				}
				if o == nil {
					continue
				}
				if err := checkOpinion(o, r.Turns[i].Answers[player]); err != nil {
					t.Fatalf("%s, turn %d: %v", set.Name, i+1, err)
				}
			}
		}
	}
}

func checkOpinion(o *Opinion, answer []string) error {
	left := without(split(strings.Join(answer, "\n")), o.Played.Rest)
	for _, d := range o.Played.Decisions {
		sum, favoured := 0.0, false
		for i, chance := range d.Chances {
			sum += chance
			favoured = favoured || d.Choices[i].gives(d.Order) && chance > slices.Max(d.Chances)-1e-5
		}
		if math.Abs(sum-1) > 1e-4 || !favoured {
			return fmt.Errorf("%v should add up to 1 and favour %q", d.Options(), d.Order)
		}
		left = without(left, []string{d.Order})
	}
	if len(left) > 0 && left[0] != "WAIT" || (o.Value == nil) != (len(o.Played.Decisions) == 0) {
		return fmt.Errorf("%q is shown nowhere, or the value is %v", left, o.Value)
	}
	return nil
}

func TestAShotThatCannotBeFiredIsNotCountedAsWaiting(t *testing.T) {
	spec, idle := caribbean.Spec(), 0
	judge := must(NewJudge(spec, untrained(spec, spec.FeatureSets[0])))
	for seed := range int64(4) {
		for _, opinion := range must(judge.Opinions(randomGame("caribbean", seed), 0, nil)) {
			for _, o := range opinion.Played.Decisions[0].Options() {
				if o.Order == "WAIT" && (len(o.Actions) > 1 || (o.Name == "") != (o.Actions[0] == int(caribbean.Wait))) {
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
	for game, text := range map[string]string{
		"caribbean": "search,iters=9", "uttt": "tree,iters=99", "market": "search,iters=30",
		"swarm": "search,iters=9", "darts": "search,iters=9", "knockout": "search,iters=9",
	} {
		r := randomGame(game, 1)
		model := untrained(r.Row.Spec, r.Row.Spec.FeatureSets[0])
		adviser, advice := NewAdviser(must(r.Row.WithModel(text, model))), make([]*Advice, len(r.Turns))
		if err := r.Follow(1, func(turn int, seat env.Seat) error {
			given := adviser.Advise(seat, r.Turns[turn-1].Answers[1])
			advice[turn-1] = given
			if !slices.Equal(replay.AnswerOf(seat), given.Answer) || game == "uttt" && given.Line[0] != (Move{true, given.Answer[0]}) {
				return fmt.Errorf("turn %d: the seat or the line departs from %+v", turn, given)
			}
			return nil
		}); err != nil {
			t.Fatalf("%s: %v", game, err)
		}
		judge := must(NewJudge(r.Row.Spec, model))
		for i, o := range must(judge.Opinions(r, 1, advice)) {
			if o == nil {
				continue
			}
			for _, d := range o.Played.Decisions {
				if slices.ContainsFunc(d.Weighed, func(c Candidate) bool { return !slices.Contains(d.Choices, c.Choice) }) {
					t.Fatalf("%s, turn %d: a decision among %v has the candidates %v", game, i+1, d.Choices, d.Weighed)
				}
			}
			for _, d := range o.Asked.Decisions {
				if all := d.Weighed; len(all) == 0 || !all[0].gives(d.Order) || !all[0].Chosen {
					t.Fatalf("%s, turn %d: the order is %q, and the candidates are %v", game, i+1, d.Order, all)
				}
			}
		}
	}
}

func TestAnAskedAgentKeepsTheErrandsThatWerePlayed(t *testing.T) {
	r := randomGame("swarm", 1)
	adviser := NewAdviser(must(r.Row.WithModel("random,seed=9", nil)))
	if err := r.Follow(0, func(turn int, seat env.Seat) error {
		played := r.Turns[turn-1].Answers[0]
		if same := slices.Equal(adviser.Advise(seat, played).Answer, played); same != (turn%toys.ErrandTurns != 1) {
			return fmt.Errorf("on turn %d, the answers being the same is %v", turn, same)
		}
		return nil
	}); err != nil {
		t.Error(err)
	}
}

func TestFallsSkipTheTurnsWithoutADecision(t *testing.T) {
	got := Falls([]*Opinion{nil, {Value: new(0.5)}, nil, {Value: new(0.25)}, {Value: new(0.75)}, {}, {Value: new(-0.25)}})
	if want := []Fall{{5, 0.75, -0.25}, {2, 0.5, 0.25}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDisagreement(t *testing.T) {
	candidate := func(order string, tries int, merit float64) Candidate {
		return Candidate{Choice: Choice{Order: order}, Candidate: agents.Candidate{Tries: tries, Merit: merit}}
	}
	set := env.FeatureSet{Name: "one/1"}
	search := Advice{Set: &set, Candidates: []Candidate{
		candidate("a", 9, 1), candidate("b", 5, 0.75), candidate("c", 1, 0.5), candidate("d", 0, 9),
	}}
	otherSet := Advice{Set: &env.FeatureSet{Name: "other/1"}, Candidates: search.Candidates}
	chances := []float64{0.875, 0.125}
	for _, c := range []struct {
		played  string
		advice  *Advice
		chances []float64
		want    Disagreement
	}{
		{"a", &search, chances, Disagreement{}},
		{"b", &search, chances, Disagreement{1, 0.25}},
		{"d", &search, nil, Disagreement{1, 0.5}},
		{"b", &otherSet, chances, Disagreement{1, 0.75}},
		{"b", &Advice{}, nil, Disagreement{1, 0}},
	} {
		opinion := Opinion{
			Played: Trace{Decisions: []Decision{{
				Order: c.played, Choices: []Choice{{Order: "a"}, {Order: "b"}}, Chances: c.chances, Weighed: c.advice.weighed(set, 0),
			}}},
			Asked: Trace{Decisions: []Decision{{Order: "a"}}},
		}
		if got := Disagree(&opinion); got != c.want {
			t.Errorf("%s against a: got %v, want %v", c.played, got, c.want)
		}
	}
}

func TestSummary(t *testing.T) {
	spec := caribbean.Spec()
	summary, judge := Summary{Seat: -1}, must(NewJudge(spec, untrained(spec, spec.FeatureSets[0])))
	var lost *replay.Replay
	for i, c := range []struct {
		names  []string
		scores []int
	}{
		{[]string{"mine", "x"}, []int{1, 0}}, {[]string{"x", "mine"}, []int{0, 0}},
		{[]string{"y\x1b", "mine"}, []int{1, 0}},
	} {
		lost = randomGame("caribbean", 5) // with no options, so its group is found from its map
		lost.Names, lost.Scores = c.names, c.scores
		summary.Add(fmt.Sprint("game-", i), lost, judge)
	}
	group := spec.Groups(3)[len(lost.Turns[0].Answers[0])-1].Name
	got := strings.Join(strings.Fields(summary.String()), " ")
	for _, want := range []string{
		"caribbean, 3 games Results of mine", "x " + group + " 2 1 1 0 0.750", "all all 3 1 1 1 0.500",
		fmt.Sprintf("game-2 1 y\ufffd %s %d turn %d,", group, len(lost.Turns),
			Falls(must(judge.Opinions(lost, 1, nil)))[0].Turn),
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "Results of x") {
			t.Errorf("the summary lacks %q, or speaks for x:\n%s", want, summary.String())
		}
	}
}
