package train

import (
	"slices"
	"sync"
)

// cores is a semaphore that the learner and the actors share, so that a core turns to playing as
// soon as it has finished learning. Actors wait their turn, and the learner goes before them.
type cores struct {
	mu      sync.Mutex
	free    int
	waiting []*sync.WaitGroup // one entry for each core that is wanted
}

// claim asks for n cores, ahead of all that wait if first is set. They are the caller's once Wait returns.
func (c *cores) claim(n int, first bool) *sync.WaitGroup {
	granted := new(sync.WaitGroup)
	granted.Add(n)
	c.mu.Lock()
	defer c.mu.Unlock()
	at := len(c.waiting)
	if first {
		at = 0
	}
	c.waiting = slices.Insert(c.waiting, at, slices.Repeat([]*sync.WaitGroup{granted}, n)...)
	c.grant()
	return granted
}

func (c *cores) take(n int) { c.claim(n, false).Wait() }

func (c *cores) give(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.free += n
	c.grant()
}

func (c *cores) grant() {
	for ; c.free > 0 && len(c.waiting) > 0; c.free-- {
		c.waiting[0].Done()
		c.waiting = c.waiting[1:]
	}
}
