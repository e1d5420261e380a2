package clustertest

import (
	"fmt"
	"net"
	"slices"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// StartCluster runs servers that form one cluster, and waits until its JetStream knows them all.
func StartCluster(t testing.TB, size int) []*Server {
	// JetStream refuses to start without a route, so the first server's port has to be known beforehand.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	routes := server.RoutesFromStr("nats://" + listener.Addr().String())
	_ = listener.Close()
	var servers []*Server
	for i := range size {
		servers = append(servers, Start(t, func(o *server.Options) {
			o.ServerName, o.Routes, o.JetStreamMaxStore = fmt.Sprint("server", i), routes, 1<<26
			o.Cluster = server.ClusterOpts{Name: "cluster", Host: "127.0.0.1", Port: port}
		}))
		port = server.RANDOM_PORT
	}
	knowsAll := func(s *Server) bool { return len(s.JetStreamClusterPeers()) == size }
	if !Eventually(func() bool { return slices.ContainsFunc(servers, knowsAll) }) {
		t.Fatal("the NATS cluster did not form")
	}
	return servers
}
