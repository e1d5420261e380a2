package series

import (
	"context"
	"sync"
)

// lookahead is how many results, for each worker, may wait behind a slow one.
const lookahead = 16

// Run calls play for the numbers from 0 to count-1, on several goroutines, and
// hands the results to take in that order until it returns false. The order
// keeps quick games from deciding a test that stops early, and makes results the
// same for any number of workers. No call of play is running when Run returns.
func Run[R any](
	ctx context.Context, count, workers int, play func(context.Context, int) (R, error), take func(R) bool,
) error {
	type reply struct {
		result R
		err    error
	}
	type job struct {
		number int
		done   chan reply
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	workers = min(workers, count)
	replies := make([]chan reply, workers*lookahead)
	jobs := make(chan job, len(replies))
	defer close(jobs)
	for range workers {
		running.Go(func() {
			for j := range jobs {
				r := reply{err: ctx.Err()}
				if r.err == nil {
					r.result, r.err = play(ctx, j.number)
				}
				j.done <- r
			}
		})
	}
	for issued, next := 0, 0; next < count; next++ {
		for ; issued < min(count, next+len(replies)); issued++ {
			done := make(chan reply, 1)
			replies[issued%len(replies)] = done
			jobs <- job{issued, done}
		}
		if r := <-replies[next%len(replies)]; r.err != nil || !take(r.result) {
			return r.err
		}
	}
	return nil
}
