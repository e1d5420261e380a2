package cluster

import (
	"fmt"
	"maps"
	"sync"
	"time"
)

const maxMembers = 1 << 14

// crew is a host's picture of its workers. It sets how much is ordered at once, and keeps the user informed.
type crew struct {
	conn    *Conn
	release string
	room    gate // two places a core: one task is done while the other travels

	mu       sync.Mutex
	members  map[uint64]*member
	refused  map[uint64]string
	total    int
	unmanned time.Duration
}

type member struct {
	presence
	silence time.Duration
}

func (c *crew) hear(data []byte) {
	var p presence
	if err := presenceFormat.Unmarshal(data, &p); err != nil {
		c.conn.warn("ignoring a worker", err)
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.members[p.Worker]
	switch {
	case p.Cores <= 0 || p.Cores > MaxCores:
		c.drop(p.Worker, "left")
		return
	case known == nil && len(c.members) >= maxMembers:
		return
	case p.Refusal != "" && (known == nil || known.Refusal == "" && c.refused[p.Worker] == ""):
		c.conn.logf("worker %s is refused: %s", p.Name, p.Refusal)
	case p.Refusal == "" && known == nil:
		c.conn.logf("worker %s joined with %s", p.Name, countCores(p.Cores))
		if p.Release != c.release {
			c.conn.logf("worker %s runs Broadside %s, not %s, so its agents may play differently", p.Name, p.Release, c.release)
		}
	}
	c.members[p.Worker] = &member{presence: p}
	if known == nil || known.presence != p {
		c.recount()
	}
}

func countCores(n int) string {
	if n == 1 {
		return "1 core"
	}
	return fmt.Sprintf("%d cores", n)
}

// review runs once a pulse. It forgets the workers that have fallen silent, and
// says so if none is left. Time without a server does not count against them.
func (c *crew) review() {
	if !c.conn.nc.IsConnected() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, m := range c.members {
		if m.silence += c.conn.pulse; m.silence > c.conn.patience() {
			c.drop(id, "fell silent; its tasks go to the others")
		}
	}
	if c.total > 0 {
		c.unmanned = 0
	} else if c.unmanned += c.conn.pulse; c.unmanned > 4*c.conn.pulse {
		c.conn.warn("waiting for workers", fmt.Errorf("start one with: broadside worker -nats %s", c.conn.Server()))
	}
}

func (c *crew) drop(id uint64, how string) {
	if m := c.members[id]; m != nil && m.Refusal == "" {
		c.conn.logf("worker %s %s", m.Name, how)
	}
	delete(c.members, id)
	delete(c.refused, id)
	c.recount()
}

// refuse sends away a worker whose answer was of no use.
func (c *crew) refuse(id uint64, why error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.refused[id] != "" || len(c.refused) >= maxRefused {
		return
	}
	c.refused[id] = fmt.Sprintf("its answer was rejected: %.200v", why)
	if m := c.members[id]; m != nil { // or else it is named when it is first heard
		c.conn.logf("worker %s is refused: %s", m.Name, c.refused[id])
	}
	c.recount()
}

func (c *crew) recount() {
	c.total = 0
	for id, m := range c.members {
		if m.Refusal == "" && c.refused[id] == "" {
			c.total += m.Cores
		}
	}
	c.room.resize(2 * c.total)
}

func (c *crew) cores() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total
}

func (c *crew) isRefused(id uint64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.refused[id] != ""
}

func (c *crew) refusals() map[uint64]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.refused)
}
