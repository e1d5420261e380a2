package replay

import (
	"fmt"
	"io"
	"strings"

	"github.com/broadside/broadside/env"
)

const (
	maxDumpLines = 500_000
	// A protocol may have empty lines, and spaces around its words, but further ones only cost time.
	maxBlankRun = 16
	maxMargin   = 200
)

// line is a line of a dump, without its end.
type line struct {
	text   string
	number int
}

// dumpLines cuts a text into lines. Browsers turn some spaces into no-break ones.
func dumpLines(text string) (all []line, _ error) {
	number, blanks := 0, 0
	for text := range strings.Lines(strings.TrimRight(strings.ReplaceAll(text, "\u00a0", " "), " \t\r\n")) {
		number++
		blanks++
		if strings.TrimSpace(text) != "" {
			blanks = 0
		}
		if blanks > maxBlankRun {
			continue
		}
		if len(all) == maxDumpLines {
			return nil, fmt.Errorf("too long: a bot's input has at most %d lines", maxDumpLines)
		}
		all = append(all, line{trimMargins(strings.TrimRight(text, "\r\n")), number})
	}
	return all, nil
}

func trimMargins(text string) string {
	text = text[:min(len(text), len(strings.TrimRight(text, " \t\r"))+maxMargin)]
	return text[max(0, len(text)-len(strings.TrimLeft(text, " \t\r"))-maxMargin):]
}

// cursor is a seat that reads a dump turn by turn. Going back takes a new cursor.
type cursor struct {
	seat  env.Seat
	turn  int // the last that it tried to read, counted from 1
	feed  lineFeed
	in    *env.Scanner
	check func(env.Seat) error
}

// failedCheck is the error of a game's own check, which says that turns are missing.
type failedCheck struct{ error }

func (d *dump) newCursor() *cursor {
	c := &cursor{seat: d.game.Spec.NewSeat(d.league), feed: lineFeed{lines: d.lines}}
	c.in = env.NewScanner(&c.feed)
	if newCheck := d.game.Records.NewCheck; newCheck != nil {
		c.check = newCheck()
	}
	return c
}

// read takes in the next turn, or returns io.EOF.
func (c *cursor) read() error {
	c.turn++
	if err := c.seat.Read(c.in); err != nil {
		return err
	}
	if c.turn > maxEntries {
		return errTooLong
	}
	if c.check != nil {
		if err := c.check(c.seat); err != nil {
			return failedCheck{err}
		}
	}
	return nil
}

// work measures what the cursor has done, in turns of a usual size.
func (c *cursor) work() int { return c.turn + c.feed.bytes/1024 + c.feed.given/64 }

// lineFeed gives a line at a time, so that a Scanner does not read past its turn.
type lineFeed struct {
	lines        []line
	given, bytes int
	rest         string // of the last line given
	open         bool   // whether that line's end is still to come
}

func (f *lineFeed) Read(p []byte) (int, error) {
	if !f.open {
		if f.given == len(f.lines) {
			return 0, io.EOF
		}
		f.rest, f.open = f.lines[f.given].text, true
		f.given++
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	if n < len(p) {
		p[n], f.open = '\n', false
		n++
	}
	f.bytes += n
	return n, nil
}
