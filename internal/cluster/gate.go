package cluster

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// gate is a semaphore that can change size, and admits the lowest rank first.
type gate struct {
	mu         sync.Mutex
	size, used int
	waiting    []*waiter
}

type waiter struct {
	rank     func() int
	admitted chan struct{}
}

// enter waits for a place. Unless it fails, call leave afterwards.
func (g *gate) enter(ctx context.Context, rank func() int) error {
	w := &waiter{rank, make(chan struct{})}
	g.change(func() { g.waiting = append(g.waiting, w) })
	select {
	case <-w.admitted:
		return nil
	case <-ctx.Done():
		g.change(func() {
			if !g.remove(w) {
				g.used--
			}
		})
		return ctx.Err()
	}
}

func (g *gate) leave()          { g.change(func() { g.used-- }) }
func (g *gate) resize(size int) { g.change(func() { g.size = size }) }

func (g *gate) free() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.size - g.used
}

func (g *gate) change(edit func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for edit(); g.used < g.size && len(g.waiting) > 0; g.used++ {
		w := slices.MinFunc(g.waiting, func(a, b *waiter) int { return cmp.Compare(a.rank(), b.rank()) })
		g.remove(w)
		close(w.admitted)
	}
}

func (g *gate) remove(w *waiter) bool {
	at := slices.Index(g.waiting, w)
	if at >= 0 {
		g.waiting = slices.Delete(g.waiting, at, at+1)
	}
	return at >= 0
}
