package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Host offers a job to the workers, and has them do its tasks.
type Host struct {
	conn          *Conn
	id            jobID
	job           Job
	attachments   attachmentStore
	members       memberList
	replicas      int
	subscriptions []*nats.Subscription
	stop          context.CancelFunc
	running       sync.WaitGroup

	mu      sync.Mutex
	count   uint64
	open    map[uint64]*openTask
	rebuilt chan struct{} // closed and replaced whenever the server had lost the job
}

// Host starts a job. Close it after use.
func (c *Conn) Host(ctx context.Context, job Job) (*Host, error) {
	h := &Host{conn: c, id: jobID(rand.Uint64()), job: job, open: map[uint64]*openTask{}, rebuilt: make(chan struct{})}
	h.members = memberList{conn: c, release: job.Release, known: map[uint64]*member{}, refused: map[uint64]string{}}
	h.attachments = attachmentStore{conn: c, id: h.id, items: map[string]*attachment{}}
	h.replicas = 1
	if c.nc.ConnectedClusterName() != "" {
		h.replicas = clusterReplicas
	}
	lifetime, stop := context.WithCancel(context.Background())
	h.stop = stop
	c.sweep(ctx)
	err := errors.Join(
		h.subscribe("alive", func(msg *nats.Msg) { _ = msg.Respond(nil) }), // being subscribed is what counts
		h.subscribe("workers", func(msg *nats.Msg) { h.members.hear(msg.Data) }),
	)
	if err == nil {
		h.attachments.store, h.attachments.stream, err = h.build(ctx)
	}
	if err != nil {
		h.Close()
		return nil, fmt.Errorf("cannot make the job's queues on %s: %w", c.Server(), err)
	}
	c.logf("offering the job %q on %s", job.Name, c.Server())
	h.running.Go(func() { c.consume(lifetime, h.id.answers(), func() int { return 256 }, h.receive) })
	h.running.Go(func() {
		for h.announce(false); c.rest(lifetime); h.announce(false) {
			h.members.review()
		}
	})
	h.running.Go(func() {
		for c.rest(lifetime) {
			h.maintain(lifetime)
		}
	})
	return h, nil
}

func (h *Host) subscribe(kind string, handler nats.MsgHandler) error {
	subscription, err := h.conn.nc.Subscribe(h.id.subject(kind), handler)
	if err == nil {
		h.subscriptions = append(h.subscriptions, subscription)
	}
	return err
}

// Close dismisses the workers and clears the job from the server. No call of Do may be running.
func (h *Host) Close() {
	h.stop()
	h.running.Wait()
	for _, subscription := range h.subscriptions {
		_ = subscription.Unsubscribe() // fails only if the connection is closed
	}
	h.announce(true)
	ctx, cancel := h.conn.attempt(context.Background(), 0)
	defer cancel()
	h.conn.remove(ctx, h.id)
}

func (h *Host) announce(over bool) {
	data, err := offerFormat.Marshal(offer{ID: h.id, Job: h.job, Refused: h.members.refusals(), Over: over})
	if err == nil {
		err = h.conn.nc.Publish(offerSubject, data)
	}
	if err != nil {
		h.conn.warn("cannot offer the job", err)
	}
}

func (h *Host) maintain(ctx context.Context) {
	if h.conn.intact(ctx, h.id) {
		h.attachments.tidy(ctx)
	} else if _, _, err := h.build(ctx); err != nil {
		h.conn.warn("cannot restore the job's queues", err)
	} else {
		h.mu.Lock()
		defer h.mu.Unlock()
		close(h.rebuilt)
		h.rebuilt = make(chan struct{})
	}
}

// Cores is how many tasks the workers can do at once just now.
func (h *Host) Cores() int { return h.members.cores() }

// Admit waits until the workers have room for another task, and lets the lowest
// rank go first. It is for callers with far more tasks than there are cores.
func (h *Host) Admit(ctx context.Context, rank int) (done func(), err error) {
	return h.members.room.leave, h.members.room.enter(ctx, func() int { return rank })
}

// Do has a worker answer an order, and waits as long as that takes. A task may
// be done twice, but accept sees no answer after the first that it takes. If it
// rejects one, that worker is sent away and another is asked. An attachment's
// name must always stand for the same bytes.
func (h *Host) Do(ctx context.Context, order []byte, attachments map[string][]byte, accept func([]byte) error) error {
	number, open := h.openTask()
	defer h.closeTask(number)
	message, err := taskFormat.Marshal(task{number, order, slices.Sorted(maps.Keys(attachments))})
	if err != nil {
		return err
	}
	for name, data := range attachments {
		if len(data) > maxAttachment {
			return fmt.Errorf("the attachment %s is over %d bytes", name, maxAttachment)
		}
		defer h.attachments.hold(name)()
	}
	for again := false; ; again = true {
		h.mu.Lock()
		rebuilt, wait := h.rebuilt, h.conn.patience()/2
		h.mu.Unlock()
		if err := h.send(ctx, number, message, attachments, again); err != nil {
			wait = h.conn.pulse
			if !isPassing(err) { // maintain speaks up if the queues stay missing
				h.conn.warn("cannot send a task yet", err)
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-rebuilt:
		case <-time.After(wait):
		case a := <-open.answers:
			err := accept(a.data)
			if err == nil {
				return nil
			}
			h.members.refuse(a.worker, err)
		}
	}
}

func (h *Host) send(ctx context.Context, number uint64, message []byte, attached map[string][]byte, again bool) error {
	for name, data := range attached {
		if err := h.attachments.put(ctx, name, data, again); err != nil {
			return err
		}
	}
	ctx, cancel := h.conn.attempt(ctx, len(message))
	defer cancel()
	_, err := h.conn.js.Publish(ctx, h.id.subject(fmt.Sprint("tasks.", number)), message)
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && strings.Contains(refusal.Description, "per subject") {
		return nil // it is still queued, or being done
	}
	return err
}
