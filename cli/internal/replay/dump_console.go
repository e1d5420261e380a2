package replay

import (
	"errors"
	"regexp"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
)

// consoleTurn is what the IDE's console shows of one of a bot's turns.
type consoleTurn struct {
	stderr []line // its echoed input, among its own debug lines
	stdout []line // its answer, and whatever follows until the next heading
}

// consoleTurns cuts a paste at its headings. It reports whether there are any.
func consoleTurns(lines []line) (turns []consoleTurn, pasted bool) {
	turn, start := consoleTurn{}, 0
	section := &turn.stderr // a paste may lack its first heading
	for i := 0; i <= len(lines); i++ {
		heading := "standard error stream" // which also ends the last turn
		if i < len(lines) {
			heading = headingOf(lines[i].text)
			pasted = pasted || heading != ""
		}
		if heading == "" {
			continue
		}
		if section != nil {
			*section = lines[start:i]
		}
		section, start = nil, i+1
		switch {
		case heading == "standard error stream":
			if len(turn.stderr) > 0 {
				turns = append(turns, turn)
			}
			turn, section = consoleTurn{}, &turn.stderr
		case heading == "standard output stream" && turn.stdout == nil: // a later one is another player's
			section = &turn.stdout
		}
	}
	return turns, pasted
}

var consoleHeading = regexp.MustCompile(`(?i)^\s*(standard (?:error|output) stream|game (?:summary|information))\s*:\s*$`)

func headingOf(text string) string {
	if found := consoleHeading.FindStringSubmatch(text); found != nil {
		return strings.ToLower(found[1])
	}
	return ""
}

// sortConsole leaves, of a paste from the console, only the lines that the bot read.
// It reports whether the paste also gave all of the bot's answers.
func (d *dump) sortConsole() (answered bool, _ error) {
	turns, pasted := consoleTurns(d.lines)
	if !pasted {
		return false, nil
	}
	if len(turns) > maxEntries {
		return false, errTooLong
	}
	d.lines = nil
	s := consoleSorter{dump: d, shapes: shapesOf(d.game.Spec, d.league), budget: totalBudget}
	answered = true
	for i, turn := range turns {
		likely := s.shapes.keep(turn.stderr, byWords)
		if !s.take(turn.stderr) {
			// Reading these lines as a dump will guess an answer that was not understood, or say what is wrong.
			if len(likely) > 0 {
				d.lines, answered, s.budget = append(d.lines, likely...), false, 0
			}
			continue
		}
		answer, found := d.answerIn(turn.stdout, s.live.seat)
		d.answers, answered = append(d.answers, answer), answered && (found || i == len(turns)-1)
	}
	if len(d.lines) == 0 {
		return false, errors.New("the console's text has no input of " + d.game.Spec.Name +
			": have the bot write every line that it reads to stderr" + whichGame)
	}
	return answered, nil
}

// consoleSorter tells input from debug lines by what a seat can read.
type consoleSorter struct {
	*dump
	shapes shapes
	live   *cursor // after the turns taken so far, or nil if a failed try has spoiled it
	last   pick    // a bot prints alike on every turn, so this is tried first
	budget int
}

// pick is a guess at a turn's input: the lines that a filter keeps, less some at the start.
type pick struct {
	filter filter
	skip   int
}

// take adds the input among a turn's lines to the dump, and reports whether it found any.
func (s *consoleSorter) take(stderr []line) bool {
	if s.try(s.shapes.keep(stderr, s.last.filter), s.last) {
		return true
	}
	for filter := range filters {
		kept := s.shapes.keep(stderr, filter)
		for skip := range kept {
			if p := (pick{filter, skip}); p != s.last && s.try(kept, p) {
				return true
			}
		}
	}
	return false
}

func (s *consoleSorter) try(kept []line, p pick) bool {
	if s.budget <= 0 || p.skip >= len(kept) {
		return false
	}
	if s.live == nil {
		s.live = s.cursorAfter(s.answers)
	}
	c, start := s.live, s.live.feed.given
	c.feed.lines, c.feed.given = kept[p.skip:], 0
	err := c.read()
	input := c.feed.lines[:c.feed.given]
	c.feed.given += start
	if err != nil {
		const newCursorWork = 16
		s.live, s.budget = nil, s.budget-c.work()-newCursorWork
		return false
	}
	s.lines, s.last = append(s.lines, input...), p
	return true
}

// answerIn sets on a seat the answer that a bot's output starts with, and reports whether it was understood.
func (d *dump) answerIn(stdout []line, seat env.Seat) (_ records.Answer, found bool) {
	var written []string
	for _, l := range stdout {
		if words := strings.Fields(strings.TrimPrefix(l.text, ">")); len(words) > 0 {
			written = append(written, strings.Join(words, " "))
		}
	}
	found = seat.ReadAnswer(written) == nil
	if !found {
		options, _ := choices(d.game.Spec, seat)
		options[0](seat)
	}
	given := seat.Clone()
	return func(seat env.Seat) { seat.Follow(given) }, found
}
