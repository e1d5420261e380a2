package series

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	maxLineBytes = 64 << 10
	// As on CodinGame, spare lines count as later answers. No game needs this many.
	maxSpareLines = 1000
)

// ErrEndless marks output that goes on and on.
var ErrEndless = errors.New("wrote without end")

// LineReader reads a bot's answers in bounded memory.
type LineReader struct{ in *bufio.Reader }

// NewLineReader returns a LineReader that reads from r.
func NewLineReader(r io.Reader) *LineReader {
	return &LineReader{bufio.NewReaderSize(r, maxLineBytes)}
}

// Read returns count whole lines, without their LF or CRLF.
func (r *LineReader) Read(count int) ([]string, error) {
	lines := make([]string, 0, count)
	for len(lines) < count {
		line, err := r.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return nil, fmt.Errorf("%w: a line is over %d bytes", ErrEndless, maxLineBytes)
		}
		if err != nil {
			return nil, &cutAnswer{err, len(lines), count, string(line)}
		}
		lines = append(lines, strings.TrimRight(string(line), "\r\n"))
	}
	return lines, nil
}

// checkSpare refuses a flood of lines that were not asked for.
func (r *LineReader) checkSpare() error {
	spare, _ := r.in.Peek(r.in.Buffered()) // cannot fail
	if bytes.Count(spare, []byte{'\n'}) > maxSpareLines {
		return fmt.Errorf("%w: over %d lines that were not asked for", ErrEndless, maxSpareLines)
	}
	return nil
}

// cutAnswer says how far an answer had come when reading failed.
type cutAnswer struct {
	cause       error
	got, wanted int
	partial     string
}

func (c *cutAnswer) Unwrap() error { return c.cause }
func (c *cutAnswer) Error() string { return c.cause.Error() + c.progress() }

func (c *cutAnswer) progress() string {
	switch {
	case c.partial != "":
		return fmt.Sprintf(", in the middle of the line %.60q", c.partial)
	case c.got > 0:
		return fmt.Sprintf(", after %d of %d lines", c.got, c.wanted)
	}
	return ""
}
