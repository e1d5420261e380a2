package cluster

import (
	"context"
	"errors"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The most that a job can hold on the server. A full stream refuses more, and the sender tries again.
const (
	maxTasks        = 4096
	maxTaskBytes    = 16 << 20
	maxAnswerBytes  = 64 << 20
	maxObjectsBytes = 256 << 20
)

// build creates whatever the job lacks on the server, and returns its object store and the stream behind that.
func (c *Conn) build(ctx context.Context, id jobID) (jetstream.ObjectStore, jetstream.Stream, error) {
	ctx, cancel := c.attempt(ctx, 0)
	defer cancel()
	for _, queue := range []jetstream.StreamConfig{
		// Each task has a subject of its own, so sending it again has no effect unless it was lost.
		{Name: id.tasks(), Subjects: []string{id.subject("tasks.*")}, MaxBytes: maxTaskBytes, MaxMsgs: maxTasks, MaxMsgsPerSubject: 1, DiscardNewPerSubject: true},
		{Name: id.answers(), Subjects: []string{id.subject("answers")}, MaxBytes: maxAnswerBytes},
	} {
		queue.Retention, queue.Storage, queue.Discard = jetstream.WorkQueuePolicy, jetstream.MemoryStorage, jetstream.DiscardNew
		stream, err := c.js.CreateOrUpdateStream(ctx, queue)
		if err == nil {
			_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: c.patience(), MaxAckPending: maxTasks, MaxWaiting: maxTasks,
			})
		}
		if err != nil {
			return nil, nil, err
		}
	}
	store, err := c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{
		Bucket: id.bucket(), Storage: jetstream.MemoryStorage, MaxBytes: maxObjectsBytes, TTL: objectLife,
	})
	if err != nil {
		return nil, nil, err
	}
	stream, err := c.js.Stream(ctx, id.objects())
	return store, stream, err
}

// intact reports whether the server still has all that build made.
func (c *Conn) intact(ctx context.Context, id jobID) bool {
	ctx, cancel := c.attempt(ctx, 0)
	defer cancel()
	_, tasks := c.js.Consumer(ctx, id.tasks(), consumerName)
	_, answers := c.js.Consumer(ctx, id.answers(), consumerName)
	_, objects := c.js.Stream(ctx, id.objects())
	return errors.Join(tasks, answers, objects) == nil
}

// remove removes a job from the server. What it misses, the next sweep finds.
func (c *Conn) remove(ctx context.Context, id jobID) {
	for _, name := range id.streams() {
		_ = c.js.DeleteStream(ctx, name)
	}
}

// sweep removes what killed hosts left behind. A host that was only cut off builds its job again.
func (c *Conn) sweep(ctx context.Context) {
	ctx, cancel := c.attempt(ctx, 0)
	defer cancel()
	jobs := map[jobID]bool{}
	for name := range c.js.StreamNames(ctx).Name() {
		if id, ok := jobOf(name); ok && slices.Contains(id.streams(), name) {
			jobs[id] = true
		}
	}
	for id := range jobs {
		if _, err := c.nc.Request(id.subject("alive"), nil, c.pulse); errors.Is(err, nats.ErrNoResponders) {
			c.remove(ctx, id)
		}
	}
}
