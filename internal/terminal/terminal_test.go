package terminal

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestOnlyCommandsAreReplaced(t *testing.T) {
	if got, want := Printable("é\t海\x1b[2J\r\n\u009b\u202e\x9b"), "é\t海�[2J�����"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := PrintableLines("a\r\nb\rc\x07\n"), "a\nb�c�\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyATerminalTakesEscapes(t *testing.T) {
	if TakesEscapes(new(strings.Builder)) {
		t.Error("a buffer takes escape codes")
	}
	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux's pseudo-terminals")
	}
	defer func() { _ = pty.Close() }()
	for name, want := range map[string]bool{"xterm": true, "dumb": false} {
		t.Setenv("TERM", name)
		if got := TakesEscapes(pty); got != want {
			t.Errorf("TERM=%s: got %v", name, got)
		}
	}
}
