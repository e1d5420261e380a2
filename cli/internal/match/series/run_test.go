package series

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunKeepsOrderAndBoundsItsLead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers = 3
		var started, running atomic.Int64
		play := func(_ context.Context, n int) (int, error) {
			started.Add(1)
			defer running.Add(-1)
			if running.Add(1) > workers {
				t.Error("too many games at once")
			}
			time.Sleep(time.Duration(n*7919%13) + time.Hour*time.Duration(max(0, 1-n%100)))
			return n, nil
		}
		next := 0
		err := Run(t.Context(), 1000, workers, play, func(n int) bool {
			if lead := int(started.Load()) - n; n != next || lead > workers*lookahead {
				t.Errorf("result %d came in place %d, with a lead of %d", n, next, lead)
			}
			next++
			return next < 500
		})
		if err != nil || next != 500 || running.Load() != 0 {
			t.Errorf("took %d results, with %d still running and the error %v", next, running.Load(), err)
		}
	})
}

func TestRunStopsAtAnErrorAndCancelsTheRest(t *testing.T) {
	broken, taken := errors.New("broken"), 0
	err := Run(t.Context(), 100, 4, func(ctx context.Context, n int) (int, error) {
		if n > 5 {
			<-ctx.Done()
		}
		if n == 5 {
			return 0, broken
		}
		return n, nil
	}, func(int) bool { taken++; return true })
	if !errors.Is(err, broken) || taken != 5 {
		t.Errorf("took %d results, with the error %v", taken, err)
	}
}
