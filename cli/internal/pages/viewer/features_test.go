package viewer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestFeaturesAreListedByNameWithTheirValues(t *testing.T) {
	r := toyGame("darts")
	s := must(r.Positions())[2].State().(*toys.DartsState)
	want := fmt.Sprintf("Turn 3 of 5, in the feature set darts/1 player 2, random, unit 0: %s "+
		"wind wind-0=%.3g thrown thrown=0.4 candidates:", r.Turns[2].Answers[2][0], float64(s.Wind)/toys.Reach)
	for _, aim := range s.Aims[:s.Count] {
		want += fmt.Sprintf(" %d aim-0=%.3g landing-0=%.3g", aim, float64(aim)/toys.Reach, float64(aim+s.Wind)/toys.Reach)
	}
	if got := strings.Join(strings.Fields(must(Features(r, nil, 3, 2))), " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	r = toyGame("swarm")
	for turn, want := range map[int]int{1: 2 * toys.SwarmBees, 2: 0} {
		text := must(Features(r, nil, turn, Everyone))
		if got := strings.Count(text, " colour-"); got != want || strings.Contains(text, "no decision") != (want == 0) {
			t.Errorf("turn %d lists %d colours, want %d:\n%s", turn, got, want, text)
		}
	}
}

func TestFeaturesPastADepartureAreRefused(t *testing.T) {
	r := seaGame()
	r.Turns[3].Answers[1][0] = "PORT"
	if _, err := Features(r, nil, 8, 0); err == nil || !strings.Contains(err.Error(), "turn 8: turn 4 differs") {
		t.Errorf("got %v", err)
	}
}

func TestFeaturesKeepToTheirBudget(t *testing.T) {
	r := toyGame("darts")
	judge := must(analysis.NewJudge(r.Row.Spec, nil))
	pack := func(budget int) ([]byte, bool) {
		all := sights{}
		for i, o := range must(judge.Opinions(r, 0, nil)) {
			all.add(i, 0, judge.Set, o.Played.Decisions[0])
		}
		return all.pack(budget)
	}
	full, whole := pack(featureBudget)
	part, partWhole := pack(len(full) - 1)
	none, noneWhole := pack(len(part) - 1)
	if !whole || partWhole || noneWhole || len(part) == 0 || len(part) >= len(full) || none != nil {
		t.Errorf("the sizes are %d (%v), %d (%v) and %d (%v)", len(full), whole, len(part), partWhole, len(none), noneWhole)
	}
}

func TestAFeatureSetsOwnNamesReplaceKeysAndFacts(t *testing.T) {
	game := gamestest.Game("trollfarm")
	policy := must(game.Recipe("policy,model=builtin", games.Options{}))
	r := must(replay.Record(game, env.Setup{Seed: 1, League: 3}, []string{"a", "b"}, []agents.Agent{policy.New(), policy.New()}))
	text := must(Features(r, policy.Model, 1, 0))
	for _, want := range []string{"next troll: a new design", "capacity: ", "decision 0: "} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}
