package clock

import (
	"sync/atomic"
	"testing"
	"time"
)

// manual returns a clock whose system time moves only when told to.
func manual(t *testing.T) (c *Clock, advance func(time.Duration)) {
	var now atomic.Int64
	c = start(func() time.Duration { return time.Duration(now.Load()) })
	t.Cleanup(c.Stop)
	return c, func(d time.Duration) { now.Add(int64(d)); c.Now() }
}

func TestAPauseIsLeftOut(t *testing.T) {
	c, advance := manual(t)
	for _, gap := range []time.Duration{beat, 3 * time.Second, beat, time.Hour, time.Millisecond} {
		advance(gap)
	}
	if got, want := c.Now(), 2*beat+time.Millisecond; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Timers run on through a pause, and may fire early by a finer clock.
func TestALimitEndsByTheClockAndNotByItsTimer(t *testing.T) {
	c, advance := manual(t)
	ctx, cancel := c.WithLimit(t.Context(), 2*time.Millisecond)
	defer cancel()
	advance(time.Minute)
	advance(time.Millisecond)
	time.Sleep(30 * time.Millisecond)
	if ctx.Err() != nil {
		t.Fatalf("ended after %v", c.Now())
	}
	advance(time.Millisecond)
	<-ctx.Done()
}

func TestALongWaitIsNoPause(t *testing.T) {
	c := Start()
	defer c.Stop()
	ctx, cancel := c.WithLimit(t.Context(), 2*pause)
	defer cancel()
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
		t.Errorf("the clock has counted only %v", c.Now())
	}
}

func TestACountersTicksKeepTheirPrecisionForYears(t *testing.T) {
	const perSecond, year = 10_000_000, 365 * 24 * time.Hour
	if got, want := counted(int64(10*year/100)+3, perSecond), 10*year+300; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
