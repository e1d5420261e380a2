package bottest

import (
	"os/exec"
	"syscall"
)

// detach makes the command leave its parent's process group.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
