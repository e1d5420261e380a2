package arena

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/broadside/broadside/internal/replay"
)

// maxStderrBytes is how much is kept of the end of one turn's stderr.
const maxStderrBytes = 32 << 10

// A saved game keeps the end of each turn's stderr, and less of it if the game is long.
const (
	savedBytesPerTurn = 4 << 10
	savedBytesPerGame = 512 << 10
	cutMark           = "[...]"
)

// recordStderr adds a player's stderr, which has an entry for each time that it was asked, to those turns.
func recordStderr(turns []replay.Turn, seat int, texts []string) {
	most := max(len(cutMark), min(savedBytesPerTurn, savedBytesPerGame/max(1, len(texts))))
	for i := range turns {
		turn := &turns[i]
		if turn.Inputs[seat] == "" || len(texts) == 0 {
			continue
		}
		text := texts[0]
		if texts = texts[1:]; text == "" {
			continue
		}
		if len(text) > most {
			text = cutMark + strings.ToValidUTF8(text[len(text)-most+len(cutMark):], "")
		}
		if turn.Stderr == nil {
			turn.Stderr = make([]string, len(turn.Inputs))
		}
		turn.Stderr[seat] = text
	}
}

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
