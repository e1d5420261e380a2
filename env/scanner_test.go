package env

import (
	"errors"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

func TestScannerReadsAcrossAnyWhitespace(t *testing.T) {
	s := NewScanner(iotest.OneByteReader(strings.NewReader(" 12\r\n\tSHIP  -3\n007")))
	a, word := s.Int(0, 12), string(s.Word())
	if b, c := s.Int(-3, 0), s.Int(0, 9); a != 12 || word != "SHIP" || b != -3 || c != 7 {
		t.Errorf("read %d %s %d %d", a, word, b, c)
	}
	if s.More() || s.Err() != nil {
		t.Errorf("a clean end gives %v", s.Err())
	}
	if s.Word(); s.Err() != io.ErrUnexpectedEOF {
		t.Errorf("reading past the end gives %v", s.Err())
	}
}

// A bot that waited for more input after its turn's last line would never answer.
func TestScannerStopsAtTheEndOfTheLine(t *testing.T) {
	rest := strings.NewReader("next turn")
	if NewScanner(io.MultiReader(strings.NewReader("5\n"), rest)).Int(0, 9) != 5 || rest.Len() != int(rest.Size()) {
		t.Error("the scanner read on into the next turn")
	}
}

func TestScannerKeepsItsFirstError(t *testing.T) {
	for _, word := range []string{"10", "-1", "-", "+5", "5x", "5.0", "4294967301", strings.Repeat("0", 100)} {
		s := NewScanner(strings.NewReader(word + " 5 5"))
		first, err := s.Int(1, 9), s.Err()
		s.Fail(errors.New("a later error"))
		if err == nil || first != 1 || s.Int(2, 9) != 2 || s.More() || s.Err() != err {
			t.Errorf("%q: read %d with error %v, then %v", word, first, err, s.Err())
		}
	}
}

func TestScannerDoesNotAllocate(t *testing.T) {
	s := NewScanner(strings.NewReader(strings.Repeat("BARREL -15\n", 1000)))
	if allocs := testing.AllocsPerRun(500, func() { s.Word(); s.Int(-20, 20) }); allocs != 0 || s.Err() != nil {
		t.Errorf("%v allocations, error %v", allocs, s.Err())
	}
}

func FuzzScanner(f *testing.F) {
	integer := regexp.MustCompile(`^-?[0-9]{1,9}$`)
	f.Add("3\n-14 0\r\n", int32(-20), int32(20))
	f.Add("999999999 1000000000 SHIP", int32(0), int32(math.MaxInt32))
	f.Fuzz(func(t *testing.T, text string, lo, hi int32) {
		s := NewScanner(strings.NewReader(text))
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }) {
			want, _ := strconv.Atoi(word)
			valid := integer.MatchString(word) && want >= int(lo) && want <= int(hi)
			if !valid {
				want = int(lo)
			}
			if got := s.Int(int(lo), int(hi)); got != want || valid != (s.Err() == nil) {
				t.Fatalf("%q from %d to %d: got %d, %v", word, lo, hi, got, s.Err())
			}
			if !valid {
				break
			}
		}
		if s.More() {
			t.Fatalf("%q has more words than it should", text)
		}
	})
}
