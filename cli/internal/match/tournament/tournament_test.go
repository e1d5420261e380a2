package tournament

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/match/series/bottest"
	"github.com/broadside/broadside/models"
)

// game has no late answers, so that tables can be compared.
var game = func() *games.Game {
	patient := *gamestest.Table[0]
	patient.Spec.FirstTurnLimit, patient.Spec.TurnLimit = time.Hour, time.Hour
	return &patient
}()

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sitting is one run of the league command.
type sitting struct {
	path        string
	names, drop []string
	stopAfter   int // games; 0 for no interruption

	played int
	log    strings.Builder
}

func (s *sitting) run(t *testing.T) *Table {
	t.Helper()
	l, err := Open(s.path)
	check(t, err)
	defer l.Close()
	if l.Game == "" {
		l.Game, l.Rules = game.Spec.Name, game.Spec.Rules
		l.Terms = Terms{League: 3, Seed: 1, Games: 6, Timeout: time.Minute}
	}
	for _, name := range s.drop {
		check(t, l.Drop(name))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	check(t, l.Enter(ctx, game, s.names, &s.log))
	runner := Runner{Workers: 3, PlayPair: (*series.Match).PlayPair,
		Counted: func(_ *series.Match, _ series.Pair, played, _ int) { s.played = played }}
	if s.stopAfter > 0 {
		started := 0
		runner.Workers, runner.PlayPair = 1, func(m *series.Match, ctx context.Context, number int) (series.Pair, error) {
			started += 2
			if started > s.stopAfter {
				cancel()
			}
			return m.PlayPair(ctx, number)
		}
	}
	if err := l.Play(ctx, game, runner); !errors.Is(err, ctx.Err()) {
		t.Fatalf("got %v, want %v", err, ctx.Err())
	}
	return l.Table()
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "runs", "test.league") }

func (t *Table) row(name string) Row {
	return t.Players[slices.IndexFunc(t.Players, func(r Row) bool { return strings.HasPrefix(r.Name, name) })]
}

var trio = []string{"random", "rule", "random,seed=1"}

func TestTheCrossTableAgreesWithItself(t *testing.T) {
	table := (&sitting{path: newPath(t), names: trio}).run(t)
	if best := table.Players[0]; best.Name != "rule" || best.Games != 12 || best.Elo <= table.Players[1].Elo {
		t.Errorf("got\n%s", table)
	}
	for i, row := range table.Players {
		for j, cell := range row.Against {
			if mirror := table.Players[j].Against[i]; (cell == nil) != (i == j) ||
				i != j && (cell.Games != 6 || cell.Wins != mirror.Losses) {
				t.Errorf("row %d, column %d: %+v against %+v", i, j, cell, mirror)
			}
		}
	}
}

func TestAnInterruptedLeagueIsLevelAndEndsAsAnUnbrokenOne(t *testing.T) {
	want, path := (&sitting{path: newPath(t), names: trio}).run(t), newPath(t)
	for _, row := range (&sitting{path: path, names: trio, stopAfter: 6}).run(t).Players {
		if row.Games != 4 {
			t.Errorf("%s has %d games", row.Name, row.Games)
		}
	}
	(&sitting{path: path, names: trio, stopAfter: 2}).run(t)
	rest := &sitting{path: path}
	if got := rest.run(t); !reflect.DeepEqual(got, want) || rest.played != 10 {
		t.Errorf("after %d more games:\n%s\nwant\n%s", rest.played, got, want)
	}
}

func TestANewcomerPlaysOnlyItsOwnGamesAndCanBeDropped(t *testing.T) {
	path, quitter := newPath(t), "exec:"+bottest.Command(t, "quit")
	(&sitting{path: path, names: []string{"random", quitter}}).run(t)
	joined := &sitting{path: path, names: []string{"rule", "random,seed=0"}}
	if table := joined.run(t); joined.played != 12 || len(table.Players) != 3 || table.row(quitter).Faults != 12 ||
		table.row("rule").Faults != 0 {
		t.Errorf("after %d games:\n%s", joined.played, table)
	}
	left := &sitting{path: path, drop: []string{"random,seed=0"}}
	if table := left.run(t); left.played != 0 || table.row(quitter).Faults != 6 || table.row("rule").Score != 1 {
		t.Errorf("after %d games:\n%s", left.played, table)
	}
}

