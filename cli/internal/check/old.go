package check

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// playOld runs a referee in cg-brutaltester's old mode, in which the tester passes it the bots' answers.
func (c *Check) playOld(ctx context.Context, s script) (*transcript, error) {
	p, err := c.start(ctx, s, nil, nil, nil)
	if err != nil {
		return nil, err
	}
	t := &transcript{seats: make([][]request, len(s.seats))}
	t.failure = t.relay(s, p.stdout, p)
	p.finish(t)
	return t, ctx.Err()
}

// relay answers a referee until it gives the ranks, or asks for something that the script does not have.
func (t *transcript) relay(s script, in io.Reader, out io.Writer) error {
	reader, seats := newLineReader(in), len(s.seats)
	opening := []string{fmt.Sprint("###Seed ", s.seed), fmt.Sprint("###Start ", seats)}
	if s.seedless {
		opening = opening[1:]
	}
	reader.answer(out, opening)
	unread, listener := make([][]string, seats), nobody
	for {
		line, err := reader.next()
		if err != nil {
			return err
		}
		word, seat, count := parseCommand(line, seats)
		switch {
		case word == "###Input":
			listener = seat
		case word == "###Error", word == "###Output" && count == 0:
			listener = nobody
		case word == "###Output":
			t.seats[seat] = append(t.seats[seat], request{unread[seat], count})
			if t.departs(s, seat) {
				return nil
			}
			reader.answer(out, s.seats[seat][len(t.seats[seat])-1].Answer)
			unread[seat], listener = nil, nobody
		case word == "###End":
			t.ranks, err = parseEnd(line, seats)
			return err
		case listener != nobody && !isCommand(line):
			unread[listener] = append(unread[listener], line)
		case strings.TrimSpace(line) != "":
			return fmt.Errorf("printed nonsense: %.80q, where the old mode has ###Input P, ###Output P K or ###End"+
				" for the players 0 to %d", line, seats-1)
		}
	}
}

// isCommand lets a map's row of walls pass as input, though it starts with ###.
func isCommand(line string) bool {
	return slices.ContainsFunc([]string{"###Input", "###Output", "###Error", "###End"}, func(word string) bool {
		return strings.HasPrefix(line, word)
	})
}

// parseCommand returns no word for a line that is not a well-formed command.
func parseCommand(line string, seats int) (word string, seat, count int) {
	if !isCommand(line) {
		return "", 0, 0
	}
	words := strings.Fields(line)
	number := func(i int) int {
		if i < len(words) {
			if n, err := strconv.Atoi(words[i]); err == nil {
				return n
			}
		}
		return -1
	}
	word, seat, count = words[0], number(1), number(2)
	if word != "###End" && (seat < 0 || seat >= seats) || word == "###Output" && count < 0 {
		return "", 0, 0
	}
	return word, seat, count
}

// parseEnd returns how many players stand above each.
func parseEnd(line string, seats int) ([]int, error) {
	tiers := strings.Fields(line)[1:]
	listed := []byte(strings.Join(tiers, ""))
	slices.Sort(listed)
	if string(listed) != "0123"[:seats] {
		return nil, fmt.Errorf("printed nonsense: %.80q does not list each of the players 0 to %d once", line, seats-1)
	}
	ranks, above := make([]int, seats), 0
	for _, tier := range tiers {
		for _, digit := range tier {
			ranks[digit-'0'] = above
		}
		above += len(tier)
	}
	return ranks, nil
}
