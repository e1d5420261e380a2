package series

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
)

// oneShip is the shortest input that a test bot accepts.
var oneShip = []byte("1\n0\n")

// pastFirstTurn returns a bot that is about to misbehave.
func pastFirstTurn(t *testing.T, kind string) *Process {
	t.Helper()
	words, err := program.Split(bottest.Command(t, kind))
	if err != nil {
		t.Fatal(err)
	}
	bot := &Process{Command: words, KeepStderr: true}
	t.Cleanup(func() { bot.Close() })
	if _, err := bot.Ask(t.Context(), oneShip, 1, time.Minute); err != nil {
		t.Fatal(err)
	}
	return bot
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func TestBotsThatStopAnsweringTimeOut(t *testing.T) {
	for _, kind := range []string{"silent", "midline"} {
		_, err := pastFirstTurn(t, kind).Ask(t.Context(), oneShip, 1, 50*time.Millisecond)
		wantError(t, err, "timed out: no answer within 50ms")
	}
}

func TestABotThatDoesNotReadCannotBlockTheGame(t *testing.T) {
	input := slices.Concat(oneShip, make([]byte, 4<<20))
	_, err := pastFirstTurn(t, "silent").Ask(t.Context(), input, 1, 50*time.Millisecond)
	wantError(t, err, "does not read its input")
}

func TestAFloodCannotHideInThePipe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("pipes have no deadlines")
	}
	bot := pastFirstTurn(t, "trickle")
	for range 690 { // fewer than its first write holds
		if _, err := bot.Ask(t.Context(), oneShip, 1, time.Minute); errors.Is(err, ErrEndless) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the flood went unnoticed")
}

func TestCancellingWakesAWaitingAsk(t *testing.T) {
	bot := pastFirstTurn(t, "silent")
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := bot.Ask(ctx, oneShip, 1, time.Hour); err == nil {
		t.Error("a silent bot answered")
	}
}

func TestOnlyTheEndOfStderrIsKept(t *testing.T) {
	bot := pastFirstTurn(t, "noisy")
	if _, err := bot.Ask(t.Context(), oneShip, 1, time.Minute); err != nil {
		t.Fatal(err)
	}
	if peak := bot.Close(); runtime.GOOS == "linux" && peak < 6<<20 {
		t.Errorf("a bot that made 6 MiB of text peaked at %d bytes", peak)
	}
	if len(bot.Stderr) != 2 || len(bot.Stderr[1]) != maxStderrBytes || !strings.HasSuffix(bot.Stderr[1], "noise \n") {
		t.Errorf("kept %.40q", bot.Stderr)
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	bot := &Process{Command: []string{"no-such-bot"}}
	_, err := bot.Ask(t.Context(), oneShip, 1, time.Minute)
	wantError(t, err, `could not start: exec: "no-such-bot"`)
	bot.Close()

	_, err = NewPlayer(t.Context(), caribbean, "exec:no-such-bot -x", nil)
	wantError(t, err, "no-such-bot")
}

func TestGoFilesAreBuiltAndClearedAway(t *testing.T) {
	write := func(source string) string {
		path := filepath.Join(t.TempDir(), "my bot.go")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	_, err := NewPlayer(t.Context(), caribbean, write("package main\n\nfunc main() { sail() }\n"), nil)
	wantError(t, err, "my bot.go does not build: line 3:15: undefined: sail")

	player, err := NewPlayer(t.Context(), caribbean,
		write("\ufeffpackage main\r\n\r\nfunc main() { panic(\"ahoy\") }\r\n"), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = player.NewProcess().Ask(t.Context(), oneShip, 1, time.Minute)
	wantError(t, err, `its stderr says "panic: ahoy"`)
	player.Close()
	if _, err := os.Stat(player.Command[0]); err == nil {
		t.Error("the built program is still there")
	}
}

func FuzzLineReader(f *testing.F) {
	f.Add("WAIT\r\nMOVE 1 2\nFIR", uint8(2))
	f.Add("\n\n", uint8(3))
	f.Fuzz(func(t *testing.T, text string, count uint8) {
		if len(text) >= maxLineBytes {
			t.Skip()
		}
		lines, err := NewLineReader(strings.NewReader(text)).Read(int(count))
		if enough := strings.Count(text, "\n") >= int(count); enough != (err == nil) ||
			enough && len(lines) != int(count) {
			t.Fatalf("got %q and %v", lines, err)
		}
		for i, whole := range strings.Split(text, "\n")[:len(lines)] {
			if lines[i] != strings.TrimRight(whole, "\r") {
				t.Errorf("read %q as %q", whole, lines[i])
			}
		}
	})
}
