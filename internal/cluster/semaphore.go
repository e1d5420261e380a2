package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// semaphore can change size, and admits the lowest rank first.
type semaphore struct {
	mu         sync.Mutex
	size, used int
	waiting    []*waiter
}

type waiter struct {
	rank     func() int
	admitted chan struct{}
}

// enter waits for a place. Unless it fails, call leave afterwards.
func (s *semaphore) enter(ctx context.Context, rank func() int) error {
	w := &waiter{rank, make(chan struct{})}
	s.change(func() { s.waiting = append(s.waiting, w) })
	select {
	case <-w.admitted:
		return nil
	case <-ctx.Done():
		s.change(func() {
			if !s.remove(w) {
				s.used--
			}
		})
		return ctx.Err()
	}
}

func (s *semaphore) leave()          { s.change(func() { s.used-- }) }
func (s *semaphore) resize(size int) { s.change(func() { s.size = size }) }

func (s *semaphore) free() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.size - s.used
}

func (s *semaphore) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for edit(); s.used < s.size && len(s.waiting) > 0; s.used++ {
		w := slices.MinFunc(s.waiting, func(a, b *waiter) int { return cmp.Compare(a.rank(), b.rank()) })
		s.remove(w)
		close(w.admitted)
	}
}

func (s *semaphore) remove(w *waiter) bool {
	at := slices.Index(s.waiting, w)
	if at >= 0 {
		s.waiting = slices.Delete(s.waiting, at, at+1)
	}
	return at >= 0
}
