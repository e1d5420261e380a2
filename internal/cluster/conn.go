// Package cluster hands tasks to workers through NATS JetStream, and brings
// back exactly one answer to each. It knows nothing of what a task is.
//
// A Host offers one job. It has a work queue of tasks, one of answers, and an
// object store for attachments, all in the server's memory. The Host keeps
// everything that matters, and puts back whatever the server loses.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Options say how to connect. Credentials come from the URL or the environment.
type Options struct {
	URL string    // one or more, with commas between
	Log io.Writer // told of what happens, from several goroutines
	// Pulse is the time between signs of life, and all waits are multiples of it. Zero means half a second.
	Pulse time.Duration
}

// Conn is a connection that comes back by itself.
type Conn struct {
	nc      *nats.Conn
	js      jetstream.JetStream
	address address
	pulse   time.Duration
	log     io.Writer

	mu     sync.Mutex
	link   context.Context // ends when the connection next drops
	drop   context.CancelFunc
	warned map[string]time.Time
}

// requestTimeout is the wait for a server that is connected and yet silent.
const requestTimeout = 10 * time.Second

// Connect fails if the server cannot be used now. After that the connection is never given up.
func Connect(ctx context.Context, o Options) (*Conn, error) {
	address, err := parseAddress(o.URL)
	if err != nil {
		return nil, err
	}
	c := &Conn{address: address, pulse: cmp.Or(o.Pulse, time.Second/2), log: o.Log, warned: map[string]time.Time{}}
	c.link, c.drop = context.WithCancel(context.Background())
	if err := c.connect(ctx); err != nil {
		return nil, fmt.Errorf("cannot use the NATS server at %s: %w", address.public, err)
	}
	return c, nil
}

func (c *Conn) connect(ctx context.Context) error {
	options, err := credentials(os.Getenv)
	if err != nil {
		return err
	}
	c.nc, err = nats.Connect(c.address.private, append(options,
		nats.Name("broadside"), nats.Timeout(requestTimeout),
		nats.PingInterval(requestTimeout), nats.FlusherTimeout(requestTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(c.pulse), nats.IgnoreAuthErrorAbort(), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectBufSize(-1), // every sender tries again, so nothing need pile up here
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.disconnected() }),
		nats.ReconnectHandler(func(*nats.Conn) { c.logf("connected to %s again", c.address.public) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.warn("NATS", err) }),
	)...)
	if err != nil {
		return err
	}
	if c.js, err = jetstream.New(c.nc); err == nil {
		ctx, cancel := c.attempt(ctx, 0)
		defer cancel()
		_, err = c.js.AccountInfo(ctx)
	}
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = errors.New("JetStream is off: start nats-server with -js")
	}
	if err != nil {
		err = cmp.Or(c.nc.LastError(), err) // a lack of permission shows only there
		c.nc.Close()
	}
	return err
}

// Close ends the connection.
func (c *Conn) Close() {
	if c.nc.IsConnected() {
		_ = c.nc.FlushTimeout(time.Second) // farewells only spare the others a wait
	}
	c.nc.Close()
}

// Server is the server's address, without any secret.
func (c *Conn) Server() string { return c.address.public }

// patience is how long a host or a worker may be silent before it is taken for dead.
func (c *Conn) patience() time.Duration { return 20 * c.pulse }

func (c *Conn) disconnected() {
	c.mu.Lock()
	c.drop()
	c.link, c.drop = context.WithCancel(context.Background())
	c.mu.Unlock()
	c.logf("lost the connection to %s; trying again", c.address.public)
}

// attempt bounds one exchange of about the given size, and ends it at once if the connection drops.
func (c *Conn) attempt(ctx context.Context, bytes int) (context.Context, context.CancelFunc) {
	const slowestLink = 100_000 // bytes a second
	ctx, cancel := context.WithTimeout(ctx, requestTimeout+time.Duration(bytes/slowestLink)*time.Second)
	c.mu.Lock()
	defer c.mu.Unlock()
	stop := context.AfterFunc(c.link, cancel)
	return ctx, func() { stop(); cancel() }
}

// rest waits for one pulse, and reports whether ctx still lasts.
func (c *Conn) rest(ctx context.Context) bool {
	select {
	case <-ctx.Done():
	case <-time.After(c.pulse):
	}
	return ctx.Err() == nil
}

// logf writes one line. Parts of it come from other machines, so it drops what a terminal would obey.
func (c *Conn) logf(format string, args ...any) {
	line := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...))
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = fmt.Fprintf(c.log, "%.600s\n", line)
}

// warn logs a trouble that will be tried again, at most once a minute for each
// subject. A lost connection explains all others, and has its own line.
func (c *Conn) warn(subject string, err error) {
	if errors.Is(err, context.Canceled) || !c.nc.IsConnected() {
		return
	}
	c.mu.Lock()
	due := time.Since(c.warned[subject]) > time.Minute
	if due {
		c.warned[subject] = time.Now()
	}
	c.mu.Unlock()
	if due {
		c.logf("%s: %v", subject, err)
	}
}
