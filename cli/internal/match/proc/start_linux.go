package proc

import (
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// startAwake starts a command that Ctrl-Z cannot catch on its way out of our
// process group. It would stop in its own group, which the shell never wakes.
// So it starts with that signal blocked, and SIGCONT discards one that is pending.
func startAwake(cmd *exec.Cmd) error {
	runtime.LockOSThread() // the command inherits this thread's mask
	defer runtime.UnlockOSThread()
	var stop, before unix.Sigset_t
	stop.Val[0] = 1 << (unix.SIGTSTP - 1) // signals count from 1
	if unix.PthreadSigmask(unix.SIG_BLOCK, &stop, &before) == nil {
		defer func() { _ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) }()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	_ = cmd.Process.Signal(syscall.SIGCONT) // fails only if it has already ended
	return nil
}
