//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// shortages includes ETXTBSY, which means that a compiler is still writing the program.
var shortages = []error{syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EAGAIN, syscall.ETXTBSY}

// Group is a running command and its descendants.
type Group struct{ cmd *exec.Cmd }

// Start starts the command in a process group of its own. Wait must be called.
func Start(cmd *exec.Cmd) (*Group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := startTracked(cmd); err != nil {
		return nil, err
	}
	return &Group{cmd}, nil
}

// Kill kills the command and its descendants.
func (g *Group) Kill() {
	// Both fail only if nothing is left to kill. The second is for a command that changed its group.
	_ = syscall.Kill(-g.cmd.Process.Pid, syscall.SIGKILL)
	_ = g.cmd.Process.Kill()
}

// Wait waits for the command, and then clears away its descendants.
func (g *Group) Wait() error {
	err := g.cmd.Wait()
	g.Kill()
	release(g.cmd.Process.Pid)
	return err
}
