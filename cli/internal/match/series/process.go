package series

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/match/crash"
	"github.com/broadside/broadside/cli/internal/match/proc"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/arena/clock"
)

// Process is an arena.Bot that is an outside program. It starts when first asked, so
// its start-up counts against its own first turn and not its opponent's.
type Process struct {
	Command []string
	// KeepStderr asks for Stderr, which has an entry for each Ask once the bot is closed.
	KeepStderr bool
	Stderr     []string

	flushes  bool // a terminal would not change when it writes, so the faster pipe will do
	watch    *program.Watch
	rewrites int // the watch's count when the program started

	cmd           *exec.Cmd
	group         *proc.Group // nil unless it is running
	clock         *clock.Clock
	stdin, stdout *os.File
	answers       *LineReader
	capture       *proc.Capture
	stderr        stderrTail
	answered      bool
	peakMemory    int64
}

// Ask implements arena.Bot.
func (p *Process) Ask(ctx context.Context, input []byte, count int, limit time.Duration) ([]string, error) {
	if p.cmd == nil {
		if err := p.start(); err != nil {
			return nil, err
		}
	} else if p.group == nil {
		return nil, errors.New("is not running")
	} else {
		p.endTurn()
	}
	lines, err := p.exchange(ctx, input, count, limit)
	if err == nil {
		p.answered = true
	} else if excuse := p.excuse(true); excuse != nil {
		return nil, excuse
	}
	return lines, err
}

func (p *Process) start() (err error) {
	p.cmd = program.Cmd(p.Command)
	if p.rewrites, err = p.watch.Check(); err != nil {
		return notPlayed{err}
	}
	if err = p.launch(); err == nil {
		p.answers, p.clock = NewLineReader(p.stdout), clock.Start()
		return nil
	}
	p.closeFiles()
	if excuse := p.excuse(true); excuse != nil {
		return excuse
	}
	switch err = fmt.Errorf("could not start: %w", err); {
	case proc.IsShortage(err):
		return notPlayed{fmt.Errorf("%w; %s", err, shortageAdvice)}
	case p.watch != nil: // a player's program was found beforehand, so this is a matter of setting up
		return notPlayed{err}
	}
	return err
}

type notPlayed struct{ error }

func (e notPlayed) Unwrap() []error { return []error{e.error, arena.ErrNotPlayed} }

const shortageAdvice = "this machine is short of resources: play fewer games at once, or raise its limits"

func (p *Process) launch() (err error) {
	var stdin, stdout, stderr *os.File // the program's ends
	defer func() { _, _, _ = stdin.Close(), stdout.Close(), stderr.Close() }()
	newPipe := os.Pipe
	if !p.flushes {
		// A program that finds itself on a terminal must not colour its answers.
		newPipe, p.cmd.Env = proc.LinePipe, append(p.cmd.Environ(), "TERM=dumb", "NO_COLOR=1")
	}
	if stdin, p.stdin, err = os.Pipe(); err != nil {
		return err
	}
	if p.stdout, stdout, err = newPipe(); err != nil {
		return err
	}
	if p.capture, stderr, err = proc.NewCapture(&p.stderr); err != nil {
		return err
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, stderr
	p.group, err = proc.Start(p.cmd)
	return err
}

// excuse says why the game must not count, if the program's files were disturbed while it ran.
func (p *Process) excuse(faulted bool) error {
	rewrites, err := p.watch.Check()
	if err == nil && faulted && rewrites != p.rewrites {
		err = errors.New("it failed while its files were being written again")
	}
	if err != nil {
		return notPlayed{err}
	}
	return nil
}

func (p *Process) endTurn() {
	if p.KeepStderr {
		p.capture.Sync()
	}
	if text := p.stderr.endTurn(); p.KeepStderr {
		p.Stderr = append(p.Stderr, text)
	}
}

func (p *Process) exchange(ctx context.Context, input []byte, count int, limit time.Duration) ([]string, error) {
	ctx, cancel := p.clock.WithLimit(ctx, limit)
	defer cancel()
	// Closing our ends wakes a blocked read or write, whoever holds the other ends.
	defer context.AfterFunc(ctx, func() { _, _ = p.stdin.Close(), p.stdout.Close() })()

	_, writeErr := p.stdin.Write(input)
	lines, err := p.answers.Read(count)
	progress := ""
	if cut := new(cutAnswer); errors.As(err, &cut) {
		progress = cut.progress()
	}
	switch {
	case errors.Is(err, ErrEndless):
		return nil, err
	case ctx.Err() != nil && writeErr != nil:
		return nil, fmt.Errorf("%w, and it does not read its input", arena.Timeout(limit))
	case ctx.Err() != nil && err != nil && progress == "" && !p.answered:
		return nil, fmt.Errorf("%w, and nothing at all on its stdout: if it does answer, the text is stuck in its"+
			" buffer, so make it flush stdout after each answer", arena.Timeout(limit))
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%w%s", arena.Timeout(limit), progress)
	case err != nil, writeErr != nil && p.answered: // a bot may answer and exit before its first input is written
		return nil, p.explainExit(progress)
	}
	p.readAhead()
	return lines, p.answers.checkSpare()
}

// readAhead takes in what else a bot is writing, if it has already said more
// than was asked. Otherwise a flood that began slowly would hide in the pipe.
func (p *Process) readAhead() {
	if p.answers.in.Buffered() > 0 && p.stdout.SetReadDeadline(time.Now().Add(time.Millisecond)) == nil {
		_, _ = p.answers.in.Peek(maxLineBytes) // a lasting error comes again at the next read
		_ = p.stdout.SetReadDeadline(time.Time{})
	}
}

func (p *Process) explainExit(progress string) error {
	p.Close()
	message, stderr := "stopped", p.stderr.recent()
	if state := p.cmd.ProcessState; state != nil {
		message += " (" + state.String() + ")"
	}
	message += progress
	cause := crash.Cause(stderr)
	if cause != "" {
		message += fmt.Sprintf("; its stderr says %.300q", cause)
	}
	switch {
	case !p.answered && crash.Shortage(stderr): // it inherits our limits, and has had no time to use them up
		return notPlayed{fmt.Errorf("%s; %s", message, shortageAdvice)}
	case strings.Contains(cause, "readline is not defined"):
		message += "; to have CodinGame's readline(), name the .js file alone, without node"
	}
	return errors.New(message)
}

// Close kills the program and all that it started.
func (p *Process) Close() int64 {
	if p.group == nil {
		return p.peakMemory
	}
	p.peakMemory = p.group.PeakMemory()
	p.group.Kill()
	_ = p.group.Wait() // it was killed, or explainExit tells how it ended
	p.group = nil
	p.clock.Stop()
	p.closeFiles()
	p.watch.Settle()
	if p.KeepStderr {
		p.Stderr = append(p.Stderr, p.stderr.rest())
	}
	return p.peakMemory
}

func (p *Process) closeFiles() {
	_, _ = p.stdin.Close(), p.stdout.Close()
	if p.capture != nil {
		p.capture.Close()
	}
}
