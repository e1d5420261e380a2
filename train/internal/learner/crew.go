package learner

import "time"

// crew is the threads of one pass. An update takes under a millisecond, and waking a
// thread can take a third of that, so they stay awake between updates.
type crew struct {
	jobs []chan func(thread int) // for each thread but the caller's own
	done chan struct{}
}

// newCrew starts the threads. The caller must dismiss them.
func newCrew(threads int) *crew {
	c := &crew{done: make(chan struct{}, threads)}
	for thread := 1; thread < threads; thread++ {
		jobs := make(chan func(int), 1)
		c.jobs = append(c.jobs, jobs)
		go func() {
			for work := await(jobs); work != nil; work = await(jobs) {
				work(thread)
				c.done <- struct{}{}
			}
		}()
	}
	return c
}

// each runs work on every thread, and returns when all have finished.
func (c *crew) each(work func(thread int)) {
	for _, jobs := range c.jobs {
		jobs <- work
	}
	work(0)
	for range c.jobs {
		await(c.done)
	}
}

func (c *crew) dismiss() {
	for _, jobs := range c.jobs {
		jobs <- nil
	}
}

// await receives from a buffered channel. It watches for a short while before it
// sleeps, which bounds the waste when there are more threads than cores.
func await[T any](from chan T) T {
	const patience = 300 * time.Microsecond
	for start := time.Now(); len(from) == 0; {
		if time.Since(start) > patience {
			break
		}
	}
	return <-from
}
