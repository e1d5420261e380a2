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

// clusterReplicas is the fewest copies of a stream that outlast the loss of a server.
const clusterReplicas = 3

// The server's codes for refusals that have a way round.
const (
	errNoPeers           jetstream.ErrorCode = 10005
	errNoResources       jetstream.ErrorCode = 10023
	errNoMemory          jetstream.ErrorCode = 10028
	errNotClustered      jetstream.ErrorCode = 10074
	errNoTier            jetstream.ErrorCode = 10120
	errTooManyAckPending jetstream.ErrorCode = 10121
)

func refusedWith(err error, codes ...jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refusal.ErrorCode)
}

// build creates whatever the job lacks on the server, with fewer replicas if it must.
func (h *Host) build(ctx context.Context) (jetstream.ObjectStore, jetstream.Stream, error) {
	store, stream, err := h.conn.createStreams(ctx, h.id, h.replicas)
	if h.replicas == 1 || !refusedWith(err, errNoPeers, errNoResources, errNoMemory, errNotClustered, errNoTier) {
		return store, stream, err
	}
	h.conn.logf("the job's queues get one replica, so losing its server stops the job: %d were refused (%v)",
		h.replicas, err)
	h.replicas = 1
	cleanup, cancel := h.conn.attempt(ctx, 0)
	defer cancel()
	h.conn.remove(cleanup, h.id)
	return h.conn.createStreams(ctx, h.id, h.replicas)
}

// createStreams returns the job's object store and the stream behind that.
func (c *Conn) createStreams(ctx context.Context, id jobID, replicas int) (
	jetstream.ObjectStore, jetstream.Stream, error,
) {
	ctx, cancel := c.attempt(ctx, 0)
	defer cancel()
	for _, queue := range []jetstream.StreamConfig{
		{ // Each task has a subject of its own, so sending it again has no effect unless it was lost.
			Name: id.tasks(), Subjects: []string{id.subject("tasks.*")},
			MaxBytes: maxTaskBytes, MaxMsgs: maxTasks, MaxMsgsPerSubject: 1, DiscardNewPerSubject: true,
		},
		{Name: id.answers(), Subjects: []string{id.subject("answers")}, MaxBytes: maxAnswerBytes},
	} {
		queue.Replicas = replicas
		if err := c.createQueue(ctx, queue); err != nil {
			return nil, nil, err
		}
	}
	store, err := c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{
		Bucket: id.bucket(), Storage: jetstream.MemoryStorage, MaxBytes: maxObjectsBytes, TTL: objectLife,
		Replicas: replicas,
	})
	if err != nil {
		return nil, nil, err
	}
	stream, err := c.js.Stream(ctx, id.objects())
	return store, stream, err
}

func (c *Conn) createQueue(ctx context.Context, queue jetstream.StreamConfig) error {
	queue.Retention, queue.Storage, queue.Discard = jetstream.WorkQueuePolicy, jetstream.MemoryStorage, jetstream.DiscardNew
	stream, err := c.js.CreateOrUpdateStream(ctx, queue)
	if err != nil {
		return err
	}
	consumer := jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: c.patience(),
		MaxAckPending: maxTasks, MaxWaiting: maxTasks,
	}
	if _, err = stream.CreateOrUpdateConsumer(ctx, consumer); refusedWith(err, errTooManyAckPending) {
		consumer.MaxAckPending = 0 // the server then picks a number within its limits
		_, err = stream.CreateOrUpdateConsumer(ctx, consumer)
	}
	return err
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
