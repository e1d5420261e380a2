package releases

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
)

var record = flag.String("record", "", "write missing testdata with a release's program, at this absolute `path`")

// asProgram makes the test binary be the broadside program.
const asProgram = "BROADSIDE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		cli.Main(catalog.Builtin())
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

// user has a folder with a copy of the files that a release read and wrote.
type user struct {
	*testing.T
	dir      string
	program  string
	testdata string // the release's own folder
}

func newUser(t *testing.T, r release) user {
	t.Parallel()
	u := user{t, t.TempDir(), *record, filepath.Join("testdata", r.number)}
	if u.program == "" {
		self, err := os.Executable()
		must(t, err)
		u.program = self
	}
	must(t, os.CopyFS(u.dir, os.DirFS(filepath.Join("testdata", "inputs"))))
	must(t, os.CopyFS(u.dir, os.DirFS(filepath.Join(u.testdata, "stored"))))
	for _, script := range []string{"waiter.sh", "quitter.sh"} {
		must(t, os.Chmod(filepath.Join(u.dir, script), 0o777)) // a module's download has no modes
	}
	return u
}

// command splits a line at spaces. A + stands for a space within a word.
func (u user) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), u.program)
	for word := range strings.FieldsSeq(line) {
		cmd.Args = append(cmd.Args, strings.NewReplacer("+", " ", "PROGRAM", `"`+u.program+`"`).Replace(word))
	}
	cmd.Dir = u.dir
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

// run runs a command line, which must succeed.
func (u user) run(line string, stdin []byte) (stdout []byte, stderr string) {
	u.Helper()
	var log strings.Builder
	cmd := u.command(line)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &log
	stdout, err := cmd.Output()
	if err != nil {
		u.Fatalf("broadside %s: %v\n%s", line, err, &log)
	}
	return stdout, log.String()
}

func (u user) output(line string) []byte {
	u.Helper()
	stdout, _ := u.run(line, nil)
	return stdout
}

// recorded returns what the release gave where today's program gives got.
func (u user) recorded(name string, got []byte) []byte {
	u.Helper()
	path := filepath.Join(u.testdata, "answers", name)
	if _, err := os.Stat(path); *record != "" && errors.Is(err, os.ErrNotExist) {
		must(u.T, os.WriteFile(path, got, 0o666))
	}
	return read(u.T, path)
}

func (u user) wantText(name string, got []byte) {
	u.Helper()
	if want := u.recorded(name, got); !bytes.Equal(got, want) {
		u.Errorf("%s: got\n%.2000s\nand the release gave\n%.2000s", name, got, want)
	}
}
