package cluster

import (
	"slices"
	"sync"
)

// Cache keeps the values last used, and makes each once however many ask at a time. It keeps no failure.
type Cache[V any] struct {
	Size int

	mu      sync.Mutex
	entries []*cached[V] // the most recent last
}

type cached[V any] struct {
	key   string
	value func() (V, error)
}

// Get returns the key's value, from load if need be.
func (c *Cache[V]) Get(key string, load func() (V, error)) (V, error) {
	entry := c.touch(key, load)
	value, err := entry.value()
	if err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.entries = slices.DeleteFunc(c.entries, func(e *cached[V]) bool { return e == entry })
	}
	return value, err
}

func (c *Cache[V]) touch(key string, load func() (V, error)) (entry *cached[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := slices.IndexFunc(c.entries, func(e *cached[V]) bool { return e.key == key }); at >= 0 {
		entry = c.entries[at]
		c.entries = slices.Delete(c.entries, at, at+1)
	} else {
		entry = &cached[V]{key, sync.OnceValues(load)}
	}
	c.entries = append(c.entries, entry)
	c.entries = slices.Delete(c.entries, 0, max(len(c.entries)-c.Size, 0))
	return entry
}
