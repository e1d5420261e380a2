package env

import (
	"bufio"
	"fmt"
	"io"
)

// Scanner reads the words and integers of a text protocol without allocating.
// After an error every read returns a zero value, so check Err once a turn.
type Scanner struct {
	in   *bufio.Reader
	word [24]byte
	err  error
}

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner { return &Scanner{in: bufio.NewReader(r)} }

// Err returns the first error. Input that ends inside a turn is io.ErrUnexpectedEOF.
func (s *Scanner) Err() error { return s.err }

// More waits for the next word and reports whether there is one.
func (s *Scanner) More() bool {
	for s.err == nil {
		c, err := s.in.ReadByte()
		if err != nil {
			return false
		}
		if c > ' ' {
			return s.in.UnreadByte() == nil
		}
	}
	return false
}

// Word returns the next word, which is valid until the next read.
func (s *Scanner) Word() []byte {
	if !s.More() {
		s.Fail(io.ErrUnexpectedEOF)
		return nil
	}
	for n := range s.word {
		c, err := s.in.ReadByte()
		if err != nil || c <= ' ' {
			return s.word[:n]
		}
		s.word[n] = c
	}
	s.Fail(fmt.Errorf("the word %q... is too long", s.word[:]))
	return nil
}

// Int returns the next word as an integer from lo to hi. After an error it returns lo.
func (s *Scanner) Int(lo, hi int) int {
	word := s.Word()
	digits, sign, n := word, 1, 0
	if len(word) > 0 && word[0] == '-' {
		digits, sign = word[1:], -1
	}
	ok := len(digits) > 0 && len(digits) < 10
	for _, c := range digits {
		ok = ok && c >= '0' && c <= '9'
		n = n*10 + sign*int(c-'0')
	}
	if !ok || n < lo || n > hi {
		s.Fail(fmt.Errorf("read %q, want an integer from %d to %d", word, lo, hi))
		return lo
	}
	return n
}

// Fail records err unless there is an earlier error.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
