package atomicfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.20q (error %v), want %q", path, got, err, want)
	}
}

func wantFolder(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	if !slices.EqualFunc(entries, want, func(e os.DirEntry, name string) bool { return e.Name() == name }) {
		t.Errorf("the folder holds %v, want %v", entries, want)
	}
}

func TestWriteCreatesAndReplaces(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, text := range []string{"a long first version", "short", ""} {
		must(t, Write("file", []byte(text)))
		wantFile(t, "file", text)
		wantFolder(t, dir, "file")
	}
}

func TestErrorsNameTheFileAndNotItsTemporary(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	for _, path := range []string{filepath.Join(dir, "missing", "file"), filepath.Join(dir, "folder")} {
		if err := Write(path, nil); err == nil || strings.Count(err.Error(), path) != 1 ||
			strings.Contains(err.Error(), tempPrefix) {
			t.Errorf("writing %s: got %v", path, err)
		}
	}
	wantFolder(t, dir, "folder")
}

func TestSweepRemovesOnlyTemporaries(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{tempPrefix + "X" + tempSuffix, "best.msgpack", "notes.tmp"} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	must(t, Sweep(dir))
	wantFolder(t, dir, "best.msgpack", "notes.tmp")
}
