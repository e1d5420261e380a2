package check

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/broadside/broadside/internal/bom"
)

// maxText is the most that a referee may write between two answers, in bytes.
const maxText = 1 << 20

var (
	errNoResult = errors.New("stopped without a result")
	errFlood    = errors.New("printed nonsense: over 1 MiB without asking for an answer")
)

// lineReader reads what a referee writes, in bounded memory.
type lineReader struct {
	scanner *bufio.Scanner
	taken   int // the bytes since the last answer
}

func newLineReader(in io.Reader) *lineReader {
	scanner := bufio.NewScanner(bom.NewReader(in))
	scanner.Buffer(nil, maxText)
	return &lineReader{scanner: scanner}
}

// next returns a line without its LF or CRLF. Its error is errNoResult or errFlood.
func (r *lineReader) next() (string, error) {
	found := r.scanner.Scan()
	line := r.scanner.Text()
	r.taken += len(line) + 1
	switch {
	case r.taken > maxText || errors.Is(r.scanner.Err(), bufio.ErrTooLong):
		return "", errFlood
	case !found:
		return "", errNoResult
	}
	return line, nil
}

// answer writes lines, and allows the referee its full amount of text again.
// A referee that no longer reads shows at the next line, so the write's error is of no use.
func (r *lineReader) answer(out io.Writer, lines []string) {
	r.taken = 0
	_, _ = io.WriteString(out, strings.Join(lines, "\n")+"\n")
}

func lines(text string) (all []string) {
	for line := range strings.Lines(text) {
		all = append(all, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return all
}
