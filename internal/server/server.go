// Package server offers the gym to other languages, by the protocol in docs/protocol.md.
package server

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/arena"
)

// session is one client's conversation.
type session struct {
	table games.Table
	log   io.Writer
	// findOpponent is findOpponent, except in tests that must not run what a request names.
	findOpponent func(game *games.Game, text string, log io.Writer) (*arena.Player, error)

	game          *games.Game
	batch         *gym.Batch
	opponent      *arena.Player
	actions       []int
	present, last recorder
	stepped       stepReply
}

type operation struct {
	needsBatch bool
	do         func(*session, *request) (any, error)
}

var operations = map[string]operation{
	"describe": {false, describe},
	"builtin":  {false, builtin},
	"open":     {false, (*session).open},
	"reset":    {true, (*session).reset},
	"step":     {true, (*session).step},
	"observe":  {true, (*session).observe},
	"copy":     {true, (*session).copy},
	"render":   {true, (*session).render},
	"answers":  {true, (*session).answers},
	"advise":   {true, (*session).advise},
	"close":    {false, func(*session, *request) (any, error) { return fields{}, nil }},
}

// Serve answers requests until one says close or the input ends. It tells log which models it picks.
func Serve(table games.Table, in io.Reader, out, log io.Writer) error {
	s := &session{table: table, log: log, findOpponent: findOpponent}
	return s.serve(&input{from: in, pause: requestPause}, out)
}

func (s *session) serve(in *input, to io.Writer) error {
	defer s.closeBatch()
	out := &output{to: to}
	for in.wait() {
		var r request
		var reply any
		err := in.next(&r)
		if err == nil {
			reply, err = s.handle(&r)
		}
		if err != nil {
			reply = fields{"error": oneLine(err)}
		}
		if err := out.write(reply); err != nil {
			return err
		}
		if err == nil && r.Op == "close" {
			return nil
		}
	}
	if in.err != io.EOF {
		return in.err
	}
	return nil
}

func (s *session) handle(r *request) (any, error) {
	op, err := pick("op", r.Op, operations)
	if err != nil {
		return nil, err
	}
	if op.needsBatch && s.batch == nil {
		return nil, errors.New("no batch is open: send open first")
	}
	return op.do(s, r)
}

func (s *session) closeBatch() {
	if s.batch != nil {
		s.batch.Close()
	}
	if s.opponent != nil {
		s.opponent.Close()
	}
}

// pick looks up a name that the client chose.
func pick[T any](kind, name string, choices map[string]T) (T, error) {
	choice, ok := choices[name]
	if !ok {
		return choice, fmt.Errorf("unknown %s %.40q: want one of %s", kind, name, strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice, nil
}

// oneLine makes an error fit a msgpack string, whatever of the request it quotes.
func oneLine(err error) string {
	return fmt.Sprintf("%.1000s", strings.ToValidUTF8(strings.Join(strings.Fields(err.Error()), " "), "?"))
}
