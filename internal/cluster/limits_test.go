package cluster

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/broadside/broadside/internal/cluster/clustertest"
)

func TestTheDocumentedLimitsAndPermissionsSuffice(t *testing.T) {
	_, config, _ := strings.Cut(string(sure(os.ReadFile("../../docs/cluster.md"))), "```conf\n")
	config, _, _ = strings.Cut(config, "```")
	t.Setenv("HOST_PASSWORD", "one")
	t.Setenv("WORKER_PASSWORD", "two")
	r := newRig(t, func(o *server.Options) {
		if err := o.ProcessConfigString(config); err != nil {
			t.Fatal(err)
		}
		o.MaxPayload = 16 << 10
	})
	hosting, working := r.connectTo(r.urlWith("host:one")), r.connectTo(r.urlWith("worker:two"))
	host, err := hosting.Host(r.ctx, Job{Name: "job"})
	r.must(err)
	r.workOn(working, Worker{Cores: 2, Join: always(echo)})
	r.askMany(host, 10)()
	r.ask(host, "large", 4<<20) // enough for the server to ask for flow control
	hosting.sweep(r.ctx)
	host.Close()
	if left := r.streams(hosting); left != nil || strings.Contains(strings.ToLower(r.log.String()), "violation") {
		t.Errorf("the server still has %v, and the log is:\n%s", left, &r.log)
	}
}

func TestAServersOwnLimitsAreKept(t *testing.T) {
	r := newRig(t, func(o *server.Options) {
		o.JetStreamLimits = server.JSLimitOpts{MaxAckPending: 50, MaxRequestBatch: 2}
	})
	r.work(Worker{Cores: 4, Join: always(echo)})
	r.askMany(r.host("job"), 10)()
}

func TestAFailingPullIsTold(t *testing.T) {
	r := newRig(t)
	conn := r.connect()
	stream, err := conn.js.CreateStream(r.ctx, jetstream.StreamConfig{Name: "STRICT", Storage: jetstream.MemoryStorage})
	r.must(err)
	_, err = stream.CreateConsumer(r.ctx, jetstream.ConsumerConfig{Durable: consumerName, MaxRequestExpires: conn.pulse})
	r.must(err)
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	for _, name := range []string{"STRICT", "ABSENT"} {
		go conn.consume(ctx, name, func() int { return 1 }, nil)
	}
	r.log.Await(t, "cannot read the queue STRICT: nats: Exceeded MaxRequestExpires")
	r.log.Await(t, "cannot read the queue ABSENT: ")
}

// clusterRig is a rig whose server is the first of several.
func clusterRig(t *testing.T, size int) (*rig, []*clustertest.Server) {
	servers := clustertest.StartCluster(t, size)
	return rigOn(t, servers[0]), servers
}

func TestAJobOutlastsTheLossOfOneServerInThree(t *testing.T) {
	r, servers := clusterRig(t, 3)
	host := r.host("job")
	for _, stream := range host.id.streams() {
		if replicas := r.info(host.conn, stream).Config.Replicas; replicas != 3 {
			t.Errorf("%s has %d replicas", stream, replicas)
		}
	}
	r.work(Worker{Join: always(echo)})
	r.ask(host, "before", 100)
	for _, s := range servers {
		if s.Name() == r.info(host.conn, host.id.tasks()).Cluster.Leader {
			s.Stop()
			break
		}
	}
	r.ask(host, "after", 100)
}

func TestASmallClusterGetsOneReplicaAndAWarning(t *testing.T) {
	r, _ := clusterRig(t, 2)
	r.work(Worker{Join: always(echo)})
	r.ask(r.host("job"), "order", 100)
	r.log.Await(t, fmt.Sprintf("one replica, so losing its server stops the job: %d were refused", clusterReplicas))
}
