package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/nats-io/nats.go/jetstream"
)

// maxPartial is how many unfinished answers a task keeps. Each beyond the first takes a worker that died or stalled.
const maxPartial = 4

// openTask is a task that Do is waiting on. An answer to any other is dropped, which is why none counts twice.
type openTask struct {
	answers chan answer
	partial map[uint64][]byte // by part.Answer
}

type answer struct {
	worker uint64
	data   []byte
}

func (h *Host) openTask() (uint64, *openTask) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.count++
	h.open[h.count] = &openTask{answers: make(chan answer, 1), partial: map[uint64][]byte{}}
	return h.count, h.open[h.count]
}

func (h *Host) closeTask(number uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.open, number)
}

func (h *Host) receive(msg jetstream.Msg) {
	_ = msg.Ack() // if this is lost, the repeat is dropped
	p, err := decodePart(msg.Data())
	if err != nil {
		h.conn.warn("ignoring a message", err)
		return
	}
	if h.members.isRefused(p.Worker) {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if open := h.open[p.Task]; open != nil {
		open.add(p)
	}
}

// add takes an answer's parts in order. After a gap the answer is lost, and the task is sent again.
func (t *openTask) add(p part) {
	data := t.partial[p.Answer]
	if p.Offset != len(data) {
		return
	}
	data = append(data, p.Data...)
	if len(data) < p.Size {
		if p.Offset == 0 && len(t.partial) >= maxPartial {
			clear(t.partial)
		}
		t.partial[p.Answer] = data
		return
	}
	delete(t.partial, p.Answer)
	select {
	case t.answers <- answer{p.Worker, data}:
	default:
	}
}

// sendAnswer tries until ctx ends, so that a long game outlasts a restart of the server.
func (c *Conn) sendAnswer(ctx context.Context, id jobID, worker, task uint64, data []byte) error {
	if len(data) > maxAnswer {
		return fmt.Errorf("an answer is over %d bytes", maxAnswer)
	}
	failures := retries{conn: c, subject: "cannot send an answer yet"}
	for p := (part{Task: task, Worker: worker, Answer: rand.Uint64(), Size: len(data)}); ; {
		p.Data = data[p.Offset:min(p.Offset+c.partSize(), len(data))]
		message, err := partFormat.Marshal(p)
		if err != nil {
			return err
		}
		attempt, cancel := c.attempt(ctx, len(message))
		_, err = c.js.Publish(attempt, id.subject("answers"), message)
		cancel()
		failures.note(err)
		if err != nil {
			if !c.rest(ctx) {
				return ctx.Err()
			}
			continue
		}
		p.Offset += len(p.Data)
		if p.Offset == len(data) {
			return nil
		}
	}
}
