package command

import (
	"os"
	"strings"
	"testing"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/models"
)

func TestExportRefusesABotThatWouldBeLate(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"search,ms=500":              "50 ms a turn: ms=36",
		"heuristic,ms=50":            "50 ms a turn",
		"-game uttt tree,first=20":   "first turn of 1560 ms",
		"search,iters=1_000_000_000": "iters=1000000000 would forfeit",
	} {
		status, _, stderr := callExport(t, strings.Fields(args)...)
		if _, err := os.Stat("submission.go"); status == 0 || err == nil || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, stderr %q", args, status, stderr)
		}
	}
	if status, _, stderr := callExport(t, "-game", "shadows", "search,ms=500,iters=1"); status != 0 {
		t.Errorf("an ms that iters overrides: exit %d, stderr %q", status, stderr)
	}
}

func TestExportSaysThatTheBuiltinModelIsStrongerAndHowToGetIt(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, game := range gamestest.Table[:3] {
		if err := models.New(game.Spec, game.Spec.FeatureSets[0], 32, 8, 1).Save("weak.msgpack"); err != nil {
			t.Fatal(err)
		}
		status, _, stderr := callExport(t, "-game", game.Spec.Name, "-o", "bot.go", "policy,model=weak.msgpack,seed=3")
		want := "export -game " + game.Spec.Name + " -o bot.go policy,model=builtin,seed=3\n"
		if status != 0 || !strings.Contains(stderr, "this model scores 0.") || !strings.HasSuffix(stderr, want) {
			t.Errorf("%s: exit %d, stderr %q", game.Spec.Name, status, stderr)
		}
		if status, _, stderr := callExport(t, strings.Fields(want)[1:]...); status != 0 || strings.Contains(stderr, "scores") {
			t.Errorf("%s: exit %d, stderr %q", want, status, stderr)
		}
	}
}

func TestExportPrintsNoEscapeCodeFromAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const escape = "\x1b[2J"
	if name := escape + ".msgpack"; untrained(gamestest.Game("shadows").Spec).Save(name) == nil { // not on Windows
		status, stdout, stderr := callExport(t, "-game", "shadows", "-o", escape+".go", name)
		if status != 0 || strings.Contains(stdout+stderr, escape) {
			t.Errorf("with such names: exit %d, stdout %q, stderr %q", status, stdout, stderr)
		}
	}
	for _, spoil := range []func(*models.Model){
		func(m *models.Model) { m.Game += escape },
		func(m *models.Model) { m.FeatureSet += escape },
	} {
		model := untrained(gamestest.Table[0].Spec)
		spoil(model)
		if err := model.Save("m.msgpack"); err != nil {
			t.Fatal(err)
		}
		if status, stdout, stderr := callExport(t, "m.msgpack"); status == 0 || strings.Contains(stdout+stderr, escape) {
			t.Errorf("exit %d, stdout %q, stderr %q", status, stdout, stderr)
		}
	}
}

func TestOneExportedFilePlaysEveryLeague(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 2 { // the second must know the first as an export
		if status, _, stderr := callExport(t, "-game", "uttt", "tree,model=none,iters=20"); status != 0 {
			t.Fatal(stderr)
		}
	}
	if text, _ := os.ReadFile("submission.go"); !strings.Contains(string(text), "for uttt, every league.") {
		t.Errorf("the file starts %.100q", text)
	}
	for _, league := range []string{"1", "3"} {
		var out, errs strings.Builder
		line := "eval -game uttt -games 6 -timeout 1m -json -league " + league + " submission.go random"
		run(t.Context(), catalog.Builtin(), strings.Fields(line), nil, &out, &errs)
		if !strings.Contains(out.String(), `"faults":[0,0]`) {
			t.Errorf("in league %s: %s%s", league, &out, &errs)
		}
	}
}
