package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/internal/view/page/pagetest"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// runFolder has a model, settings, and records of which every 97th is an evaluation.
func runFolder(tb testing.TB, game *games.Game, records int) string {
	tb.Helper()
	dir := tb.TempDir()
	var history []byte
	for i := range records {
		record := metrics.Record{Steps: int64(i+1) * 1000, Entropy: 1 / float64(i+1)}
		if i%97 == 0 {
			record.Scores = map[string]metrics.Score{"rule": {Score: 0.75, Games: 96}, pagetest.Hostile: {Score: 0.25, Games: 96}}
		}
		line, err := record.Line()
		must(tb, err)
		history = append(history, line...)
	}
	must(tb, os.WriteFile(filepath.Join(dir, metrics.FileName), history, 0o600))
	must(tb, os.WriteFile(filepath.Join(dir, settingsFile), []byte("# "+pagetest.Hostile+"\nseed = 7"), 0o600))
	must(tb, models.New(game.Spec, 96, 48, 1).Save(filepath.Join(dir, bestFile)))
	return dir
}

func written(t *testing.T, dir string, game *games.Game, wanted ...string) string {
	t.Helper()
	must(t, Write(dir, game))
	data, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	for _, want := range wanted {
		if !strings.Contains(string(data), want) {
			t.Errorf("the %s report lacks %q", game.Spec.Name, want)
		}
	}
	return string(data)
}

func TestShortHistories(t *testing.T) {
	for _, game := range gamestest.Table {
		written(t, t.TempDir(), game, "nothing yet")
		written(t, runFolder(t, game, 0), game, "nothing yet", "seed = 7", "<iframe")
		if html := written(t, runFolder(t, game, 1), game, "<dd>1k</dd>", "<output>0.75</output>"); strings.Contains(html, "NaN") {
			t.Error("a one-line history gives NaN")
		}
	}
}

func TestDamageIsNamedInThePage(t *testing.T) {
	game := gamestest.Table[0]
	dir := runFolder(t, game, 0)
	must(t, os.WriteFile(filepath.Join(dir, metrics.FileName), []byte("{\"version\":1,\"steps\":5}\nnonsense\n"), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, bestFile), []byte("nonsense"), 0o600))
	written(t, dir, game, "<dd>5</dd>", "metrics.jsonl: line 2", "no sample game")
	if Write(filepath.Join(dir, "absent"), game) == nil {
		t.Error("writing to a missing folder gave no error")
	}
}

func TestTheSampleFollowsTheBestModel(t *testing.T) {
	game := gamestest.Table[0]
	dir := runFolder(t, game, 1)
	written(t, dir, game, "from step 0,")
	model := models.New(game.Spec, 32, 24, 2)
	model.Steps = 5000
	must(t, model.Save(filepath.Join(dir, bestFile)))
	written(t, dir, game, "from step 5k,")
}

func TestThinningKeepsTheEndsAndTheEvaluations(t *testing.T) {
	records, err := readHistory(filepath.Join(runFolder(t, gamestest.Table[0], 5000), metrics.FileName))
	must(t, err)
	first, last, evaluations := records[0].Steps, records[len(records)-1].Steps, len(strength(records)[0].Series[0].Points)
	if len(records) > 2*maxPoints || first != 1000 || last != 5_000_000 || evaluations != 52 {
		t.Errorf("kept %d records from step %d to %d, with %d evaluations", len(records), first, last, evaluations)
	}
}

func TestReportInChromium(t *testing.T) {
	b, game := pagetest.New(t), gamestest.Table[0]
	b.Open([]byte(written(t, runFolder(t, game, 200), game)))
	b.Want(pagetest.Count("#strength .line"), "2")
	b.Want(pagetest.Text("#strength .key bdi"), pagetest.Hostile)
	b.Want(pagetest.Text("#settings pre"), "# "+pagetest.Hostile+"\nseed = 7")
	b.Want(pagetest.Count("#curves .chart"), "1")
	b.Want(pagetest.Count(".injected"), "0")
	b.Want("frames[0]."+pagetest.Count(".ship"), "6")
	b.WantTidy("report")
}

// BenchmarkWrite has a history of 20,000 records.
func BenchmarkWrite(b *testing.B) {
	game := gamestest.Table[0]
	dir := runFolder(b, game, 20_000)
	for _, name := range []string{"same-model", "new-model"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "new-model" {
					lastSample.Store(nil)
				}
				must(b, Write(dir, game))
			}
		})
	}
}
