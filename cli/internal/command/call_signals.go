package command

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalEcho is how long a repeated signal still counts as the first: timeout(1) sends its one twice.
const signalEcho = 250 * time.Millisecond

// context is cancelled by Ctrl-C, a request to terminate, or a hang-up unless that is ignored, as under nohup.
// Before it is first called a signal ends the process as usual, and so does a second Ctrl-C or request.
// From the first call on, writing to a closed pipe is only an error, so that the command lives to save its work.
func (c *call) context() context.Context {
	if c.stopSignals != nil {
		return c.ctx
	}
	stopping, harmless := []os.Signal{os.Interrupt, syscall.SIGTERM}, []os.Signal{syscall.SIGPIPE}
	if !signal.Ignored(syscall.SIGHUP) {
		stopping, harmless = append(stopping, syscall.SIGHUP), append(harmless, syscall.SIGHUP)
	}
	// These are caught and not ignored, because the bots that we start would inherit the ignoring.
	unread := make(chan os.Signal, 1)
	signal.Notify(unread, harmless...)
	ctx, stop := signal.NotifyContext(c.ctx, stopping...)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })
	c.ctx, c.stopSignals = ctx, func() { stop(); signal.Stop(unread) }
	return ctx
}
