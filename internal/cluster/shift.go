package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const cachedAttachments = 16

// shift is a worker's part in one job.
type shift struct {
	worker      *worker
	id          jobID
	name        string
	handler     Handler
	attachments Cache[[]byte]
	stop        context.CancelFunc
	silence     time.Duration // since the last offer

	refusal    atomic.Pointer[string]
	busy, done atomic.Int64
}

func (w *worker) begin(ctx context.Context, o offer) *shift {
	s := &shift{worker: w, id: o.ID, name: o.Job.Name, attachments: Cache[[]byte]{Size: cachedAttachments}}
	ctx, s.stop = context.WithCancel(ctx)
	var err error
	if s.handler, err = w.Join(o.Job); err != nil {
		s.refuse(err)
		return s
	}
	w.conn.logf("joined the job %q (%s, %s)", s.name, o.Job.Kind, o.Job.Game)
	w.running.Go(func() {
		// With every core busy it takes one task more, to have it at hand.
		w.conn.consume(ctx, s.id.tasks(), func() int { return max(w.cores.free(), 1) }, func(msg jetstream.Msg) { s.start(ctx, msg) })
	})
	return s
}

func (s *shift) refuse(why error) {
	text := fmt.Sprintf("%.400v", why)
	if s.refusal.CompareAndSwap(nil, &text) {
		s.worker.conn.logf("cannot work on the job %q: %s", s.name, text)
		s.stop()
	}
}

// start waits for a core, which goes to the job that has fewest, and does the task on it.
func (s *shift) start(ctx context.Context, msg jetstream.Msg) {
	w := s.worker
	release := s.claim(msg)
	if w.cores.enter(ctx, func() int { return int(s.busy.Load()) }) != nil {
		release(msg.Nak)
		return
	}
	s.busy.Add(1)
	w.running.Go(func() {
		var t task
		answer, err := s.do(ctx, msg.Data(), &t)
		s.busy.Add(-1)
		w.cores.leave()
		if err == nil {
			err = w.conn.sendAnswer(ctx, s.id, w.id, t.Number, answer)
		}
		switch {
		case err == nil:
			s.done.Add(1)
			release(msg.Ack)
		case ctx.Err() != nil:
			release(msg.Nak)
		case errors.Is(err, errUnusable):
			release(msg.Ack) // if the host still wants it done, it sends it again whole
			if !errors.Is(err, jetstream.ErrObjectNotFound) {
				w.conn.warn("skipping a task", err)
			}
		default:
			s.refuse(err)
			release(msg.Nak)
		}
	})
}

// claim keeps the server from giving a task to another worker, for as long as this process runs.
func (s *shift) claim(msg jetstream.Msg) (release func(verdict func() error)) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case <-time.After(s.worker.conn.patience() / 4):
				_ = msg.InProgress() // at worst the task is done twice
			}
		}
	}()
	return func(verdict func() error) {
		close(released)
		_ = verdict() // likewise
	}
}

// errUnusable marks a task that did not arrive whole, through no fault of this worker.
var errUnusable = errors.New("it did not arrive whole")

func (s *shift) do(ctx context.Context, data []byte, t *task) (answer []byte, err error) {
	if err := taskFormat.Unmarshal(data, t); err != nil {
		return nil, fmt.Errorf("%w: %w", errUnusable, err)
	}
	attachments := map[string][]byte{}
	for _, name := range t.Attachments {
		attachments[name], err = s.attachments.Get(name, func() ([]byte, error) { return s.worker.conn.download(ctx, s.id, name) })
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errUnusable, err)
		}
	}
	defer func() { // one job must not bring down the worker's others
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panicked: %v", cause)
		}
	}()
	return s.handler(ctx, t.Order, attachments)
}