func saveModel(t *testing.T, path string, seed uint64) {
	t.Helper()
	check(t, models.New(game.Spec, game.Spec.FeatureSets[0], 32, 32, seed).Save(path))
}

func TestARunFolderEntersEachCheckpointOnce(t *testing.T) {
	dir, path := t.TempDir(), newPath(t)
	saveModel(t, filepath.Join(dir, "checkpoint-01.msgpack"), 1)
	saveModel(t, filepath.Join(dir, "checkpoint-02.msgpack"), 2)
	saveModel(t, filepath.Join(dir, "best.msgpack"), 2)
	first := &sitting{path: path, names: []string{"policy,model=" + dir}}
	if table := first.run(t); len(table.Players) != 2 ||
		!strings.Contains(first.log.String(), "best.msgpack is the same player as") {
		t.Errorf("%s%s", &first.log, table)
	}

	// Training goes on: it adds a checkpoint and thins out an old one.
	saveModel(t, filepath.Join(dir, "checkpoint-03.msgpack"), 3)
	check(t, os.Remove(filepath.Join(dir, "checkpoint-01.msgpack")))
	second := &sitting{path: path, names: first.names}
	table := second.run(t)
	if gone := table.row("policy,model=" + filepath.Join(dir, "checkpoint-01")); second.played != 6 || !gone.Retired ||
		gone.Games != 6 {
		t.Errorf("after %d games:\n%s", second.played, table)
	}

	names, err := expandRuns(game, []string{dir + ",ms=5"})
	if err != nil || len(names) != 3 || names[2] != filepath.Join(dir, "best.msgpack")+",ms=5" {
		t.Errorf("got %q, %v", names, err)
	}
	if _, err := expandRuns(game, []string{t.TempDir()}); err == nil {
		t.Error("accepted an empty folder")
	}
}

func TestFoldersDoNotShadowNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"search", "builtin", "none"} {
		check(t, os.Mkdir(dir, 0o755))
	}
	want := []string{"search", "policy,model=builtin", "search,model=none"}
	if got, err := expandRuns(game, want); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAChangedPlayerDoesNotInheritResults(t *testing.T) {
	model, path := filepath.Join(t.TempDir(), "m.msgpack"), newPath(t)
	names := []string{"random", "policy,model=" + model}
	saveModel(t, model, 1)
	(&sitting{path: path, names: names}).run(t)
	saveModel(t, model, 2)
	unnamed := &sitting{path: path}
	unnamed.run(t)
	if unnamed.played != 0 || !strings.Contains(unnamed.log.String(), "has changed") {
		t.Errorf("played %d games, and said %q", unnamed.played, &unnamed.log)
	}
	named := &sitting{path: path, names: names}
	if table := named.run(t); named.played != 6 || len(table.Players) != 3 ||
		strings.Count(table.String(), "(retired ") != 1 {
		t.Errorf("after %d games:\n%s", named.played, table)
	}
}

func TestAScriptIsPartOfItsPlayer(t *testing.T) {
	self, err := os.Executable()
	check(t, err)
	script := filepath.Join(t.TempDir(), "bot.py")
	var ids []string
	for _, source := range []string{"one", "two", "one"} {
		check(t, os.WriteFile(script, []byte(source), 0o600))
		_, id, err := resolve(t.Context(), game, `exec:"`+self+`" "`+script+`"`, nil)
		check(t, err)
		ids = append(ids, id.fingerprint)
	}
	if ids[0] == ids[1] || ids[0] != ids[2] {
		t.Errorf("fingerprints: %q", ids)
	}
}
