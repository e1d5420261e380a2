package referee

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/bom"
)

// Relay plays a game in cg-brutaltester's old mode, in which the tester runs
// the bots and passes lines between them and the referee. There are no time
// limits, because the tester itself waits for a bot without one. The caller
// ends the game by writing the result's EndLine.
func (r *Referee) Relay(ctx context.Context, in io.Reader, out io.Writer) (*Result, error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	tester := series.NewLineReader(bom.NewReader(in))
	table := &arena.Table{
		Spec: r.Game.Spec, Setup: r.Setup, Record: r.Record,
		Limits: arena.Limits{FirstTurn: math.MaxInt64, Turn: math.MaxInt64},
	}
	var err error
	if table.Setup.Seed, err = r.awaitStart(tester); err != nil {
		return nil, err
	}
	for seat := range r.Game.Spec.Players {
		bot := &relayed{seat: seat, tester: tester, out: out, abort: abort}
		table.Players = append(table.Players, arena.Player{Name: fmt.Sprintf("player %d", seat+1), Bot: bot})
	}
	outcome, err := series.Play(ctx, r.Game, table)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return &Result{Outcome: outcome, Stderr: make([][]string, len(table.Players))}, err
}

// awaitStart reads up to "###Start", and returns the game's seed.
func (r *Referee) awaitStart(tester *series.LineReader) (seed int64, err error) {
	seed = r.Setup.Seed
	start := fmt.Sprintf("###Start %d", r.Game.Spec.Players)
	for {
		lines, err := tester.Read(1)
		if err != nil {
			return 0, fmt.Errorf("without -p1 and -p2, stdin must bring cg-brutaltester's %q: %w", start, err)
		}
		line := strings.Join(strings.Fields(lines[0]), " ")
		if text, ok := strings.CutPrefix(line, "###Seed "); ok {
			if seed, err = strconv.ParseInt(text, 10, 64); err != nil {
				return 0, fmt.Errorf("the seed %.60q is not a 64-bit integer", text)
			}
		} else if line == start {
			return seed, nil
		} else if line != "" {
			return 0, fmt.Errorf("read %.60q on stdin, want \"###Seed N\" or %q", line, start)
		}
	}
}

// maxSkippedPieces bounds the skipping of overlong lines, at 256 MiB.
const maxSkippedPieces = 4096

// relayed is a bot on the far side of the tester.
type relayed struct {
	seat    int
	tester  *series.LineReader
	out     io.Writer
	abort   context.CancelCauseFunc
	request []byte
}

func (b *relayed) Ask(_ context.Context, input []byte, count int, _ time.Duration) (lines []string, err error) {
	b.request = fmt.Appendf(b.request[:0], "###Input %d\n%s###Output %d %d\n", b.seat, input, b.seat, count)
	if _, err = b.out.Write(b.request); err == nil {
		lines, err = b.readAnswer(count)
	}
	if err != nil && !errors.Is(err, series.ErrEndless) {
		b.abort(fmt.Errorf("lost the tester while player %d was to answer: %w", b.seat+1, err))
	}
	return lines, err
}

// readAnswer reads to the end of an answer even if a line is too long, because
// another player's answer comes next on the same stream.
func (b *relayed) readAnswer(count int) (lines []string, fault error) {
	for pieces := 0; len(lines) < count; {
		line, err := b.tester.Read(1)
		switch {
		case err == nil:
			lines = append(lines, line...)
		case !errors.Is(err, series.ErrEndless):
			return nil, err
		case pieces == maxSkippedPieces:
			return nil, errors.New("it sent a line without end")
		default:
			fault, pieces = err, pieces+1
		}
	}
	return lines, fault
}

func (b *relayed) Close() int64 { return 0 }

// EndLine ranks the seats as the old mode does: best first, with those that tie written together.
func (r *Result) EndLine() string {
	tiers := make([]string, len(r.Places))
	for seat, rank := range r.ranks() {
		tiers[rank] += strconv.Itoa(seat)
	}
	tiers = slices.DeleteFunc(tiers, func(tier string) bool { return tier == "" })
	return "###End " + strings.Join(tiers, " ") + "\n"
}
