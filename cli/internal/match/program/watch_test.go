package program

import (
	"os"
	"testing"
	"time"
)

func watchOf(t *testing.T, words ...string) *Watch {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"bot.exe", "bot.py", "weights", "log"} {
		write(t, name, "one", map[bool]os.FileMode{true: 0o700, false: 0o600}[name == "bot.exe"])
	}
	w, err := NewWatch(append([]string{"./bot.exe"}, words...))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestChangedOrDeletedCodeIsNoticed(t *testing.T) {
	for _, name := range []string{"bot.exe", "bot.py"} {
		w := watchOf(t, "-c", "python bot.py fast")
		write(t, name, "other", 0)
		_, err := w.Check()
		wantError(t, err, name+" has changed")
		if err := os.Remove(name); err != nil {
			t.Fatal(err)
		}
		_, err = w.Check()
		wantError(t, err, name+" has been deleted")
	}
}

func TestANeedlessBuildIsOnlyCounted(t *testing.T) {
	w := watchOf(t)
	if err := os.Chtimes("bot.exe", time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if rewrites, err := w.Check(); rewrites != 1 || err != nil {
			t.Errorf("got %d and %v", rewrites, err)
		}
	}
}

func TestABotsLogIsNotWatchedButItsDataIs(t *testing.T) {
	w := watchOf(t, "weights", "log")
	for _, text := range []string{"game 1", "games 1 and 2"} {
		write(t, "log", text, 0)
		if _, err := w.Check(); err != nil {
			t.Fatal(err)
		}
		w.Settle()
	}
	write(t, "weights", "retrained", 0)
	_, err := w.Check()
	wantError(t, err, "weights has changed")
}
