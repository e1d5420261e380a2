package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// consume hands a work queue's messages to take until ctx ends, asking for as many at a time as wanted says.
func (c *Conn) consume(ctx context.Context, stream string, wanted func() int, take func(jetstream.Msg)) {
	var consumer jetstream.Consumer
	failures := retries{conn: c, subject: "cannot read the queue " + stream}
	for ctx.Err() == nil {
		var err error
		if consumer == nil {
			lookup, cancel := c.attempt(ctx, 0)
			consumer, err = c.js.Consumer(lookup, stream, consumerName)
			cancel()
		}
		if err == nil {
			err = c.fetch(ctx, consumer, wanted(), take)
		}
		failures.note(err)
		if err != nil {
			consumer = nil
			c.rest(ctx)
		}
	}
}

func (c *Conn) fetch(ctx context.Context, consumer jetstream.Consumer, count int, take func(jetstream.Msg)) error {
	if limit := consumer.CachedInfo().Config.MaxRequestBatch; limit > 0 { // a server's max_request_batch
		count = min(count, limit)
	}
	batch, err := consumer.Fetch(count, jetstream.FetchMaxWait(2*c.pulse))
	if err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case msg, more := <-batch.Messages():
			if !more {
				return batch.Error()
			}
			take(msg)
		}
	}
}

// retries tells the user of the failures of something that is tried again and again.
type retries struct {
	conn    *Conn
	subject string
	since   time.Time // of the first failure in a row
}

// note takes each attempt's result. An error that usually passes is told only once it has not.
func (r *retries) note(err error) {
	if err == nil || !r.conn.nc.IsConnected() {
		r.since = time.Time{}
		return
	}
	if r.since.IsZero() {
		r.since = time.Now()
	}
	if !isPassing(err) || time.Since(r.since) > 2*r.conn.patience() {
		r.conn.warn(r.subject, err)
	}
}

// isPassing reports whether an error is usual while a server restarts, a cluster elects a leader or a job ends.
func isPassing(err error) bool {
	return slices.ContainsFunc([]error{
		nats.ErrNoResponders, jetstream.ErrNoStreamResponse, jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound,
		jetstream.ErrConsumerDeleted, jetstream.ErrConsumerLeadershipChanged, jetstream.ErrServerShutdown,
	}, func(usual error) bool { return errors.Is(err, usual) })
}
