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
	s.Word()
	if s.Err() != io.ErrUnexpectedEOF {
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
	allocs := testing.AllocsPerRun(400, func() { s.More(); s.Word(); s.Int(-20, 20); s.Line() })
	if allocs != 0 || s.Err() != nil {
		t.Errorf("%v allocations, error %v", allocs, s.Err())
	}
}

func TestScannerReadsLinesAmongWords(t *testing.T) {
	const input = "3 \n  #.# \n\n#\nSAY  hello there\nSAY\nSAY so\n7\n last"
	for _, end := range []string{"\n", "\r\n"} {
		s := NewScanner(iotest.OneByteReader(strings.NewReader(strings.ReplaceAll(input, "\n", end))))
		var got []string
		for _, read := range []func() []byte{
			s.Word, s.Line, s.Line, s.Line, s.Word, s.Line, s.Word, s.Rest, s.Word, s.Rest, s.Word, s.Line,
		} {
			s.More() // must take nothing away
			got = append(got, string(read()))
		}
		const want = "3|  #.# ||#|SAY|hello there|SAY||SAY|so|7| last"
		if strings.Join(got, "|") != want || s.Err() != nil {
			t.Errorf("read %q (error %v), want %q", got, s.Err(), want)
		}
		s.Line()
		if s.Err() != io.ErrUnexpectedEOF {
			t.Errorf("a line past the end gives %v", s.Err())
		}
	}
}

func TestScannerReadsLongTextUpToItsLimit(t *testing.T) {
	for name, read := range map[string]func(*Scanner) []byte{"Word": (*Scanner).Word, "Line": (*Scanner).Line} {
		long := strings.Repeat("x", longestText)
		s := NewScanner(strings.NewReader(long + "\n" + long + "x\n"))
		if got := read(s); string(got) != long {
			t.Errorf("%s read %d bytes (error %v)", name, len(got), s.Err())
		}
		if read(s) != nil || s.Err() == nil || len(s.Err().Error()) > 100 {
			t.Errorf("%s past the limit gives %.200v", name, s.Err())
		}
	}
	if s := NewScanner(strings.NewReader(strings.Repeat(" ", 10000) + "4")); !s.More() || s.Int(0, 9) != 4 {
		t.Errorf("a word after much white space is lost: %v", s.Err())
	}
}

func FuzzScannerLine(f *testing.F) {
	f.Add(" a b\r\n\nc")
	f.Fuzz(func(t *testing.T, text string) {
		s := NewScanner(strings.NewReader(text))
		for line := range strings.Lines(text) {
			want := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
			if got := s.Line(); string(got) != want || s.Err() != nil {
				t.Fatalf("read %q (error %v), want %q", got, s.Err(), want)
			}
		}
	})
}

func FuzzScanner(f *testing.F) {
	integer := regexp.MustCompile(`^-?[0-9]{1,18}$`)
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

func BenchmarkScanner(b *testing.B) {
	const words = 8000
	input := strings.Repeat("12 BARREL 15 7 20 0 0 0\n", words/8)
	for b.Loop() {
		for s := NewScanner(strings.NewReader(input)); s.More(); {
			s.Int(0, 99)
			s.Word()
			for range 6 {
				s.Int(0, 99)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
}
