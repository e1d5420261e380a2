package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/broadside/broadside/internal/cluster/clustertest"
)

// rig is a server, and one log for all who connect to it.
type rig struct {
	*testing.T
	ctx    context.Context
	server *clustertest.Server
	log    clustertest.Log
}

func newRig(t *testing.T, adjust ...func(*server.Options)) *rig {
	return rigOn(t, clustertest.Start(t, adjust...))
}

func rigOn(t *testing.T, server *clustertest.Server) *rig {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return &rig{T: t, ctx: ctx, server: server}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatalf("%v\n%s", err, &r.log)
	}
}

func (r *rig) connect() *Conn { return r.connectTo(r.server.ClientURL()) }

func (r *rig) connectTo(url string) *Conn {
	conn, err := Connect(r.ctx, Options{URL: url, Log: &r.log, Pulse: 40 * time.Millisecond})
	r.must(err)
	r.Cleanup(conn.Close)
	return conn
}

func (r *rig) host(name string) *Host {
	host, err := r.connect().Host(r.ctx, Job{Name: name})
	r.must(err)
	r.Cleanup(host.Close)
	return host
}

// work starts a worker with one core, and returns its connection and a way to stop it politely.
func (r *rig) work(w Worker) (*Conn, func()) { return r.workOn(r.connect(), w) }

func (r *rig) workOn(conn *Conn, w Worker) (*Conn, func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	var running sync.WaitGroup
	w.Cores = max(w.Cores, 1)
	running.Go(func() { _ = conn.Work(ctx, w) })
	stop := func() { cancel(); running.Wait() }
	r.Cleanup(stop)
	return conn, stop
}

func always(handler Handler) func(Job) (Handler, error) {
	return func(Job) (Handler, error) { return handler, nil }
}

func echo(_ context.Context, order []byte, attachments map[string][]byte) ([]byte, error) {
	return slices.Concat(order, attachments[string(order)]), nil
}

// ask has an order echoed, with an attachment, and fails unless exactly one right answer is accepted.
func (r *rig) ask(host *Host, order string, size int) {
	attachment, accepted := bytes.Repeat([]byte(order), size/len(order)), 0
	err := host.Do(r.ctx, []byte(order), map[string][]byte{order: attachment}, func(answer []byte) error {
		if string(answer) != order+string(attachment) {
			return errors.New("wrong answer")
		}
		accepted++
		return nil
	})
	if err != nil || accepted != 1 {
		r.Errorf("%s: accepted %d answers (error %v)\n%s", order, accepted, err, &r.log)
	}
}

func (r *rig) askMany(host *Host, count int) (wait func()) {
	var asking sync.WaitGroup
	for i := range count {
		asking.Go(func() { r.ask(host, fmt.Sprint(host.job.Name, i), 1000) })
	}
	return asking.Wait
}

func (r *rig) info(conn *Conn, stream string) *jetstream.StreamInfo {
	s, err := conn.js.Stream(r.ctx, stream)
	r.must(err)
	return s.CachedInfo()
}

func (r *rig) streams(conn *Conn) (names []string) {
	for name := range conn.js.StreamNames(r.ctx).Name() {
		names = append(names, name)
	}
	return slices.Sorted(slices.Values(names))
}

func TestTwoJobsShareAServerAndLeaveNothingOnIt(t *testing.T) {
	r := newRig(t)
	r.work(Worker{Name: "both", Cores: 2, Join: always(echo)})
	r.work(Worker{Name: "picky", Only: "b", Join: func(job Job) (Handler, error) {
		if job.Name != "b" {
			t.Errorf("a worker for b looked at %s", job.Name)
		}
		return echo, nil
	}})
	a, b := r.host("a"), r.host("b")
	waitA, waitB := r.askMany(a, 30), r.askMany(b, 30)
	waitA()
	waitB()
	if !clustertest.Eventually(func() bool { return a.Cores() == 2 && b.Cores() == 3 }) {
		t.Errorf("the jobs have %d and %d cores, want 2 and 3", a.Cores(), b.Cores())
	}
	for _, stream := range a.id.streams() {
		if !clustertest.Eventually(func() bool { return r.info(a.conn, stream).State.Msgs == 0 }) {
			t.Errorf("%s still holds messages", stream)
		}
	}
	a.Close()
	b.Close()
	if left := r.streams(a.conn); left != nil {
		t.Errorf("the server still has %v", left)
	}
}

func TestDataLargerThanAMessage(t *testing.T) {
	r := newRig(t, func(o *server.Options) { o.MaxPayload = 16 << 10 })
	r.work(Worker{Join: always(echo)})
	r.ask(r.host("job"), "large", 300<<10)
}

func TestTheServerRestartsMidway(t *testing.T) {
	r := newRig(t)
	var started atomic.Int64
	halfway, restarted := make(chan struct{}), make(chan struct{})
	r.work(Worker{Join: always(func(ctx context.Context, order []byte, attachments map[string][]byte) ([]byte, error) {
		if started.Add(1) == 10 {
			close(halfway)
			<-restarted
		}
		return echo(ctx, order, attachments)
	})})
	wait := r.askMany(r.host("job"), 20)
	<-halfway
	r.server.Restart()
	close(restarted)
	wait()
	r.log.Await(t, "lost the connection")
}

