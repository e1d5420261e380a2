package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes fails on the consoles from before Windows 10, which would show the codes raw.
func enableEscapes(console *os.File) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	handle, mode := windows.Handle(console.Fd()), uint32(0)
	return windows.GetConsoleMode(handle, &mode) == nil && windows.SetConsoleMode(handle, mode|wanted) == nil
}
