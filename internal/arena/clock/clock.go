// Package clock times bots. Its time stands still while this process does, as
// after Ctrl-Z, under a closed lid or in a paused container, so that no bot pays for that.
package clock

import (
	"context"
	"sync"
	"time"
)

// A running clock is read every beat. A gap between readings that is as long as a pause is left out.
const (
	beat  = 20 * time.Millisecond
	pause = 100 * time.Millisecond
)

// Clock counts the time for which this process has been awake. It is safe for concurrent use.
type Clock struct {
	system func() time.Duration

	mu          sync.Mutex
	last, awake time.Duration
	heart       *time.Timer // nil once stopped
}

// Start returns a clock at 0. Stop it after use.
func Start() *Clock { return start(systemTime) }

func start(system func() time.Duration) *Clock {
	c := &Clock{system: system, last: system()}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heart = time.AfterFunc(beat, c.beat)
	return c
}

func (c *Clock) beat() {
	c.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.heart != nil {
		c.heart.Reset(beat)
	}
}

// Now is the time awake since the start.
func (c *Clock) Now() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.system()
	if gap := now - c.last; gap < pause {
		c.awake += gap
	}
	c.last = now
	return c.awake
}

// WithLimit returns a context that ends once this clock has counted the limit.
// A timer only prompts a look at the clock, because it runs on through a pause.
func (c *Clock) WithLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	began := c.Now()
	var look func()
	look = func() {
		if left := limit - (c.Now() - began); left <= 0 {
			cancel()
		} else if ctx.Err() == nil {
			time.AfterFunc(left, look)
		}
	}
	timer := time.AfterFunc(limit, look)
	return ctx, func() { timer.Stop(); cancel() }
}

// Stop releases the clock.
func (c *Clock) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.heart != nil {
		c.heart.Stop()
		c.heart = nil
	}
}

// counted converts a counter's ticks. Whole seconds are taken apart, or the product would overflow within minutes.
func counted(ticks, perSecond int64) time.Duration {
	return time.Duration(ticks/perSecond)*time.Second + time.Duration(ticks%perSecond*int64(time.Second)/perSecond)
}
