package env

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// longestText bounds a word or a line, in bytes.
const longestText = 1 << 20

var errTooLong = errors.New("a word or a line is over 1 MiB")

// Scanner reads the words, integers and lines of a text protocol. It allocates
// only for text that is longer than any before, and what it returns is valid
// until the next read. After an error every read returns a zero value, so
// check Err once a turn.
type Scanner struct {
	in      *bufio.Reader
	text    *[]byte // behind a pointer, so that Scanners can be compared
	midLine bool    // whether the last word's line has not ended yet
	err     error
}

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner {
	text := make([]byte, 0, 256)
	return &Scanner{in: bufio.NewReader(r), text: &text}
}

// Err returns the first error. Input that ends inside a turn is io.ErrUnexpectedEOF.
func (s *Scanner) Err() error { return s.err }

// More waits for the next word and reports whether there is one. It leaves the white space before it for Line.
func (s *Scanner) More() bool {
	for n := 1; s.err == nil; n++ {
		ahead, err := s.in.Peek(n)
		if err == bufio.ErrBufferFull {
			_, _ = s.in.ReadByte()
			n -= 2
		} else if err != nil || ahead[n-1] > ' ' {
			return err == nil
		}
	}
	return false
}

// Word returns the next word.
func (s *Scanner) Word() []byte {
	for word := (*s.text)[:0]; s.err == nil; {
		if c, err := s.in.ReadByte(); c > ' ' {
			word = append(word, c)
			if len(word) > longestText {
				s.Fail(errTooLong)
			}
		} else if len(word) > 0 {
			*s.text, s.midLine = word, c != '\n'
			return word
		} else if err != nil {
			s.Fail(io.ErrUnexpectedEOF)
		}
	}
	return nil
}

// Rest returns what follows the last word on its line, without the white space around it. That may be nothing.
func (s *Scanner) Rest() []byte {
	if !s.midLine {
		return nil
	}
	rest, _ := s.toLineEnd()
	return bytes.TrimSpace(rest)
}

// Line returns the next line with all its spaces, but without its "\n" or "\r\n".
// If the last word's line has more words on it, it returns those instead.
func (s *Scanner) Line() []byte {
	if rest := s.Rest(); len(rest) > 0 {
		return rest
	}
	line, found := s.toLineEnd()
	if !found {
		s.Fail(io.ErrUnexpectedEOF)
	}
	return line
}

func (s *Scanner) toLineEnd() (text []byte, found bool) {
	s.midLine = false
	for text = (*s.text)[:0]; s.err == nil; {
		c, err := s.in.ReadByte()
		if err != nil || c == '\n' {
			*s.text = text
			return bytes.TrimSuffix(text, []byte("\r")), err == nil || len(text) > 0
		}
		text = append(text, c)
		if len(text) > longestText {
			s.Fail(errTooLong)
		}
	}
	return nil, false
}

// Int returns the next word as an integer from lo to hi, of up to 18 digits. After an error it returns lo.
func (s *Scanner) Int(lo, hi int) int {
	word := s.Word()
	digits, sign, n := word, int64(1), int64(0)
	if len(word) > 0 && word[0] == '-' {
		digits, sign = word[1:], -1
	}
	ok := len(digits) > 0 && len(digits) < 19
	for _, c := range digits {
		ok = ok && c >= '0' && c <= '9'
		n = n*10 + sign*int64(c-'0')
	}
	if !ok || n < int64(lo) || n > int64(hi) {
		s.Fail(fmt.Errorf("read %.40q, want an integer from %d to %d", word, lo, hi))
		return lo
	}
	return int(n)
}

// Fail records err unless there is an earlier error.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
