package command

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

func callExport(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(t.Context(), catalog.Builtin(), append([]string{"export"}, args...), nil, &out, &errs)
	return status, out.String(), errs.String()
}

func TestExportUsesTheRunsModel(t *testing.T) {
	t.Chdir(t.TempDir())
	game := gamestest.Table[0]
	model, best := models.New(game.Spec, game.Spec.FeatureSets[0], 32, 7, 1), filepath.Join(game.RunFolder(), "best.msgpack")
	if err := errors.Join(os.MkdirAll(game.RunFolder(), 0o777), model.Save(best)); err != nil {
		t.Fatal(err)
	}
	status, stdout, stderr := callExport(t, "search,ms=12.5", "-league", "1")
	if status != 0 || !strings.HasPrefix(stdout, "submission.go: ") ||
		!strings.Contains(stderr, best) || !strings.Contains(stderr, "trained in league 3") {
		t.Fatalf("exit %d, stdout %q, stderr %q", status, stdout, stderr)
	}
	_, printed, _ := callExport(t, "-o", "-", "-league", "1", "search,ms=12.5")
	if written, err := os.ReadFile("submission.go"); err != nil || string(written) != printed {
		t.Errorf("the file differs from what -o - prints (error %v)", err)
	}
	for _, want := range []string{"ShipOrder](1)", "Ms:12.5,", nn.Compress(model.Pack()).Weights} {
		if !strings.Contains(strings.Join(strings.Fields(printed), ""), want) {
			t.Errorf("the submission lacks %.20q", want)
		}
	}
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.WriteFile("submission.go", []byte("old"), 0o666),
		os.WriteFile("cut.msgpack", []byte("BSCK"), 0o666),
		models.New(gamestest.Table[0].Spec, gamestest.Table[0].Spec.FeatureSets[0], 256, 16, 1).Save("wide.msgpack"),
	); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"wide.msgpack", exitFailure, "over CodinGame's limit of 100000"},
		{"cut.msgpack", exitFailure, "cut.msgpack: the checkpoint is cut short"},
		{"absent.msgpack", exitFailure, "absent.msgpack"},
		{"-game shadows wide.msgpack", exitFailure, `not "shadows"`},
		{"random -o absent/bot.go", exitFailure, "write absent/bot.go"},
		{"random -o=", exitUsage, "-o needs"},
		{"nobody", exitUsage, "unknown agent"},
		{"exec:true", exitUsage, "outside program"},
	} {
		status, stdout, stderr := callExport(t, strings.Fields(c.args)...)
		if status != c.status || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", c.args, status, stdout, stderr)
		}
	}
	if text, err := os.ReadFile("submission.go"); err != nil || string(text) != "old" {
		t.Errorf("submission.go holds %.20q (error %v)", text, err)
	}
}

func TestExportDestroysNothingThatItDidNotWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	export := func(args ...string) (int, string) {
		status, _, stderr := callExport(t, append([]string{"-game", "shadows"}, args...)...)
		return status, stderr
	}
	const handWritten = "package main\n\nfunc main() {}\n"
	if err := errors.Join(
		os.WriteFile("mine.go", []byte(handWritten), 0o666),
		untrained(gamestest.Game("shadows").Spec).Save("m.msgpack"),
	); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"mine.go", "m.msgpack"} {
		before, _ := os.ReadFile(path)
		status, stderr := export("-o", path, "m.msgpack")
		if after, _ := os.ReadFile(path); status != exitFailure || string(after) != string(before) ||
			!strings.Contains(stderr, path+" exists and is not an exported bot") ||
			!strings.Contains(stderr, "untrained") {
			t.Errorf("over %s: exit %d, stderr %q", path, status, stderr)
		}
	}
	for _, agent := range []string{"random", "bisect"} {
		if status, stderr := export(agent); status != 0 || strings.Contains(stderr, ".edited") {
			t.Fatalf("%s: exit %d, stderr %q", agent, status, stderr)
		}
	}
	for _, kept := range []string{"submission.go.edited", "submission.go.edited2"} {
		old, _ := os.ReadFile("submission.go")
		edited := string(old) + "// " + kept
		if err := os.WriteFile("submission.go", []byte(edited), 0o666); err != nil {
			t.Fatal(err)
		}
		status, stderr := export("random")
		if text, _ := os.ReadFile(kept); status != 0 || string(text) != edited || !strings.Contains(stderr, kept) {
			t.Errorf("over an edited export: exit %d, stderr %q", status, stderr)
		}
	}
}

func TestOnlyAFileAmongAModulesOwnHasABuildConstraint(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		add, output string
		constrained bool
	}{
		{"", "bot.go", false},
		{"go.mod", "bot.go", false},
		{"mine.go", "bot.go", true},
		{"", "empty/bot.go", false},
		{"", "empty/second.go", true},
	} {
		if err := os.MkdirAll("empty", 0o777); err != nil {
			t.Fatal(err)
		}
		_ = os.WriteFile(c.add, nil, 0o666)
		_, _, stderr := callExport(t, "-game", "shadows", "-o", c.output, "bisect")
		if text, err := os.ReadFile(c.output); err != nil ||
			strings.Contains(string(text), "//go:build") != c.constrained {
			t.Errorf("%+v: the file starts %.30q (%s)", c, text, stderr)
		}
	}
}

func TestASubmissionRunsByNameAndLeavesItsFolderBuilding(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.WriteFile("go.mod", []byte("module mine\n"), 0o666),
		os.WriteFile("mine.go", []byte("package mine\n"), 0o666),
	); err != nil {
		t.Fatal(err)
	}
	if status, _, stderr := callExport(t, "-game", "shadows", "bisect"); status != 0 {
		t.Fatal(stderr)
	}
	if output, err := exec.Command("go", "build", "./...").CombinedOutput(); err != nil {
		t.Errorf("go build ./...: %v\n%s", err, output)
	}
	bot := exec.Command("go", "run", "submission.go")
	bot.Stdin = strings.NewReader("5 5\n4\n1 1\nUL\n")
	if output, err := bot.CombinedOutput(); err != nil || string(output) != "0 0\n" {
		t.Errorf("go run: %v\n%s", err, output)
	}
}
