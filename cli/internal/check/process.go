package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/broadside/broadside/cli/internal/match/crash"
	"github.com/broadside/broadside/cli/internal/match/proc"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/internal/arena/clock"
)

// maxStderr is how far back the cause of a crash is sought.
const maxStderr = 256 << 10

var errHung = errors.New("hung")

// process is a running referee.
type process struct {
	stdin, stdout *os.File
	capture       *proc.Capture
	stderr        tail
	group         *proc.Group

	ctx      context.Context // ends when the referee is to be killed
	kill     context.CancelCauseFunc
	exited   chan struct{}
	exitErr  error
	watchers sync.WaitGroup
	answers  atomic.Int64
}

// start starts the referee with more arguments and variables. It is killed once the game
// has stood still for the timeout: nothing was answered, and progress, unless nil, gave the same number.
func (c *Check) start(ctx context.Context, s script, args, variables []string, progress func() int64) (*process, error) {
	p := &process{exited: make(chan struct{})}
	if err := p.launch(slices.Concat(c.Referee, args), variables); err != nil {
		p.closeFiles()
		if proc.IsShortage(err) {
			return nil, fmt.Errorf("this machine is short of resources to start the referee: %w", err)
		}
		return nil, &RefereeError{s.seed, fmt.Errorf("did not start: %w", err)}
	}
	p.ctx, p.kill = context.WithCancelCause(ctx)
	p.watchers.Go(func() {
		p.exitErr = p.group.Wait()
		close(p.exited)
	})
	p.watchers.Go(func() { p.watch(c.Timeout, progress) })
	return p, nil
}

func (p *process) launch(words, variables []string) (err error) {
	if _, err := program.Find(words[0]); err != nil {
		return err
	}
	var stdin, stdout, stderr *os.File // the referee's ends
	defer func() { _, _, _ = stdin.Close(), stdout.Close(), stderr.Close() }()
	if stdin, p.stdin, err = os.Pipe(); err != nil {
		return err
	}
	if p.stdout, stdout, err = os.Pipe(); err != nil {
		return err
	}
	if p.capture, stderr, err = proc.NewCapture(&p.stderr); err != nil {
		return err
	}
	cmd := program.Cmd(words)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = stdin, stdout, stderr, append(cmd.Environ(), variables...)
	p.group, err = proc.Start(cmd)
	return err
}

func (p *process) watch(timeout time.Duration, progress func() int64) {
	awake, ticker := clock.Start(), time.NewTicker(20*time.Millisecond)
	defer awake.Stop()
	defer ticker.Stop()
	var reached int64
	var since time.Duration
	for p.ctx.Err() == nil {
		now := p.answers.Load()
		if progress != nil {
			now += progress()
		}
		if now != reached {
			reached, since = now, awake.Now()
		} else if awake.Now()-since > timeout {
			p.kill(fmt.Errorf("%w: the game stood still for %v", errHung, timeout))
		}
		select {
		case <-ticker.C:
		case <-p.ctx.Done():
		}
	}
	select {
	case <-p.exited:
	default:
		p.group.Kill()
	}
	// Closing our ends wakes a blocked read or write, whoever holds the other ends.
	_, _ = p.stdin.Close(), p.stdout.Close()
}

// finish kills the referee and all that it started, and completes a transcript.
func (p *process) finish(t *transcript) {
	if errors.Is(t.failure, errNoResult) {
		select {
		case <-p.exited:
		case <-p.ctx.Done():
		}
		if p.ctx.Err() != nil {
			t.failure = context.Cause(p.ctx)
		} else if p.exitErr != nil {
			t.failure = fmt.Errorf("%w (%v)", t.failure, p.exitErr)
		}
	}
	p.kill(nil)
	p.watchers.Wait()
	p.closeFiles()
	t.stderr = crash.Cause(p.stderr.String())
}

func (p *process) closeFiles() {
	_, _ = p.stdin.Close(), p.stdout.Close()
	if p.capture != nil {
		p.capture.Close()
	}
}

// Write gives the referee an answer.
func (p *process) Write(text []byte) (int, error) {
	p.answers.Add(1)
	return p.stdin.Write(text)
}

// tail keeps the end of any amount of text.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, text...)
	if len(t.text) > 2*maxStderr {
		t.text = slices.Delete(t.text, 0, len(t.text)-maxStderr)
	}
	return len(text), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.text)
}
