package games

import (
	"math"
	"reflect"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/internal/setting"
)

const (
	itersKey = "iters"
	firstKey = "first"
)

// firstTurnShare is the part of the first turn that may go to thinking. The rest is for starting up.
const firstTurnShare = 0.7

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// SafeMs is the most thinking time that leaves room for the arena's stalls: 36 ms of 50, and 78 of 100.
func (g *Game) SafeMs() float64 {
	limit := milliseconds(g.Spec.TurnLimit)
	return max(math.Round(0.84*limit-6), limit/2)
}

// fieldOf finds a setting that the struct Owner declares, since a user's agent may mean something else by its key.
func fieldOf[Owner any](config any, key string) (setting.Field, bool) {
	for _, f := range fields(config) {
		if f.Struct == reflect.TypeFor[Owner]() && f.Key == key {
			return f, true
		}
	}
	return setting.Field{}, false
}

// pointerToCopy lets a Config's fields be set.
func pointerToCopy(config any) reflect.Value {
	pointer := reflect.New(reflect.TypeOf(config))
	pointer.Elem().Set(reflect.ValueOf(config))
	return pointer
}

// withinLimits returns the agent with default times that follow from the game's limits.
func (g *Game) withinLimits(agent catalog.Agent) catalog.Agent {
	config := pointerToCopy(agent.Defaults)
	ms, ok := fieldOf[agents.Budget](config.Interface(), msKey)
	if !ok {
		return agent
	}
	inherited := ms.Number() == agents.FullTime && ms.Number() > g.SafeMs()
	if agent.FillsTurn || inherited || ms.Number() >= milliseconds(g.Spec.TurnLimit) {
		ms.Value.SetFloat(min(g.SafeMs(), ms.Max))
	}
	if first, ok := fieldOf[tree.Config](config.Interface(), firstKey); ok {
		most := math.Floor(firstTurnShare * milliseconds(g.Spec.FirstTurnLimit) / ms.Number())
		first.Value.SetFloat(min(first.Number(), max(most, 1)))
	}
	agent.Defaults = config.Elem().Interface()
	return agent
}

// WatchesClock reports whether an agent's Config has an agents.Budget without iterations.
func WatchesClock(config any) bool {
	iters, ok := fieldOf[agents.Budget](config, itersKey)
	return ok && iters.Value.IsZero()
}

// Iters is the recipe's fixed amount of work a turn, or 0 if it has none.
func (r *Recipe) Iters() int {
	if iters, ok := fieldOf[agents.Budget](r.Config, itersKey); ok {
		return int(iters.Value.Int())
	}
	return 0
}

// WithIters returns the recipe with another amount of work, if its agent has an agents.Budget.
func (r *Recipe) WithIters(n int) *Recipe {
	config := pointerToCopy(r.Config)
	if iters, ok := fieldOf[agents.Budget](config.Interface(), itersKey); ok {
		iters.Value.SetInt(int64(n))
	}
	return r.WithConfig(config.Elem().Interface())
}

// CheckMs returns a *UsageError if the recipe watches the clock, and thinks for longer than the game allows.
func (g *Game) CheckMs(r *Recipe) error {
	if !WatchesClock(r.Config) {
		return nil
	}
	field, _ := fieldOf[agents.Budget](r.Config, msKey)
	ms := field.Number()
	if ms >= milliseconds(g.Spec.TurnLimit) {
		return Usagef("ms=%g would forfeit, because the limit in %s is %g ms a turn: ms=%g leaves room for the arena's stalls",
			ms, g.Spec.Name, milliseconds(g.Spec.TurnLimit), g.SafeMs())
	}
	firstTurn := ms
	if first, ok := fieldOf[tree.Config](r.Config, firstKey); ok {
		firstTurn *= first.Number()
	}
	if firstTurn >= milliseconds(g.Spec.FirstTurnLimit) {
		return Usagef("a first turn of %g ms would forfeit, because its limit in %s is %g ms: lower first or ms",
			firstTurn, g.Spec.Name, milliseconds(g.Spec.FirstTurnLimit))
	}
	return nil
}
