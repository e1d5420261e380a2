//go:build unix && !linux

package proc

import "os/exec"

func startTracked(cmd *exec.Cmd) error { return cmd.Start() }

// release has nothing to do: only Linux lets a process adopt descendants that left their group.
func release(int) {}
