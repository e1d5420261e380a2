package server

import (
	"bytes"
	"io"
	"time"

	"github.com/broadside/broadside/internal/storage/frame"
)

// A pause ends a run of bytes that are no request, and a longer one a request that is cut short.
const (
	junkPause    = 200 * time.Millisecond
	requestPause = 2 * time.Second
)

// input cuts a stream into requests. Unlike frame.Format.Read it does not trust
// a bad header's length, so whatever a client sends, it gets a reply and its
// next request is found.
type input struct {
	from   io.Reader
	pause  time.Duration // requestPause, except in tests
	unread []byte
	chunk  [64 << 10]byte
	late   chan readResult // a read that outlasted a pause
	err    error
}

type readResult struct {
	n   int
	err error
}

func (in *input) read() readResult {
	n, err := in.from.Read(in.chunk[:])
	return readResult{n, err}
}

// more reads once, and reports false at the end or after a pause. A pause of 0 never ends.
func (in *input) more(pause time.Duration) bool {
	if in.err != nil {
		return false
	}
	var result readResult
	if pause == 0 && in.late == nil {
		result = in.read()
	} else {
		if in.late == nil {
			in.late = make(chan readResult, 1)
			go func(late chan<- readResult) { late <- in.read() }(in.late)
		}
		var timeout <-chan time.Time
		if pause > 0 {
			timeout = time.After(pause)
		}
		select {
		case result = <-in.late:
			in.late = nil
		case <-timeout:
			return false
		}
	}
	in.unread, in.err = append(in.unread, in.chunk[:result.n]...), result.err
	return result.n > 0 || result.err == nil
}

// wait reports whether anything more arrives.
func (in *input) wait() bool {
	for len(in.unread) == 0 && in.more(0) {
	}
	return len(in.unread) > 0
}

// wanted is the size of the request at the front, as far as it is known, or 0 if there can be none.
func (in *input) wanted() int {
	if n := min(len(in.unread), len(requestFormat.Magic)); string(in.unread[:n]) != requestFormat.Magic[:n] {
		return 0
	}
	if len(in.unread) < frame.HeaderSize {
		return frame.HeaderSize
	}
	if size := frame.BodySize(in.unread); size <= int64(requestFormat.MaxSize) {
		return frame.HeaderSize + int(size)
	}
	return 0
}

// next decodes the request at the front, or passes over it and says why.
func (in *input) next(r *request) error {
	for len(in.unread) < in.wanted() && in.more(in.pause) {
	}
	data := in.unread
	if size := in.wanted(); size > 0 && size <= len(data) {
		data = data[:size]
	}
	err := requestFormat.Unmarshal(data, r)
	if err == nil || frame.Intact(data) { // the checksum vouches for the length, whatever the body says
		in.unread = in.unread[len(data):]
	} else {
		in.skip()
	}
	return err
}

// skip drops a bad request: all up to the next magic, or up to a pause. While
// an oversized body is due it waits longer, so that a slow sender gets one reply.
func (in *input) skip() {
	magic, due := []byte(requestFormat.Magic), int64(0)
	if len(in.unread) >= frame.HeaderSize && bytes.HasPrefix(in.unread, magic) && in.wanted() == 0 {
		due = frame.HeaderSize + frame.BodySize(in.unread) - int64(len(in.unread))
	}
	for in.unread = in.unread[1:]; ; {
		if at := bytes.Index(in.unread, magic); at >= 0 {
			in.unread = in.unread[at:]
			return
		}
		in.unread = in.unread[max(len(in.unread)-len(magic)+1, 0):]
		kept, pause := len(in.unread), min(junkPause, in.pause)
		if due > 0 {
			pause = in.pause
		}
		if !in.more(pause) {
			in.unread = nil
			return
		}
		due -= int64(len(in.unread) - kept)
	}
}