func TestAWorkersTasksPassToAnother(t *testing.T) {
	for _, fate := range []string{"left", "fell silent"} {
		t.Run(fate, func(t *testing.T) {
			r := newRig(t)
			taken := make(chan struct{}, 100)
			hold := func(ctx context.Context, _ []byte, _ map[string][]byte) ([]byte, error) {
				taken <- struct{}{}
				<-ctx.Done()
				return nil, ctx.Err()
			}
			conn, stop := r.work(Worker{Name: "first", Join: always(hold)})
			wait := r.askMany(r.host("job"), 5)
			<-taken
			r.log.Await(t, "worker first joined")
			if fate == "left" {
				stop()
			} else {
				conn.nc.Close()
			}
			r.work(Worker{Name: "second", Join: always(echo)})
			wait()
			// On a busy machine, even one that leaves may be missed first.
			gone := regexp.MustCompile("worker first (left|fell silent)")
			if !clustertest.Eventually(func() bool { return gone.MatchString(r.log.String()) }) {
				t.Errorf("the host did not notice:\n%s", &r.log)
			}
		})
	}
}

// A stalled process stays connected and holds a task, and may answer after another has.
func TestALateAnswerCountsForNothing(t *testing.T) {
	r := newRig(t)
	host, stalled := r.host("job"), r.connect()
	wait := r.askMany(host, 1)
	var held task
	holding, release := context.WithCancel(r.ctx)
	stalled.consume(holding, host.id.tasks(), func() int { return 1 }, func(msg jetstream.Msg) {
		r.must(taskFormat.Unmarshal(msg.Data(), &held))
		release()
	})
	r.work(Worker{Join: always(echo)})
	wait()
	r.must(stalled.sendAnswer(r.ctx, host.id, 1, held.Number, []byte("late")))
	_, err := stalled.js.Publish(r.ctx, host.id.subject("answers"), []byte("junk"))
	r.must(err)
	r.ask(host, "next", 10)
	r.log.Await(t, "ignoring a message: not a Broadside answer")
	if strings.Contains(r.log.String(), "rejected") {
		t.Errorf("the late answer reached another task:\n%s", &r.log)
	}
}

func TestUnfitWorkersAreRefusedByName(t *testing.T) {
	for want, join := range map[string]func(Job) (Handler, error){
		"other  [2Jfeatures": func(Job) (Handler, error) { return nil, errors.New("other \x1b[2Jfeatures") },
		"no such agent": always(func(context.Context, []byte, map[string][]byte) ([]byte, error) {
			return nil, errors.New("no such agent")
		}),
		"panicked: a bug": always(func(context.Context, []byte, map[string][]byte) ([]byte, error) {
			panic("a bug")
		}),
		"its answer was rejected: wrong answer": always(func(context.Context, []byte, map[string][]byte) ([]byte, error) {
			return nil, nil
		}),
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			r.work(Worker{Name: "unfit", Join: join})
			host := r.host("job")
			wait := r.askMany(host, 3)
			r.log.Await(t, "worker unfit is refused: "+want)
			r.log.Await(t, `cannot work on the job "job": `+want)
			r.log.Await(t, "waiting for workers")
			r.work(Worker{Name: "fit", Join: always(echo)})
			wait()
		})
	}
}

func TestQueuesAreBounded(t *testing.T) {
	r := newRig(t)
	host := r.host("job")
	for range 3 {
		r.must(host.send(r.ctx, 7, []byte("the same task"), nil, true))
	}
	if queued := r.info(host.conn, host.id.tasks()).State.Msgs; queued != 1 {
		t.Errorf("a task that was sent three times is queued %d times", queued)
	}
	for _, stream := range host.id.streams() {
		if config := r.info(host.conn, stream).Config; config.MaxBytes <= 0 || config.Discard != jetstream.DiscardNew {
			t.Errorf("%s may hold %d bytes, and then does %v", stream, config.MaxBytes, config.Discard)
		}
	}
	ctx, cancel := context.WithCancel(r.ctx)
	cancel()
	if err := host.Do(ctx, nil, nil, nil); !errors.Is(err, context.Canceled) || len(host.open) > 0 {
		t.Errorf("a cancelled task gave %v and left %d open", err, len(host.open))
	}
}

func TestAKilledHostIsClearedAwayAndNothingElse(t *testing.T) {
	r := newRig(t)
	alive, killed := r.host("alive"), r.host("killed")
	bystander := alive.id.bucket() + "_OF_SOMEONE_ELSE"
	_, err := alive.conn.js.CreateStream(r.ctx, jetstream.StreamConfig{Name: bystander, Storage: jetstream.MemoryStorage})
	r.must(err)
	created := r.info(alive.conn, alive.id.tasks()).Created
	r.work(Worker{Join: always(echo)})
	r.log.Await(t, `joined the job "killed"`)
	killed.conn.nc.Close()
	r.log.Await(t, `the job "killed" fell silent`)
	next := r.host("next")
	want := slices.Sorted(slices.Values(slices.Concat(alive.id.streams(), next.id.streams(), []string{bystander})))
	var got []string
	swept := func() bool { got = r.streams(next.conn); next.conn.sweep(r.ctx); return slices.Equal(got, want) }
	if !clustertest.Eventually(swept) {
		t.Errorf("the server has %v, want %v", got, want)
	}
	if !r.info(alive.conn, alive.id.tasks()).Created.Equal(created) {
		t.Error("a living job's queue was removed")
	}
}

func TestAServerThatCannotServeIsNamed(t *testing.T) {
	r := newRig(t, func(o *server.Options) { o.JetStream = false })
	options := Options{URL: r.server.ClientURL(), Log: &r.log}
	if _, err := Connect(r.ctx, options); err == nil || !strings.Contains(err.Error(), "-js") {
		t.Errorf("without JetStream: %v", err)
	}
	r = newRig(t, func(o *server.Options) { o.JetStreamMaxMemory = 100 << 20 })
	conn := r.connect()
	if _, err := conn.Host(r.ctx, Job{}); err == nil || !strings.Contains(err.Error(), "memory") || r.streams(conn) != nil {
		t.Errorf("with too little memory: %v, leaving %v", err, r.streams(conn))
	}
}
