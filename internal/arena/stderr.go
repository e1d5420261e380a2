package arena

import (
	"bytes"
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

func (s *stderrTail) lastLine() string {
	text := strings.TrimSpace(s.String())
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}
