//go:build !linux

package proc

import "os"

// LinePipe is os.Pipe: only on Linux does it make a command flush its lines.
func LinePipe() (r, w *os.File, err error) { return os.Pipe() }
