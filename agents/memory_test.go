package agents_test

import (
	"io"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// silentSeat has a number of turns, in which it reads and answers nothing.
type silentSeat struct {
	env.Seat
	turns int
}

func (s *silentSeat) Read(*env.Scanner) error {
	s.turns--
	if s.turns < 0 {
		return io.EOF
	}
	return nil
}

func (*silentSeat) AppendAnswer(dst []byte) []byte { return dst }

// spender keeps some bytes from its first turn on, and throws others away on every turn.
type spender struct {
	keeps, wastes int
	kept, wasted  []byte
	heaps         []runtime.MemStats // after each turn's thinking
}

func (s *spender) Decide(env.Seat) {
	if s.kept == nil {
		s.kept = make([]byte, s.keeps)
	}
	for range 64 {
		s.wasted = make([]byte, s.wastes/64)
	}
	s.heaps = append(s.heaps, runtime.MemStats{})
	runtime.ReadMemStats(&s.heaps[len(s.heaps)-1])
}

func (s *spender) play(turns int) []runtime.MemStats {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	s.heaps = make([]runtime.MemStats, 0, turns)
	agents.Main(&silentSeat{turns: turns}, s)
	return s.heaps
}

func TestASubmissionThatAllocatesStaysUnder256MB(t *testing.T) {
	for turn, heap := range (&spender{keeps: 128 << 20, wastes: 8 << 20}).play(50) {
		if heap.HeapAlloc > 230<<20 {
			t.Fatalf("the heap holds %d MB on turn %d", heap.HeapAlloc>>20, turn+1)
		}
	}
}

// Whatever the first turn leaves on the heap, a buffer that grows later must not start a collection.
func TestASubmissionThatHardlyAllocatesIsNotPausedAfterItsFirstTurn(t *testing.T) {
	for keeps := 0; keeps < 4<<20; keeps += 100 << 10 {
		heaps := (&spender{keeps: keeps, wastes: 16 << 10}).play(10)
		if pauses := heaps[9].NumGC - heaps[1].NumGC; pauses > 0 {
			t.Errorf("keeping %d bytes, it was paused %d times", keeps, pauses)
		}
	}
}
