//go:build linux || darwin

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// A limit on file size fails a write half way, as a full disk does.
func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	must(t, Write(path, []byte("old")))
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 16, Max: usual.Max}))
	err := Write(path, make([]byte, 1<<17))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v, want %v", err, syscall.EFBIG)
	}
	wantFile(t, path, "old")
	wantFolder(t, dir, "file")
}

func TestAReaderKeepsTheVersionThatItOpened(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Write(path, []byte("old")))
	reader, err := os.Open(path)
	must(t, err)
	must(t, Write(path, []byte("new")))
	if got, err := io.ReadAll(reader); err != nil || string(got) != "old" {
		t.Errorf("read %q (error %v)", got, err)
	}
	must(t, reader.Close())
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Symlink(path, link))
	must(t, Write(link, []byte("new")))
	wantFile(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v (error %v), want mode 0600", info, err)
	}
}

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	must(t, Write(path, []byte("through")))
	if got, err := io.ReadAll(reader); err != nil || string(got) != "through" {
		t.Errorf("read %q (error %v)", got, err)
	}
	must(t, reader.Close())
}
