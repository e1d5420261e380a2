package program

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func write(t *testing.T, path, text string, mode os.FileMode) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
}

func TestTheHomeFolderIsExpandedInWordsThatNameFiles(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	write(t, filepath.Join(home, "bot.py"), "", 0o600)
	got, err := Split("~/python ~/bot.py ~/elsewhere")
	if want := []string{home + "/python", home + "/bot.py", "~/elsewhere"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// Windows looks in the current folder first, as Unix does with "." on PATH.
func TestABotInTheCurrentFolderIsFoundAndRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bot is a shell script")
	}
	t.Chdir(t.TempDir())
	write(t, "my-bot", "#!/bin/sh\necho ahoy\n", 0o700)
	_, err := Find("my-bot")
	wantError(t, err, "write ./my-bot")

	t.Setenv("PATH", ".")
	if _, err := NewWatch([]string{"my-bot"}); err != nil {
		t.Error(err)
	}
	if out, err := Cmd([]string{"my-bot"}).Output(); string(out) != "ahoy\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestSplit(t *testing.T) {
	got, err := Split(`python3  'my bot.py' "a,b=c" $HOME;x`)
	if want := []string{"python3", "my bot.py", "a,b=c", "$HOME;x"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	_, err = Split(`bot "open`)
	wantError(t, err, "unfinished quote")
	_, err = Split("  ")
	wantError(t, err, "empty")
}

func FuzzSplit(f *testing.F) {
	f.Add(`a 'b c' "d\"e" f\ g`)
	f.Fuzz(func(t *testing.T, command string) {
		if words, err := Split(command); (err == nil) != (len(words) > 0) {
			t.Errorf("got %q and %v", words, err)
		}
	})
}
