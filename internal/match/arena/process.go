package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/proc"
)

// SplitCommand splits a command into words as a shell would.
func SplitCommand(command string) ([]string, error) {
	text := command
	if runtime.GOOS == "windows" {
		text = strings.ReplaceAll(text, `\`, `\\`) // there it separates folders
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, games.Usagef("the command %q has an unfinished quote or escape", command)
	}
	if len(words) == 0 {
		return nil, games.Usagef("a bot's command is empty")
	}
	return words, nil
}

// Process is a Bot that is an outside program. It starts when first asked, so
// its start-up counts against its own first turn and not its opponent's.
type Process struct {
	Command []string
	// KeepStderr asks for Stderr, which has an entry for each turn once the bot is closed.
	KeepStderr bool
	Stderr     []string

	cmd        *exec.Cmd
	group      *proc.Group
	stdin      io.WriteCloser
	stdout     io.ReadCloser
	answers    *LineReader
	stderr     stderrTail
	closed     bool
	peakMemory int64
}

func (p *Process) start() (err error) {
	p.cmd = exec.Command(p.Command[0], p.Command[1:]...)
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = 100 * time.Millisecond // for a descendant that left the group but holds stderr
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	if p.stdout, err = p.cmd.StdoutPipe(); err != nil {
		return errors.Join(err, p.stdin.Close())
	}
	p.answers = NewLineReader(p.stdout)
	p.group, err = proc.Start(p.cmd)
	return err
}

// Ask implements Bot.
func (p *Process) Ask(ctx context.Context, input []byte, count int, limit time.Duration) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	first := p.cmd == nil
	if first {
		if err := p.start(); err != nil {
			return nil, fmt.Errorf("could not start: %w", err)
		}
	} else if text := p.stderr.takeLines(); p.KeepStderr {
		p.Stderr = append(p.Stderr, text)
	}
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
		return nil, fmt.Errorf("%w, and it does not read its input", timeoutError(limit))
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%w%s", timeoutError(limit), progress)
	case err != nil, writeErr != nil && !first: // a bot may answer and exit before its first input is written
		return nil, p.explainExit(progress)
	}
	p.readAhead()
	return lines, p.answers.checkSpare()
}

// readAhead takes in what else a bot is writing, if it has already said more
// than was asked. Otherwise a flood that began slowly would hide in the pipe.
func (p *Process) readAhead() {
	pipe, ok := p.stdout.(*os.File)
	if ok && p.answers.in.Buffered() > 0 && pipe.SetReadDeadline(time.Now().Add(time.Millisecond)) == nil {
		_, _ = p.answers.in.Peek(maxLineBytes) // a lasting error comes again at the next read
		_ = pipe.SetReadDeadline(time.Time{})
	}
}

func (p *Process) explainExit(progress string) error {
	p.Close()
	message := "stopped"
	if state := p.cmd.ProcessState; state != nil {
		message += " (" + state.String() + ")"
	}
	message += progress
	if last := p.stderr.lastWords(); last != "" {
		message += fmt.Sprintf("; its stderr says %.200q", last)
	}
	return errors.New(message)
}

// Close kills the program and all that it started.
func (p *Process) Close() int64 {
	if p.group != nil && !p.closed {
		p.closed, p.peakMemory = true, p.group.PeakMemory()
		p.group.Kill()
		_ = p.group.Wait() // it was killed, or explainExit tells how it ended
		if p.KeepStderr {
			p.Stderr = append(p.Stderr, p.stderr.String())
		}
	}
	return p.peakMemory
}
