package series

import (
	"bytes"
	"strings"
	"sync"

	"github.com/broadside/broadside/cli/internal/replay"
)

const (
	// maxStderrBytes is how much is handed on of the end of one turn's stderr.
	maxStderrBytes = 32 << 10
	// maxTraceBytes is how far back the cause of a crash is sought. Java puts 1,024 frames after it.
	maxTraceBytes = 256 << 10
)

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
		texts = texts[1:]
		if text == "" {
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

// stderrTail takes any amount of text, and keeps the end of this turn's and the last turn's.
type stderrTail struct {
	mu   sync.Mutex
	text []byte
	turn int // where this turn's text starts
}

func (s *stderrTail) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = append(s.text, p...)
	if len(s.text) > 2*maxTraceBytes {
		s.drop(len(s.text) - maxTraceBytes)
	}
	return len(p), nil
}

func (s *stderrTail) drop(count int) {
	s.text, s.turn = append(s.text[:0], s.text[count:]...), max(0, s.turn-count)
}

// endTurn returns the turn's whole lines. One that is still being written goes to the next turn.
func (s *stderrTail) endTurn() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drop(s.turn)
	s.turn = bytes.LastIndexByte(s.text, '\n') + 1
	return lastBytes(s.text[:s.turn])
}

// rest returns the text of the last turn, once nothing more can come.
func (s *stderrTail) rest() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return lastBytes(s.text[s.turn:])
}

// recent includes the turn before, because a bot may crash between its answer and its next input.
func (s *stderrTail) recent() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.text)
}

func lastBytes(text []byte) string { return string(text[max(0, len(text)-maxStderrBytes):]) }
