package agents

import "time"

// FullTime is the default thinking time in milliseconds. The arena allows 50,
// and its machines can stall for 11.
const FullTime = 36

// Budget limits the thinking in one turn.
type Budget struct {
	Ms    float64 `key:"ms" help:"milliseconds a turn"`
	Iters int     `key:"iters" help:"a fixed, reproducible amount of work a turn; overrides ms"`
}

// Clock counts a turn's work against a Budget.
type Clock struct {
	budget Budget
	start  time.Time
	done   int
}

// Start begins a turn.
func (b Budget) Start() Clock { return Clock{budget: b, start: time.Now()} }

// Tick counts one iteration and reports whether the budget allows it. The first is always allowed.
func (c *Clock) Tick() bool {
	more := c.done == 0 || c.Spent() < 1
	c.done++
	return more
}

// Spent is the share of the budget that is used up.
func (c *Clock) Spent() float64 {
	if c.budget.Iters > 0 {
		return float64(c.done) / float64(c.budget.Iters)
	}
	return float64(time.Since(c.start)) / (c.budget.Ms * float64(time.Millisecond))
}
