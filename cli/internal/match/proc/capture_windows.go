package proc

import (
	"io"
	"os"
	"time"
)

// Capture copies what a command writes, as it comes.
type Capture struct {
	pipe *os.File
	done chan struct{}
}

// NewCapture returns a Capture, and the file for the command to write to, which the caller closes.
func NewCapture(to io.Writer) (*Capture, *os.File, error) {
	pipe, commandEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	c := &Capture{pipe, make(chan struct{})}
	go func() {
		defer close(c.done)
		_, _ = io.Copy(to, pipe)
	}()
	return c, commandEnd, nil
}

// Sync does nothing, because a pipe here cannot be read without waiting.
func (c *Capture) Sync() {}

// Close copies the rest. Call it once the command has ended.
func (c *Capture) Close() {
	select {
	case <-c.done:
	case <-time.After(100 * time.Millisecond): // a descendant that left the job holds the pipe
	}
	_ = c.pipe.Close()
}
