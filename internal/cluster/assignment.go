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

// assignment is a worker's part in one job.
type assignment struct {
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

func (w *worker) begin(ctx context.Context, o offer) *assignment {
	a := &assignment{worker: w, id: o.ID, name: o.Job.Name, attachments: Cache[[]byte]{Size: cachedAttachments}}
	ctx, a.stop = context.WithCancel(ctx)
	var err error
	if a.handler, err = w.Join(o.Job); err != nil {
		a.refuse(err)
		return a
	}
	w.conn.logf("joined the job %q (%s, %s)", a.name, o.Job.Kind, o.Job.Game)
	w.running.Go(func() {
		// With every core busy it takes one task more, to have it at hand.
		wanted := func() int { return max(w.cores.free(), 1) }
		w.conn.consume(ctx, a.id.tasks(), wanted, func(msg jetstream.Msg) { a.start(ctx, msg) })
	})
	return a
}

func (a *assignment) refuse(why error) {
	text := fmt.Sprintf("%.400v", why)
	if a.refusal.CompareAndSwap(nil, &text) {
		a.worker.conn.logf("cannot work on the job %q: %s", a.name, text)
		a.stop()
	}
}

// start waits for a core, which goes to the job that has fewest, and does the task on it.
func (a *assignment) start(ctx context.Context, msg jetstream.Msg) {
	w := a.worker
	release := a.claim(msg)
	if w.cores.enter(ctx, func() int { return int(a.busy.Load()) }) != nil {
		release(msg.Nak)
		return
	}
	a.busy.Add(1)
	w.running.Go(func() {
		var t task
		answer, err := a.do(ctx, msg.Data(), &t)
		a.busy.Add(-1)
		w.cores.leave()
		if err == nil {
			err = w.conn.sendAnswer(ctx, a.id, w.id, t.Number, answer)
		}
		switch {
		case err == nil:
			a.done.Add(1)
			release(msg.Ack)
		case ctx.Err() != nil:
			release(msg.Nak)
		case errors.Is(err, errUnusable):
			release(msg.Ack) // if the host still wants it done, it sends it again whole
			if !errors.Is(err, jetstream.ErrObjectNotFound) {
				w.conn.warn("skipping a task", err)
			}
		default:
			a.refuse(err)
			release(msg.Nak)
		}
	})
}

// claim keeps the server from giving a task to another worker, for as long as this process runs.
func (a *assignment) claim(msg jetstream.Msg) (release func(verdict func() error)) {
	released := make(chan struct{})
	go func() {
		for {
			select {
			case <-released:
				return
			case <-time.After(a.worker.conn.patience() / 4):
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

func (a *assignment) do(ctx context.Context, data []byte, t *task) (answer []byte, err error) {
	if err := taskFormat.Unmarshal(data, t); err != nil {
		return nil, fmt.Errorf("%w: %w", errUnusable, err)
	}
	attachments := map[string][]byte{}
	for _, name := range t.Attachments {
		download := func() ([]byte, error) { return a.worker.conn.download(ctx, a.id, name) }
		if attachments[name], err = a.attachments.Get(name, download); err != nil {
			return nil, fmt.Errorf("%w: %w", errUnusable, err)
		}
	}
	defer func() { // one job must not bring down the worker's others
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panicked: %v", cause)
		}
	}()
	return a.handler(ctx, t.Order, attachments)
}
