package arena

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

// maxStderrBytes is how much is kept of the end of one turn's stderr.
const maxStderrBytes = 32 << 10

// stderrTail takes any amount of text, and keeps the end.
type stderrTail struct {
	mu   sync.Mutex
	text []byte
}

func (s *stderrTail) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = append(s.text, p...)
	if extra := len(s.text) - maxStderrBytes; extra > 0 {
		s.text = append(s.text[:0], s.text[extra:]...)
	}
	return len(p), nil
}

// takeLines removes and returns the whole lines, leaving one that is still being written.
func (s *stderrTail) takeLines() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := bytes.LastIndexByte(s.text, '\n') + 1
	lines := string(s.text[:end])
	s.text = append(s.text[:0], s.text[end:]...)
	return lines
}

func (s *stderrTail) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.text)
}

// traceHeadings open the stack traces that put their cause first: Go's, Java's, C#'s and Rust's.
var traceHeadings = []string{"panic: ", "fatal error: ", "Exception in thread ", "Unhandled exception", "thread '"}

// lastWords is the line most likely to say why the program ended.
func (s *stderrTail) lastWords() string {
	lines := strings.Split(strings.TrimSpace(s.String()), "\n")
	for _, line := range slices.Backward(lines) {
		if slices.ContainsFunc(traceHeadings, func(heading string) bool { return strings.HasPrefix(line, heading) }) {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[len(lines)-1])
}
