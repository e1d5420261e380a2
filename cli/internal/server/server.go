// Package server offers the gym to other languages, by the protocol in docs/protocol.md.
package server

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/storage/frame"
)

// A goroutine that only computes and waits on pipes never enters the scheduler. After 10 ms of that the
// runtime takes its P away, and then wakes its monitor every 20 µs, on a core that the client may share.
const yieldEvery = 4 * time.Millisecond

// session is one client's conversation.
type session struct {
	table games.Table
	log   io.Writer
	// findPlayer is findPlayer, except in tests that must not run what a request names.
	findPlayer func(game *games.Game, text string, log io.Writer) (*series.Player, error)

	in     *input
	out    *frame.Writer
	outErr error
	// abandoned is set if the client met a question with another request, which is then in next, or left.
	abandoned bool
	next      *request

	batch *batch
}

type operation func(*session, *request) (any, error)

var operations = map[string]operation{
	"describe": (*session).describe,
	"builtin":  (*session).builtin,
	"evaluate": (*session).evaluate,
	"open":     (*session).open,
	"reset":    onBatch((*batch).reset),
	"restore":  onBatch((*batch).restore),
	"step":     onGames((*batch).step),
	"observe":  onGames((*batch).observe),
	"copy":     onGames((*batch).copy),
	"snapshot": onGames((*batch).snapshot),
	"render":   onGames((*batch).render),
	"answers":  onGames((*batch).answers),
	"advise":   onGames((*batch).advise),
	"choices":  onGames((*batch).choices),
	"answer":   func(*session, *request) (any, error) { return nil, errors.New("no question awaits an answer") },
	"close":    func(*session, *request) (any, error) { return fields{}, nil },
}

func onBatch(do func(*batch, *request) (any, error)) operation {
	return func(s *session, r *request) (any, error) {
		if s.batch == nil {
			return nil, errors.New("no batch is open: send open first")
		}
		reply, err := do(s.batch, r)
		return reply, errors.Join(err, s.batch.opponents.check(), s.batch.relay.check())
	}
}

// onGames is onBatch for an operation that needs the games to have started.
func onGames(do func(*batch, *request) (any, error)) operation {
	return onBatch(func(b *batch, r *request) (any, error) {
		if err := b.start(); err != nil {
			return nil, err
		}
		return do(b, r)
	})
}

// Serve answers requests until one says close or the input ends. It tells log which models it picks.
func Serve(table games.Table, in io.Reader, out, log io.Writer) error {
	s := &session{table: table, log: log, findPlayer: findPlayer}
	return s.serve(&input{from: in, pause: requestPause}, out)
}

func (s *session) serve(in *input, out io.Writer) error {
	defer func() { s.batch.close() }()
	s.in, s.out = in, &frame.Writer{Format: replyFormat, To: out}
	yielded := time.Now()
	for r := s.receive(); r != nil; r = s.receive() {
		if time.Since(yielded) > yieldEvery {
			runtime.Gosched()
			yielded = time.Now()
		}
		var reply any
		op, err := pick("op", r.Op, operations)
		if err == nil {
			reply, err = op(s, r)
		}
		switch {
		case s.abandoned: // the question was its reply
			s.abandoned = false
		case err != nil:
			s.refuse(err)
		default:
			s.send(reply)
		}
		if r.Op == "close" {
			return s.outErr
		}
	}
	if s.outErr != nil || in.err == io.EOF {
		return s.outErr
	}
	return in.err
}

// receive returns the next request that can be read, or nil if the conversation is over.
func (s *session) receive() *request {
	if r := s.next; r != nil {
		s.next = nil
		return r
	}
	for s.outErr == nil && s.in.wait() {
		r := new(request)
		err := s.in.next(r)
		if err == nil {
			return r
		}
		s.refuse(err)
	}
	return nil
}

func (s *session) send(reply any) {
	if s.outErr == nil {
		s.outErr = s.out.Write(reply)
	}
}

func (s *session) refuse(err error) { s.send(fields{"error": oneLine(err)}) }

// pick looks up a name that the client chose.
func pick[T any](kind, name string, choices map[string]T) (T, error) {
	choice, ok := choices[name]
	if !ok {
		names := strings.Join(slices.Sorted(maps.Keys(choices)), ", ")
		return choice, fmt.Errorf("unknown %s %.40q: want one of %s", kind, name, names)
	}
	return choice, nil
}

// oneLine makes an error fit a msgpack string, whatever of the request it quotes.
func oneLine(err error) string {
	return fmt.Sprintf("%.1000s", strings.ToValidUTF8(strings.Join(strings.Fields(err.Error()), " "), "?"))
}
