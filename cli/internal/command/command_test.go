package command

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
)

// typed runs a command line, which is split at spaces.
func typed(t *testing.T, line, stdin string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(t.Context(), catalog.Builtin(), strings.Fields(line), strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func untrained(spec env.Spec) *models.Model { return models.New(spec, spec.FeatureSets[0], 32, 8, 1) }

// wantRefusal checks that a command prints no result, and one line that names the cause.
func wantRefusal(t *testing.T, line string, wantStatus int, cause string) {
	t.Helper()
	status, stdout, stderr := typed(t, line, "")
	if status != wantStatus || stdout != "" || strings.Count(stderr, "\n") != 1 ||
		!strings.HasPrefix(stderr, "broadside") || !strings.Contains(stderr, cause) {
		t.Errorf("%s: exit %d, stdout %q, stderr %q; want exit %d and one line with %q", line, status, stdout, stderr,
			wantStatus, cause)
	}
}

const towerInput, towerAnswers = "1 8\n3\n0 0\nD\nU\nD\n", "0 4\n0 2\n0 3\n"

func TestFlagsMayStandAnywhere(t *testing.T) {
	for _, line := range []string{
		"bot -game shadows -league 0 bisect",
		"bot bisect -game shadows -league 0",
		"bot -league=0 bisect --game=shadows",
		"bot -game shadows -- bisect",
	} {
		if status, stdout, stderr := typed(t, line, towerInput); status != exitSuccess || stdout != towerAnswers ||
			stderr != "" {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", line, status, stdout, stderr)
		}
	}
	wantRefusal(t, "bot -- bisect -game shadows", exitUsage, `unexpected argument "-game"`)
}

func TestEveryCommandHasHelp(t *testing.T) {
	_, overview, _ := typed(t, "help", "")
	if status, stdout, stderr := typed(t, "", ""); status != exitUsage || stdout != "" || stderr != overview {
		t.Errorf("no arguments: exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
	for _, command := range commands {
		if !strings.Contains(overview, "\n  "+command.name+" ") {
			t.Errorf("the overview lacks %s", command.name)
		}
		for _, line := range []string{"help " + command.name, command.name + " -h", command.name + " word --help"} {
			if status, stdout, stderr := typed(t, line, ""); status != exitSuccess || stderr != "" ||
				!strings.HasPrefix(stdout, "Usage: broadside "+command.name) {
				t.Errorf("%s: exit %d, stdout %q, stderr %q", line, status, stdout, stderr)
			}
		}
		wantRefusal(t, command.name+" -nonsense", exitUsage, "-nonsense")
	}
}

func TestListings(t *testing.T) {
	for line, want := range map[string]string{
		"version":              "broadside ",
		"agents":               "\nheuristic ",
		"agents -game shadows": "binary search",
		"agents search":        "rollout=policy",
	} {
		if status, stdout, _ := typed(t, line, ""); status != exitSuccess || !strings.Contains(stdout, want) {
			t.Errorf("%s: exit %d and %q, want %q", line, status, stdout, want)
		}
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, cause := range map[string]string{
		"fight":         `unknown command "fight"`,
		"help fight":    `unknown command "fight"`,
		"replay":        "missing argument",
		"bot rule rule": `unexpected argument "rule"`,
		"agents nobody": `unknown agent "nobody"`,
	} {
		wantRefusal(t, line, exitUsage, cause)
	}
	for _, command := range []string{"train", "export", "eval", "bot"} {
		wantRefusal(t, command+" -game chess", exitUsage, `unknown game "chess"`)
		wantRefusal(t, command+" -league 4", exitUsage, "league 4")
		wantRefusal(t, command+" -league gold", exitUsage, `"gold"`)
		if command != "train" {
			wantRefusal(t, command+" nobody", exitUsage, `unknown agent "nobody"`)
			wantRefusal(t, command+" search,speed=1", exitUsage, `no setting "speed"`)
		}
	}
	if left, err := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("the refusals left %v behind (error %v)", left, err)
	}
}

func TestABadModelGetsOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	old := untrained(caribbean.Spec())
	old.FeatureSet = "caribbean/0"
	if err := errors.Join(old.Save("old.msgpack"), untrained(shadows.Spec()).Save("shadows.msgpack")); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile("old.msgpack")
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2] ^= 1
	if err := errors.Join(
		os.WriteFile("flipped.msgpack", data, 0o666),
		os.WriteFile("cut.msgpack", data[:100], 0o666),
		os.WriteFile("text.msgpack", []byte("version https://git-lfs.github.com/spec/v1\n"), 0o666),
		os.Mkdir("empty", 0o777),
	); err != nil {
		t.Fatal(err)
	}
	for model, cause := range map[string]string{
		"absent.msgpack":  "absent.msgpack",
		"empty":           filepath.Join("empty", "best.msgpack"),
		"flipped.msgpack": "flipped.msgpack: the checkpoint is damaged",
		"cut.msgpack":     "cut.msgpack: the checkpoint is cut short",
		"text.msgpack":    "not a Broadside checkpoint",
		"shadows.msgpack": `not "caribbean"`,
		"old.msgpack":     "caribbean/0",
	} {
		for _, command := range []string{"export ", "eval ", "bot policy,model=", "train -steps 1 -init "} {
			wantRefusal(t, command+model, exitFailure, cause)
		}
	}
}

// A file stands in the folder's way, since permissions stop neither root nor Windows.
func TestAnUnwritableFolderGetsOneLine(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("blocked", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"train -steps 1 -out blocked/run", "export random -o blocked/bot.go",
		"eval -games 2 random random -save blocked/games"} {
		wantRefusal(t, line, exitFailure, "blocked")
	}
}

func TestBotKeepsItsAnswersApartFromItsLog(t *testing.T) {
	t.Chdir(t.TempDir())
	status, stdout, stderr := typed(t, "bot -game shadows policy", "1 2\n2\n0 0\nD\n")
	if status != exitSuccess || stdout != "0 1\n" || !strings.HasPrefix(stderr, "model: builtin") {
		t.Errorf("exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
	status, stdout, stderr = typed(t, "bot -game shadows bisect", strings.ReplaceAll(towerInput, "\n", "\r\n")+"north\r\n")
	if status != exitFailure || stdout != towerAnswers || !strings.Contains(stderr, `input of turn 4: read "north"`) {
		t.Errorf("bad input: exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestBotPlaysByItsLeague(t *testing.T) {
	const turn = "1\n2\n0 SHIP 5 10 0 0 100 1\n1 SHIP 9 10 3 0 100 0\n"
	for league, wantShots := range map[string]bool{"0": false, "3": true} {
		status, stdout, _ := typed(t, "bot random -league "+league, strings.Repeat(turn, 50))
		if status != exitSuccess || strings.Count(stdout, "\n") != 50 || strings.Contains(stdout, "FIRE") != wantShots {
			t.Errorf("league %s: exit %d and %q", league, status, stdout)
		}
	}
}

func TestLostOutputIsAFailure(t *testing.T) {
	reader, closed := io.Pipe()
	_ = reader.Close()
	for _, line := range []string{"agents", "export -game shadows -o - bisect", "bot -game shadows bisect"} {
		if status := run(t.Context(), catalog.Builtin(), strings.Fields(line), strings.NewReader(towerInput), closed,
			io.Discard); status != exitFailure {
			t.Errorf("%s: exit %d", line, status)
		}
	}
}
