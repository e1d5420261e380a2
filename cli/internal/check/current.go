package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// playCurrent runs a referee in cg-brutaltester's current mode, in which it starts the bots itself.
func (c *Check) playCurrent(ctx context.Context, s script) (*transcript, error) {
	var args []string
	for seat, exchanges := range s.seats {
		command, err := c.bots.prepare(seat, exchanges)
		if err != nil {
			return nil, err
		}
		args = append(args, fmt.Sprint("-p", seat+1), command)
	}
	args = append(args, "-d", fmt.Sprint("seed=", s.seed))
	p, err := c.start(ctx, s, args, c.bots.variables(), c.bots.progress)
	if err != nil {
		return nil, err
	}
	t := &transcript{}
	t.scores, t.failure = readScores(p.stdout, len(s.seats))
	p.finish(t)
	for seat, exchanges := range s.seats {
		read, err := c.bots.read(seat)
		if err != nil {
			return nil, err
		}
		t.seats = append(t.seats, requests(read, exchanges))
	}
	if errors.Is(t.failure, errHung) && c.bots.progress() == 0 {
		t.failure = fmt.Errorf("%w, and no bot was sent anything (for the old mode, add -o)", t.failure)
	}
	return t, ctx.Err()
}

// readScores passes over other text before a score, as cg-brutaltester does.
func readScores(in io.Reader, seats int) (scores []int, err error) {
	reader, other := newLineReader(in), ""
	for len(scores) < seats {
		line, err := reader.next()
		switch {
		case err != nil && other != "":
			return nil, fmt.Errorf("printed nonsense: %.80q, where the current mode has a score for each player", other)
		case err != nil:
			return nil, err
		case strings.HasPrefix(line, "###Input"):
			return nil, fmt.Errorf("printed %.80q, so it speaks the old mode: add -o", line)
		}
		for word := range strings.FieldsSeq(line) {
			score, err := strconv.Atoi(word)
			if err != nil {
				other = line
				break
			}
			scores = append(scores, score)
		}
	}
	return scores[:seats], nil
}

// requests cuts all that a bot read into turns. Whatever follows the turns that it answered is one more.
func requests(read []string, exchanges []exchange) (all []request) {
	for _, e := range exchanges {
		if len(read) < len(e.Input) || !slices.Equal(read[:len(e.Input)], e.Input) {
			break
		}
		all, read = append(all, request{input: e.Input}), read[len(e.Input):]
	}
	if len(read) > 0 {
		all = append(all, request{input: read})
	}
	return all
}
