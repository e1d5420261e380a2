//go:build unix

package proc

import (
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
)

// pipeSize is the most that a pipe holds, unless its writer enlarges it.
const pipeSize = 64 << 10

// Capture copies what a command writes, as it comes.
type Capture struct {
	pipe *os.File
	raw  syscall.RawConn

	mu     sync.Mutex // held from a read to its write, so that text stays in order
	to     io.Writer
	buffer [pipeSize]byte
}

// NewCapture returns a Capture, and the file for the command to write to, which the caller closes.
func NewCapture(to io.Writer) (*Capture, *os.File, error) {
	pipe, commandEnd, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	c := &Capture{pipe: pipe, to: to}
	if c.raw, err = pipe.SyscallConn(); err != nil {
		return nil, nil, errors.Join(err, pipe.Close(), commandEnd.Close())
	}
	go func() {
		for more := true; more; {
			waitErr := c.raw.Read(func(fd uintptr) bool {
				n, err := c.copy(fd)
				more = n > 0 || err == syscall.EINTR
				return err != syscall.EAGAIN // false waits for the pipe, and tries again
			})
			more = more && waitErr == nil
		}
	}()
	return c, commandEnd, nil
}

func (c *Capture) copy(fd uintptr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n, err := syscall.Read(int(fd), c.buffer[:])
	if n > 0 {
		_, _ = c.to.Write(c.buffer[:n])
	}
	return n, err
}

// Sync returns once all that the command has written so far is copied.
func (c *Capture) Sync() { _ = c.raw.Control(func(fd uintptr) { _, _ = c.copy(fd) }) }

// Close copies the rest. Call it once the command has ended.
func (c *Capture) Close() {
	c.Sync()
	_ = c.pipe.Close()
}
