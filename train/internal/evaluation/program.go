package evaluation

import (
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

// BotLimits give an outside bot far longer than CodinGame would, because training keeps the cores busy.
func BotLimits(spec env.Spec) arena.Limits {
	turn := max(spec.TurnLimit, time.Second)
	return arena.Limits{FirstTurn: turn + spec.FirstTurnLimit, Turn: turn}
}

// Account is what a program cost in one evaluation.
type Account struct {
	Spent  time.Duration
	Faults []error
}
