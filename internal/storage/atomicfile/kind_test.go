package atomicfile

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAKindReplacesOnlyItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	poem := Kind{"a poem", func(old []byte) bool { return bytes.HasPrefix(old, []byte("O ")) }}
	must(t, os.WriteFile("empty", nil, 0o666))
	for _, path := range []string{"new", "new", "empty"} {
		must(t, poem.Write(path, []byte("O sea")))
		wantFile(t, path, "O sea")
	}
	must(t, os.WriteFile("notes", []byte("mine"), 0o666))
	err := poem.Write("notes", []byte("O sea"))
	if !errors.Is(err, ErrForeign) || !strings.Contains(err.Error(), "notes exists and is not a poem") {
		t.Errorf("got %v", err)
	}
	wantFile(t, "notes", "mine")
	if err := poem.Check("."); err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("a folder: got %v", err)
	}
}

func TestAWindowsRenameOutwaitsAReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		openFor := func(d time.Duration, cause error) error {
			closed := time.Now().Add(d)
			return outwaitReaders(func() error {
				if time.Now().Before(closed) {
					return &os.LinkError{Op: "rename", Err: cause}
				}
				return nil
			})
		}
		must(t, openFor(time.Second, errAccessDenied))
		must(t, openFor(time.Second, errSharingViolation))
		if err := openFor(time.Hour, errAccessDenied); err == nil || !strings.Contains(err.Error(), "keeps it open") {
			t.Errorf("a file that stays open: got %v", err)
		}
		if err := openFor(time.Second, os.ErrNotExist); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("another error was retried: got %v", err)
		}
	})
}
