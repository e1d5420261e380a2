//go:build !linux

package bottest

import "os/exec"

// detach does nothing: only Linux has a way to find a process that left its group.
func detach(*exec.Cmd) {}
