package releases

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// release lists the cases of one release.
type release struct {
	number string
	// stored has the commands that made each file, in an order in which they can be run.
	stored  []storedFile
	choices []choices
	runs    []run
	leagues []league
	replays []string
	// matches maps a recorded report to the command that prints it.
	matches map[string]string
	games   []string
	gyms    []gym
}

type storedFile struct{ name, command string }

var releases = []release{release1, release2}

// forEachRelease runs a test with a copy of each release's files.
func forEachRelease(t *testing.T, test func(u user, r release)) {
	t.Parallel()
	for _, r := range releases {
		t.Run(r.number, func(t *testing.T) { test(newUser(t, r), r) })
	}
}

// forEachCase runs a test with a copy of the release's files for each case that list picks from it.
func forEachCase[Case interface{ name() string }](t *testing.T, list func(release) []Case, test func(user, Case)) {
	t.Parallel()
	for _, r := range releases {
		for _, c := range list(r) {
			t.Run(r.number+"/"+c.name(), func(t *testing.T) { test(newUser(t, r), c) })
		}
	}
}

func skipScriptsOnWindows(u user, command string) {
	if runtime.GOOS == "windows" && strings.Contains(command, ".sh") {
		u.Skip("one bot is a shell script")
	}
}

func TestTheStoredFilesAreThere(t *testing.T) {
	forEachRelease(t, func(u user, r release) {
		for _, file := range r.stored {
			made := filepath.Join(u.dir, file.name)
			if _, err := os.Stat(made); err == nil {
				continue
			} else if *record == "" {
				u.Fatal(err)
			}
			u.output(file.command)
			u.keep(file.name)
		}
	})
}

// keep copies a file or a folder to the release's stored files, less what a run can do without.
func (u user) keep(name string) {
	made := filepath.Join(u.dir, name)
	kept := filepath.Join(u.testdata, "stored", name)
	if data, err := os.ReadFile(made); err == nil {
		must(u.T, os.MkdirAll(filepath.Dir(kept), 0o777))
		must(u.T, os.WriteFile(kept, data, 0o666))
		return
	}
	for _, spare := range []string{".lock", "report.html", "state-previous.msgpack"} {
		must(u.T, os.RemoveAll(filepath.Join(made, spare)))
	}
	must(u.T, os.CopyFS(kept, os.DirFS(made)))
}
