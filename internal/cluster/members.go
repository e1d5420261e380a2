package cluster

import (
	"fmt"
	"maps"
	"sync"
	"time"
)

const maxMembers = 1 << 14

// memberList is a host's picture of its workers. It sets how much is ordered at once, and keeps the user informed.
type memberList struct {
	conn    *Conn
	release string
	room    semaphore // two places a core: one task is done while the other travels

	mu             sync.Mutex
	known          map[uint64]*member
	refused        map[uint64]string
	total          int
	withoutWorkers time.Duration
}

type member struct {
	presence
	silence time.Duration
}

func (l *memberList) hear(data []byte) {
	var p presence
	if err := presenceFormat.Unmarshal(data, &p); err != nil {
		l.conn.warn("ignoring a worker", err)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	known := l.known[p.Worker]
	switch {
	case p.Cores <= 0 || p.Cores > MaxCores:
		l.drop(p.Worker, "left")
		return
	case known == nil && len(l.known) >= maxMembers:
		return
	case p.Refusal != "" && (known == nil || known.Refusal == "" && l.refused[p.Worker] == ""):
		l.conn.logf("worker %s is refused: %s", p.Name, p.Refusal)
	case p.Refusal == "" && known == nil:
		l.conn.logf("worker %s joined with %s", p.Name, countCores(p.Cores))
		if p.Release != l.release {
			l.conn.logf("worker %s runs Broadside %s, not %s, so its agents may play differently",
				p.Name, p.Release, l.release)
		}
	}
	l.known[p.Worker] = &member{presence: p}
	if known == nil || known.presence != p {
		l.recount()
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
func (l *memberList) review() {
	if !l.conn.nc.IsConnected() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, m := range l.known {
		m.silence += l.conn.pulse
		if m.silence > l.conn.patience() {
			l.drop(id, "fell silent; its tasks go to the others")
		}
	}
	if l.total > 0 {
		l.withoutWorkers = 0
		return
	}
	l.withoutWorkers += l.conn.pulse
	if l.withoutWorkers > 4*l.conn.pulse {
		l.conn.warn("waiting for workers", fmt.Errorf("start one with: broadside worker -nats %s", l.conn.Server()))
	}
}

func (l *memberList) drop(id uint64, how string) {
	if m := l.known[id]; m != nil && m.Refusal == "" {
		l.conn.logf("worker %s %s", m.Name, how)
	}
	delete(l.known, id)
	delete(l.refused, id)
	l.recount()
}

// refuse sends away a worker whose answer was of no use.
func (l *memberList) refuse(id uint64, why error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refused[id] != "" || len(l.refused) >= maxRefused {
		return
	}
	l.refused[id] = fmt.Sprintf("its answer was rejected: %.200v", why)
	if m := l.known[id]; m != nil { // or else it is named when it is first heard
		l.conn.logf("worker %s is refused: %s", m.Name, l.refused[id])
	}
	l.recount()
}

func (l *memberList) recount() {
	l.total = 0
	for id, m := range l.known {
		if m.Refusal == "" && l.refused[id] == "" {
			l.total += m.Cores
		}
	}
	l.room.resize(2 * l.total)
}

func (l *memberList) cores() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total
}

func (l *memberList) isRefused(id uint64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.refused[id] != ""
}

func (l *memberList) refusals() map[uint64]string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.refused)
}
