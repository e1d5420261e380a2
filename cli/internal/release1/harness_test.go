package release1

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
)

var record = flag.String("record", "", "write missing testdata with release 1's program, at this absolute `path`")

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

// user has a folder with a copy of the files that release 1 read and wrote.
type user struct {
	*testing.T
	dir     string
	program string
}

func newUser(t *testing.T) user {
	u := user{t, t.TempDir(), *record}
	if u.program == "" {
		t.Parallel()
		self, err := os.Executable()
		must(t, err)
		u.program = self
	}
	for _, folder := range []string{"inputs", "stored"} {
		must(t, os.CopyFS(u.dir, os.DirFS(filepath.Join("testdata", folder))))
	}
	must(t, os.Chmod(filepath.Join(u.dir, "waiter.sh"), 0o777)) // a module's download has no modes
	return u
}

// run runs a command line, which is split at spaces and must succeed. A + stands for a space within a word.
func (u user) run(line string, stdin []byte) (stdout []byte, stderr string) {
	u.Helper()
	cmd := exec.CommandContext(u.Context(), u.program)
	for word := range strings.FieldsSeq(line) {
		cmd.Args = append(cmd.Args, strings.NewReplacer("+", " ", "PROGRAM", `"`+u.program+`"`).Replace(word))
	}
	var log strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = u.dir, bytes.NewReader(stdin), &log
	cmd.Env = append(os.Environ(), asProgram+"=1")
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

// recorded returns what release 1 gave where today's program gives got.
func (u user) recorded(name string, got []byte) []byte {
	u.Helper()
	path := filepath.Join("testdata", "answers", name)
	if _, err := os.Stat(path); *record != "" && errors.Is(err, os.ErrNotExist) {
		must(u.T, os.WriteFile(path, got, 0o666))
	}
	return read(u.T, path)
}

func (u user) wantText(name string, got []byte) {
	u.Helper()
	if want := u.recorded(name, got); !bytes.Equal(got, want) {
		u.Errorf("%s: got\n%.2000s\nand release 1 gave\n%.2000s", name, got, want)
	}
}

// wantJSON allows new keys, and any value of the same type for the paths that match free.
func (u user) wantJSON(name string, got []byte, free string) {
	u.Helper()
	for _, loss := range losses("", parseJSON(u.T, u.recorded(name, got)), parseJSON(u.T, got), regexp.MustCompile(free)) {
		u.Errorf("%s: %s", name, loss)
	}
}

func parseJSON(t *testing.T, data []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	must(t, decoder.Decode(&value))
	return value
}

// nothing matches no path.
const nothing = `^\b$`

// losses lists where a decoded value no longer says what it said.
func losses(path string, was, is any, free *regexp.Regexp) (found []string) {
	oldMap, wasMap := was.(map[string]any)
	newMap, isMap := is.(map[string]any)
	oldList, wasList := was.([]any)
	newList, isList := is.([]any)
	switch {
	case wasMap && isMap:
		for key, value := range oldMap {
			if now, kept := newMap[key]; kept {
				found = append(found, losses(path+"."+key, value, now, free)...)
			} else {
				found = append(found, path+"."+key+" has gone")
			}
		}
	case wasList && isList && (len(oldList) == len(newList) || free.MatchString(path)):
		for i := range min(len(oldList), len(newList)) {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), oldList[i], newList[i], free)...)
		}
	case free.MatchString(path) && (reflect.TypeOf(was) == reflect.TypeOf(is) || was == nil || is == nil):
	case !reflect.DeepEqual(was, is) && !nearlyEqual(was, is):
		found = append(found, fmt.Sprintf("%s is %.200v, and was %.200v", path, fmt.Sprint(is), fmt.Sprint(was)))
	}
	return found
}

// nearlyEqual allows for the last digits of a fraction, which differ between processors.
func nearlyEqual(was, is any) bool {
	a, _ := was.(json.Number)
	b, _ := is.(json.Number)
	x, errA := a.Float64()
	y, errB := b.Float64()
	return errA == nil && errB == nil && strings.Contains(string(a), ".") && max(x-y, y-x) < 1e-9
}

func TestOnlyAdditionsAreNoLoss(t *testing.T) {
	const was = `{"a":[1,{"b":"x"}],"ms":2.5}`
	for is, want := range map[string]int{
		`{"a":[1,{"b":"x","new":0}],"ms":9,"new":0}`: 0,
		`{"a":[2,{"b":"y"}],"ms":2.5}`:               2,
		`{"a":[1,{}],"ms":"2.5"}`:                    2,
		`{"a":[1]}`:                                  2,
	} {
		got := losses("", parseJSON(t, []byte(was)), parseJSON(t, []byte(is)), regexp.MustCompile(`ms$`))
		if len(got) != want {
			t.Errorf("%s: got %q, want %d losses", is, got, want)
		}
	}
}
