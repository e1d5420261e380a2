// Package clustertest runs a real NATS server inside a test.
package clustertest

import (
	"bytes"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Server listens on a free loopback port, with JetStream on.
type Server struct {
	*server.Server
	t       testing.TB
	options *server.Options
}

// Start runs a server until the test ends. The functions may change its options.
func Start(t testing.TB, adjust ...func(*server.Options)) *Server {
	for _, variable := range os.Environ() { // a developer's own credentials have no place here
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "NATS_") && value != "" {
			t.Setenv(name, "")
		}
	}
	s := &Server{t: t, options: &server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoLog: true, NoSigs: true, AuthTimeout: 60,
		JetStream: true, StoreDir: t.TempDir(), JetStreamMaxMemory: 1<<31 - 1, JetStreamMaxStore: 1 << 20,
	}}
	for _, f := range adjust {
		f(s.options)
	}
	s.start()
	s.options.Port = s.Addr().(*net.TCPAddr).Port
	t.Cleanup(s.Stop)
	return s
}

func (s *Server) start() {
	var err error
	if s.Server, err = server.NewServer(s.options.Clone()); err != nil {
		s.t.Fatal(err)
	}
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		s.t.Fatal("the NATS server did not start")
	}
}

// Stop ends the server.
func (s *Server) Stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

// Restart replaces the server by a new one on the same port.
func (s *Server) Restart() {
	s.Stop()
	s.start()
}

// Log is a buffer that goroutines can share.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits until the log has the text.
func (l *Log) Await(t testing.TB, text string) {
	t.Helper()
	if !Eventually(func() bool { return strings.Contains(l.String(), text) }) {
		t.Fatalf("the log lacks %q:\n%s", text, l)
	}
}

// Eventually reports whether the condition comes true. It allows for a very busy machine.
func Eventually(condition func() bool) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}
