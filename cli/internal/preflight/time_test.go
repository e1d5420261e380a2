package preflight

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
)

// sleeper moves a pretended clock on by a millisecond for each of its iters, and by more on some turns.
type sleeper struct {
	iters, turn int
	extra       func(turn int) int
	now         *time.Duration
}

func (s *sleeper) Decide(env.Seat) {
	*s.now += time.Duration(s.iters+s.extra(s.turn)) * time.Millisecond
	s.turn++
}

func TestFixedWorkIsRefusedOnlyIfItIsAlwaysLate(t *testing.T) {
	onTurn := func(turn, ms int) func(int) int {
		return func(now int) int { return map[int]int{turn: ms}[now] }
	}
	calls := 0
	stalls := func(int) int {
		calls++
		return map[int]int{0: 5000}[calls%7]
	}
	for name, c := range map[string]struct {
		iters   int
		extra   func(int) int
		refused bool
	}{
		"within the limit":      {49, onTurn(0, 0), false},
		"over it":               {51, onTurn(0, 0), true},
		"far over it":           {1e9, onTurn(0, 0), true},
		"a long first turn":     {10, onTurn(0, 900), false},
		"too long a first turn": {10, onTurn(0, 995), true},
		"one slow turn":         {10, onTurn(6, 45), true},
		"a machine that stalls": {10, stalls, false},
	} {
		var now time.Duration
		entry := catalog.Caribbean()
		entry.Agents = append(entry.Agents, catalog.Scripted("sleeper", "", func(b agents.Budget) agents.Agent {
			return &sleeper{iters: b.Iters, extra: c.extra, now: &now}
		}, agents.Budget{Ms: 10}))
		table, err := games.NewTable(catalog.Catalog{entry})
		if err != nil {
			t.Fatal(err)
		}
		recipe, err := table[0].Recipe(fmt.Sprint("sleeper,iters=", c.iters), games.Options{})
		if err != nil {
			t.Fatal(err)
		}
		err = CheckTime(t.Context(), table[0], env.DefaultLeague, recipe, func() time.Duration { return now })
		if (err != nil) != c.refused || c.refused && !strings.Contains(err.Error(), "would forfeit") {
			t.Errorf("%s: got %v", name, err)
		}
		if c.refused && now > 15*time.Second {
			t.Errorf("%s: the refusal took %v", name, now)
		}
	}
}
