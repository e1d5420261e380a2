package proc

import (
	"errors"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// shortages includes a sharing violation, which means that a compiler is still writing the program.
var shortages = []error{
	windows.ERROR_TOO_MANY_OPEN_FILES, windows.ERROR_NOT_ENOUGH_MEMORY, windows.ERROR_OUTOFMEMORY,
	windows.ERROR_NO_SYSTEM_RESOURCES, windows.ERROR_COMMITMENT_LIMIT, windows.ERROR_NOT_ENOUGH_QUOTA,
	windows.ERROR_SHARING_VIOLATION,
}

// Group is a running command and its descendants.
type Group struct {
	cmd      *exec.Cmd
	closeJob func() error
}

// Start starts the command in a job, whose processes die when it is closed or
// this process ends. Wait must be called.
func Start(cmd *exec.Cmd) (*Group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &Group{cmd, sync.OnceValue(func() error { return windows.CloseHandle(job) })}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		// Ctrl-C is disabled in a new process group. Otherwise it would kill a bot, which would seem to forfeit.
		cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, g.closeJob())
	}
	// This fails if the command has already ended. Kill covers the command itself in any case.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return g, nil
}

// Kill kills the command and its descendants.
func (g *Group) Kill() { _, _ = g.closeJob(), g.cmd.Process.Kill() }

// Wait waits for the command, and then clears away its descendants.
func (g *Group) Wait() error {
	defer g.Kill()
	return g.cmd.Wait()
}
