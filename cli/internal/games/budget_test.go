package games

import (
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/catalog"
)

func TestDefaultTimesFollowFromTheGamesLimits(t *testing.T) {
	for _, c := range []struct {
		firstTurn, turn time.Duration // in milliseconds
		own             float64       // the game's own default, if it has one
		ms, first       float64
	}{
		{1000, 100, 0, 78, 8}, {1000, 50, 0, 36, 8}, {1000, 200, 0, 162, 4}, {50, 50, 0, 36, 1}, {1000, 4, 0, 2, 8},
		{1000, 50, 20, 20, 8}, {1000, 50, 60, 36, 8}, {1000, 40, 36, 28, 8},
	} {
		trees, rollouts := tree.Defaults(), rollout.Defaults()
		if c.own > 0 {
			trees.Ms, rollouts.Ms = c.own, c.own
		}
		entry := catalog.UTTT()
		entry.Spec.FirstTurnLimit, entry.Spec.TurnLimit = c.firstTurn*time.Millisecond, c.turn*time.Millisecond
		entry.Agents = []catalog.Agent{catalog.Tree(trees), catalog.Search(rollouts)}
		table, err := NewTable(catalog.Catalog{entry})
		if err != nil {
			t.Fatal(err)
		}
		trees, rollouts = table[0].Agents[0].Defaults.(tree.Config), table[0].Agents[1].Defaults.(rollout.Config)
		if trees.Ms != c.ms || rollouts.Ms != c.ms || trees.First != c.first {
			t.Errorf("%+v: tree has ms=%v and first=%v, and search ms=%v", c, trees.Ms, trees.First, rollouts.Ms)
		}
	}
}

// Stored leagues know an agent by its settings.
func TestTheBuiltinAgentsKeepTheirTimes(t *testing.T) {
	for _, game := range builtin {
		for _, agent := range game.Agents {
			want := 36.0
			if agent.Name == "tree" {
				want = 78
			} else if game.Spec.Name == "trollfarm" {
				want = 24
			}
			if ms, ok := fieldOf[agents.Budget](agent.Defaults, msKey); ok && ms.Number() != want {
				t.Errorf("%s in %s has ms=%v, want %v", agent.Name, game.Spec.Name, ms, want)
			}
		}
	}
}
