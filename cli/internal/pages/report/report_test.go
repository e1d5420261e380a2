package report

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/pages/page/pagetest"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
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
			record.Scores = map[string]metrics.Score{
				"rule": {Score: 0.75, Games: 96}, pagetest.Hostile: {Score: 0.25, Games: 96},
			}
		}
		line, err := record.Line()
		must(tb, err)
		history = append(history, line...)
	}
	must(tb, os.WriteFile(filepath.Join(dir, metrics.FileName), history, 0o600))
	must(tb, os.WriteFile(filepath.Join(dir, settingsFile), []byte("# "+pagetest.Hostile+"\nseed = 7"), 0o600))
	must(tb, models.New(game.Spec, game.Spec.FeatureSets[0], 96, 48, 1).Save(filepath.Join(dir, bestFile)))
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
	embedded := regexp.MustCompile(`(?s)<iframe.*</iframe>`)
	for _, game := range gamestest.Table {
		written(t, t.TempDir(), game, "nothing yet")
		written(t, runFolder(t, game, 0), game, "nothing yet", "seed = 7", "<iframe")
		html := written(t, runFolder(t, game, 1), game, "<dd>1k</dd>", "<output>0.75</output>")
		// Any three letters may come up in the base64 of the game that the page embeds.
		if found := regexp.MustCompile(`.{0,40}NaN`).FindString(embedded.ReplaceAllString(html, "")); found != "" {
			t.Errorf("a one-line history of %s gives %q", game.Spec.Name, found)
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

func TestEveryShapeOfGameHasASample(t *testing.T) {
	for _, row := range gamestest.Toys {
		game := *row
		game.Yardstick = "random"
		written(t, runFolder(t, &game, 1), &game, "<iframe", "policy v "+strings.Repeat("random v ", game.Spec.Players-2)+"random")
	}
}

func TestCountersAreChartedAgainstOneOpponent(t *testing.T) {
	dir, game := t.TempDir(), gamestest.Table[0]
	evaluation := func(steps int64, shots float64) metrics.Record {
		return metrics.Record{Steps: steps, Counters: []metrics.Counter{
			{Name: "shots", Against: metrics.Champion, Policy: 1, Opponent: 2},
			{Name: "shots", Against: "rule", Policy: shots, Opponent: 30},
		}}
	}
	writeHistory(t, dir, evaluation(10, 4), evaluation(20, 12.5), metrics.Record{Steps: 30})
	written(t, dir, game, "<output>1</output>", "<output>2</output>")
	must(t, os.WriteFile(filepath.Join(dir, settingsFile), []byte(`yardstick = "rule"`), 0o600))
	written(t, dir, game, "<output>12.5</output>", "<output>30</output>")
}

func TestTheSampleFollowsTheBestModel(t *testing.T) {
	game := gamestest.Table[0]
	dir := runFolder(t, game, 1)
	written(t, dir, game, "from step 0,")
	model := models.New(game.Spec, game.Spec.FeatureSets[0], 32, 24, 2)
	model.Steps = 5000
	must(t, model.Save(filepath.Join(dir, bestFile)))
	written(t, dir, game, "from step 5k,")
}

func TestAnExploitersReportIsAboutTheTargetThatItKept(t *testing.T) {
	game := gamestest.Table[0]
	job := train.Job{Spec: game.Spec, Dir: t.TempDir(), Settings: train.DefaultSettings(game.Spec)}
	job.Settings.Exploit, job.Settings.Time = "deleted.msgpack", 1
	job.Resolve = func(string, bool) (train.Rival, error) {
		unplayed := func(*models.Model) (func() agents.Agent, error) { return nil, nil }
		return train.Rival{New: unplayed, Agent: "policy", Model: models.New(game.Spec, game.Spec.FeatureSets[1], 32, 8, 1)}, nil
	}
	_, err := train.Run(t.Context(), job)
	must(t, err)
	writeHistory(t, job.Dir, metrics.Record{Steps: 1, Scores: map[string]metrics.Score{"deleted.msgpack": {Games: 2}}})
	written(t, job.Dir, game, "exploiting <bdi>deleted.msgpack</bdi>", "A lower bound", "exploiter v deleted.msgpack")
}

func TestThinningKeepsTheEndsAndTheEvaluations(t *testing.T) {
	records, err := readHistory(filepath.Join(runFolder(t, gamestest.Table[0], 5000), metrics.FileName))
	must(t, err)
	first, last, evaluations := records[0].Steps, records[len(records)-1].Steps, len(strength(records)[0].Series[0].Points)
	if len(records) > 2*maxPoints || first != 1000 || last != 5_000_000 || evaluations != 52 {
		t.Errorf("kept %d records from step %d to %d, with %d evaluations", len(records), first, last, evaluations)
	}
}

func writeHistory(t *testing.T, dir string, records ...metrics.Record) {
	t.Helper()
	var history []byte
	for _, record := range records {
		line, err := record.Line()
		must(t, err)
		history = append(history, line...)
	}
	must(t, os.WriteFile(filepath.Join(dir, metrics.FileName), history, 0o600))
}

// longRun has a billion steps, 2,000 evaluations and every kind of score. Its last best is at 600M steps.
func longRun() (records []metrics.Record) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := int64(1); i <= 2000; i++ {
		score := func(level float64, games int) metrics.Score {
			noise := rng.NormFloat64() * math.Sqrt(level*(1-level)/float64(games))
			return metrics.Score{Score: min(max(level+noise, 0), 1), Games: games}
		}
		learned := 1 - math.Exp(-float64(i)/300)
		records = append(records, metrics.Record{
			Steps: i * 500_000, Seconds: float64(i) * 20, Entropy: 2 - learned, PolicyLoss: -0.0012 * learned,
			Best: i <= 1200 && i%3 == 0, Scores: map[string]metrics.Score{
				"rule": score(0.3+0.68*learned, 96), "exec:./" + strings.Repeat("long", 20): score(0.1+0.5*learned, 96),
				metrics.Champion: score(0.5, 768), metrics.Parent: score(0.5+0.2*learned, 768),
			},
		})
	}
	records[1900].Stretch = &metrics.Stretch{From: 700e6, To: 950e6, Gain: 0.01, Low: -0.02, High: 0.04}
	return records
}

func TestVerdicts(t *testing.T) {
	against := func(steps int64, score float64) metrics.Record {
		return metrics.Record{Steps: steps, Scores: map[string]metrics.Score{
			"rule": {Score: score, Games: 200}, metrics.Champion: {Score: float64(steps) / 1000, Games: 200},
		}}
	}
	measured := against(1000, 0.5)
	measured.Stretch = &metrics.Stretch{Gain: 0.1, Low: 0.05, High: 0.15}
	for _, c := range []struct {
		records []metrics.Record
		want    string
	}{
		{[]metrics.Record{{Steps: 5}, against(100, 0.5)}, "Too early to say."},
		{[]metrics.Record{against(100, 0.5), measured}, "Yes."},
		// Release 1 measured no stretch.
		{[]metrics.Record{against(700, 0.5), against(1000, 0.7)}, "Yes."},
		{[]metrics.Record{against(100, 0.1), against(700, 0.66), against(1000, 0.7)}, "Not measurably."},
		{[]metrics.Record{against(700, 0.7), against(1000, 0.5)}, "No: it lost ground."},
	} {
		if got := judge(c.records, ""); got.Answer != c.want {
			t.Errorf("%+v: got %+v, want %q", c.records, got, c.want)
		}
	}
}

func TestTheHeadlineNamesTheOpponent(t *testing.T) {
	stretch := &metrics.Stretch{From: 5000, To: 9000}
	for _, c := range []struct {
		score, settings, want string
		stretch               *metrics.Stretch
	}{
		{"rule", "", "against its own policy of step 5k", stretch},
		{"rule", "", "against rule", nil},
		{"flee", `exploit = "flee"`, "against flee", stretch},
		{metrics.HeldOut, "", "on the held-out games", stretch},
		{metrics.Solo, "", "on its own", stretch},
	} {
		dir, scores := t.TempDir(), map[string]metrics.Score{c.score: {Score: 0.5, Games: 96}}
		writeHistory(t, dir, metrics.Record{Steps: 5000, Scores: scores}, metrics.Record{Steps: 9000, Scores: scores, Stretch: c.stretch})
		must(t, os.WriteFile(filepath.Join(dir, settingsFile), []byte(c.settings), 0o600))
		written(t, dir, gamestest.Table[0], "improving <bdi>"+c.want+"</bdi>?")
	}
}

func TestHistoriesAsEditorsSaveThem(t *testing.T) {
	dir := t.TempDir()
	path, want := filepath.Join(dir, metrics.FileName), longRun()[:3]
	writeHistory(t, dir, want...)
	data, err := os.ReadFile(path)
	must(t, err)
	crlf := strings.ReplaceAll(string(data), "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	must(t, err)
	for i, text := range []string{crlf, "\ufeff" + strings.TrimSpace(crlf), crlf + "\r\n", crlf + `{"vers`, utf16} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if got, err := readHistory(path); err != nil || len(got) != 3 || got[2].Steps != want[2].Steps {
			t.Errorf("form %d gives %d records (error %v)", i, len(got), err)
		}
	}
}

func TestAUsersOwnReportIsKept(t *testing.T) {
	dir, game := t.TempDir(), gamestest.Table[0]
	const own = "<!doctype html><title>My notes on Broadside training runs</title>"
	must(t, os.WriteFile(filepath.Join(dir, FileName), []byte(own), 0o600))
	err := Write(dir, game)
	if data, _ := os.ReadFile(filepath.Join(dir, FileName)); !errors.Is(err, atomicfile.ErrForeign) ||
		string(data) != own {
		t.Errorf("got %v, and the file holds %.40q", err, data)
	}
}

func TestReportInChromium(t *testing.T) {
	b, game := pagetest.New(t), gamestest.Table[0]
	dir := runFolder(t, game, 200)
	b.Open([]byte(written(t, dir, game)))
	b.Want(pagetest.Count("#strength .line"), "2")
	b.Want(pagetest.Text("#strength .key bdi"), pagetest.Hostile)
	b.Want(pagetest.Text("#settings pre"), "# "+pagetest.Hostile+"\nseed = 7")
	b.Want(pagetest.Count("#curves .chart"), "1") // the others are not recorded
	b.Want(pagetest.Count(".injected"), "0")
	b.Want("frames[0]."+pagetest.Count(".ship"), "6")
	b.WantTidy("report-short")

	writeHistory(t, dir, longRun()...)
	b.Open([]byte(written(t, dir, game)))
	b.Want(pagetest.Text("#verdict p"), "Not measurably. From step 700M to 950M, "+
		"the policy's score changed by +0.010 (95% interval -0.020 to +0.040).")
	b.Want(pagetest.Text("#opponents .flag b"), "best checkpoint: 600M")
	b.Want(pagetest.Count("#opponents .rings"), "2")
	b.Want(pagetest.Count("#opponents .band, #parent .band, #champion .band"), "4")
	b.Want(pagetest.Text("#champion p")+".includes('best checkpoint of this run')", "true")
	b.WantTidy("report-long")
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
