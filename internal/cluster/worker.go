package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// maxJobs is how many jobs a worker attends to at once.
const maxJobs = 256

// Handler answers the orders of one job. It is called concurrently. After an error the worker leaves the job.
type Handler func(ctx context.Context, order []byte, attachments map[string][]byte) (answer []byte, err error)

// Worker describes a process that does tasks.
type Worker struct {
	Name    string
	Release string
	Cores   int    // tasks done at once, over all jobs
	Only    string // if set, jobs with another name are ignored
	// Join returns a job's handler, or the reason that this worker cannot do it.
	Join func(Job) (Handler, error)
}

// worker is a Worker at work.
type worker struct {
	Worker
	conn        *Conn
	id          uint64
	cores       semaphore
	assignments map[jobID]*assignment
	running     sync.WaitGroup
}

// Work does the tasks of every job on the server until ctx ends, and then hands back those unfinished.
func (c *Conn) Work(ctx context.Context, description Worker) error {
	w := &worker{Worker: description, conn: c, id: rand.Uint64(), assignments: map[jobID]*assignment{}}
	w.cores.resize(w.Cores)
	offers := make(chan *nats.Msg, 4*maxJobs)
	subscription, err := c.nc.ChanSubscribe(offerSubject, offers)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }() // fails only if the connection is closed
	defer w.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.logf("worker %s with %s is waiting for jobs on %s", w.Name, countCores(w.Cores), c.Server())
	pulse := time.NewTicker(c.pulse)
	defer pulse.Stop()
	for {
		select {
		case msg := <-offers:
			w.consider(ctx, msg.Data)
		case <-pulse.C:
			if c.nc.IsClosed() {
				return errors.Join(errors.New("the server closed the connection for good"), c.nc.LastError())
			}
			w.review()
		case <-ctx.Done():
			for _, a := range w.assignments {
				w.report(a, 0)
			}
			return nil
		}
	}
}

func (w *worker) consider(ctx context.Context, data []byte) {
	var o offer
	if err := offerFormat.Unmarshal(data, &o); err != nil {
		w.conn.warn("ignoring a job", err)
		return
	}
	a := w.assignments[o.ID]
	switch {
	case o.Over:
		w.end(a, "is over")
		return
	case a == nil && (w.Only != "" && o.Job.Name != w.Only || len(w.assignments) >= maxJobs):
		return
	case a == nil:
		a = w.begin(ctx, o)
		w.assignments[o.ID] = a
	}
	if why := o.Refused[w.id]; why != "" {
		a.refuse(errors.New(why))
	}
	a.silence = 0
	w.report(a, w.Cores)
}

// review gives up the jobs whose hosts are gone. Time without a server does not count against them.
func (w *worker) review() {
	if !w.conn.nc.IsConnected() {
		return
	}
	for _, a := range w.assignments {
		a.silence += w.conn.pulse
		if a.silence > w.conn.patience() {
			w.end(a, "fell silent")
		}
	}
}

func (w *worker) end(a *assignment, how string) {
	if a == nil {
		return
	}
	a.stop()
	delete(w.assignments, a.id)
	if a.refusal.Load() == nil {
		w.conn.logf("the job %q %s; this worker did %d of its tasks", a.name, how, a.done.Load())
	}
}

func (w *worker) report(a *assignment, cores int) {
	p := presence{Worker: w.id, Name: w.Name, Release: w.Release, Cores: cores}
	if refusal := a.refusal.Load(); refusal != nil {
		p.Refusal = *refusal
	}
	data, err := presenceFormat.Marshal(p)
	if err == nil {
		err = w.conn.nc.Publish(a.id.subject("workers"), data)
	}
	if err != nil {
		w.conn.warn("cannot answer an offer", err)
	}
}
