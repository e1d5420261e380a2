package games

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/models"
)

var builtin, _ = NewTable(catalog.Builtin())

var sea, puzzle = builtin[0], builtin[1]

func smallModel(g *Game, steps int64) *models.Model {
	m := models.New(g.Spec, g.Spec.FeatureSets[0], 32, 4, 1)
	m.Steps = steps
	return m
}

func saveModel(t *testing.T, m *models.Model, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
}

func isUsage(err error) bool { return errors.As(err, new(*UsageError)) }

func TestSettingsReachTheConfig(t *testing.T) {
	r, err := sea.Recipe(" search, ms = 2.5 ,iters=7,rollout=random,model=none", Options{})
	if err != nil {
		t.Fatal(err)
	}
	defaults := rollout.Defaults()
	copy(defaults.Weights[:], sea.Spec.Terms)
	want := defaults
	want.Ms, want.Iters, want.Rollout = 2.5, 7, "random"
	if r.Name != "search" || r.Config != want || r.Model != nil {
		t.Errorf("got %s with %+v and the model %v, want %+v and none", r.Name, r.Config, r.Model, want)
	}
	if again, err := sea.Recipe("search,model=none", Options{}); err != nil || again.Config != defaults {
		t.Errorf("the next recipe does not start from the defaults: %+v (error %v)", again, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                  `unknown agent ""`,
		"ruler":             `unknown agent "ruler" for caribbean: want a checkpoint, rule, `,
		"bisect":            `unknown agent "bisect" for caribbean`,
		"exec:./bot,ms=1":   "is an outside program",
		"bot.go":            "is an outside program",
		"search,msec=1":     `search has no setting "msec": want ms, `,
		"search,":           `search has no setting ""`,
		"random,model=x":    `random has no setting "model"`,
		"search,ms":         "write ms=VALUE",
		"search,model=":     "write model=VALUE",
		"search,ms=1,ms=2":  "ms is given twice",
		"search,ms=ten":     `ms cannot be "ten": want a number from 0.001 to 60000`,
		"search,ms=0":       "want a number",
		"search,ms=NaN":     "want a number",
		"search,iters=-1":   "want a whole number from 0",
		"search,iters=1.5":  "want a whole number",
		"search,rollout=no": "want policy, random, rule",
		"random,seed=-1":    "not negative",
		"policy,model=none": "policy cannot play without a model",
	} {
		if _, err := sea.Recipe(text, Options{}); !isUsage(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a usage error with %q", text, err, want)
		}
	}
	if _, err := puzzle.Recipe("bisect,ms=1", Options{}); !isUsage(err) || !strings.Contains(err.Error(), "has no settings") {
		t.Errorf("a setting for an agent without any: %v", err)
	}
}

func TestWhichModelIsPicked(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(text, wantName, wantPath string) {
		t.Helper()
		var log strings.Builder
		r, err := puzzle.Recipe(text, Options{Log: &log})
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		want, err := models.Builtin(puzzle.Spec.Name)
		if wantPath != BuiltinModel {
			want, err = models.Load(wantPath)
		}
		if err != nil || r.Name != wantName || r.Model.Steps != want.Steps ||
			!strings.HasPrefix(log.String(), "model: "+wantPath+" (") {
			t.Errorf("%s: got %s after %d steps and the log %q, want %s with %s (error %v)", text, r.Name,
				r.Model.Steps, &log, wantName, wantPath, err)
		}
	}
	check("policy", "policy", BuiltinModel)
	own, other := filepath.Join("runs", "shadows", bestFile), filepath.Join("other", bestFile)
	for i, path := range []string{own, other, "a,b=c.msgpack", "bare", "policy"} {
		saveModel(t, smallModel(puzzle, int64(i+1)), path)
	}
	check("policy", "policy", own) // the name wins over a file of that name
	check("policy,model=builtin", "policy", BuiltinModel)
	check("policy,model=other", "policy", other)
	check("other,iters=3", "search", other)
	check(other, "search", other)
	check("a,b=c.msgpack", "search", "a,b=c.msgpack")
	check("bare", "search", "bare")
}

func TestADamagedRunIsNotReplacedByTheBuiltInModel(t *testing.T) {
	t.Chdir(t.TempDir())
	best := filepath.Join(puzzle.RunFolder(), bestFile)
	saveModel(t, smallModel(puzzle, 1), best)
	if err := os.Truncate(best, 100); err != nil {
		t.Fatal(err)
	}
	if _, err := puzzle.Recipe("search", Options{}); err == nil || isUsage(err) || !strings.Contains(err.Error(), best) {
		t.Errorf("got %v, want a failure that names %s", err, best)
	}
	if _, err := puzzle.Recipe("bisect", Options{}); err != nil {
		t.Errorf("an agent that needs no model: %v", err)
	}
}

func TestWithModelReadsNoFile(t *testing.T) {
	m := smallModel(sea, 1)
	if r, err := sea.WithModel("policy,model=absent.msgpack", m); err != nil || r.Model != m {
		t.Errorf("got %+v (error %v)", r, err)
	}
	for _, unfit := range []*models.Model{nil, smallModel(puzzle, 1)} {
		if _, err := sea.WithModel("policy", unfit); err == nil {
			t.Error("policy was accepted without a model for its game")
		}
	}
}

// A default outside its own range, or a row that names a missing agent, would otherwise show only in use.
func TestTheTableAcceptsItsOwnStrings(t *testing.T) {
	for _, g := range builtin {
		texts := append([]string{g.DefaultAgent}, g.Pool...)
		if g.Spec.Players > 1 {
			texts = append(texts, g.DefaultOpponent, g.Yardstick)
		}
		for _, text := range texts {
			if _, err := g.parse(text); err != nil {
				t.Errorf("%s: %v", g.Spec.Name, err)
			}
		}
		for _, agent := range g.Agents {
			text := agent.Name
			for _, s := range agent.Settings() {
				if s.Help == "" {
					t.Errorf("%s: the setting %s has no help", agent.Name, s.Key)
				}
				if s.Default != "" {
					text += "," + s.Key + "=" + s.Default
				}
			}
			if r, err := g.parse(text); err != nil || r.String() != agent.Name {
				t.Errorf("%s: got %v (error %v), want the defaults", text, r, err)
			}
		}
	}
}

func TestAMistakeInACatalogIsNoUsageError(t *testing.T) {
	game := catalog.Caribbean()
	game.Yardstick = "heuristic,itres=4"
	for want, entries := range map[string]catalog.Catalog{`no setting "itres"`: {game}, "no game": nil} {
		if _, err := NewTable(entries); err == nil || isUsage(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a failure with %q", err, want)
		}
	}
}

// FuzzAgentString checks that text is either a usage error, or a recipe that its own String repeats.
func FuzzAgentString(f *testing.F) {
	for _, text := range []string{"rule", "search,ms=1e-3,iters=+4,rollout=random,model=none", "heuristic,iters=4",
		"random,seed=18446744073709551615", "runs/a.msgpack,ms=0x1p3", "exec:a,b", ",="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, g := range builtin {
			r, err := g.parse(text)
			if err != nil {
				if !isUsage(err) || strings.Contains(err.Error(), "\n") {
					t.Fatalf("got %q, want one line about usage", err)
				}
				continue
			}
			again, err := g.parse(r.String())
			if err != nil || again.Name != r.Name || !reflect.DeepEqual(again.Config, r.Config) ||
				again.needsModel() != r.needsModel() {
				t.Fatalf("%q does not repeat the recipe: %+v (error %v)", r, again, err)
			}
		}
	})
}

func TestBuiltinNamesTheNewestModelUnlessASetIsGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	g := builtin[0]
	for text, want := range map[string]string{
		"policy":                           "caribbean/3",
		"policy,model=builtin":             "caribbean/3",
		"builtin:caribbean/1":              "caribbean/1",
		"policy,model=Builtin:Caribbean/2": "caribbean/2",
	} {
		if r, err := g.Recipe(text, Options{}); err != nil || r.Model.FeatureSet != want {
			t.Errorf("%s does not play with %s (error %v)", text, want, err)
		}
	}
	if _, err := g.Recipe("builtin:caribbean/9", Options{}); !isUsage(err) || !strings.Contains(err.Error(), "caribbean/1") {
		t.Errorf("an unknown set gives %v", err)
	}
}

func TestAModelsFeatureSetBringsItsOwnDefaults(t *testing.T) {
	g := *builtin[0]
	g.Tuned = map[string][]string{"caribbean/3": {"search,depth=7,stray=0.25"}}
	for text, want := range map[string][2]float64{
		"search,model=builtin":             {7, 0.25},
		"builtin,Depth=4":                  {4, 0.25},
		"search,model=builtin:caribbean/1": {4, 0.5},
		"search,model=none":                {4, 0.5},
	} {
		r, err := g.Recipe(text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		again, err := g.WithModel(r.String(), r.Model)
		if c := r.Config.(rollout.Config); err != nil || [2]float64{float64(c.Depth), c.Stray} != want || again.Config != c {
			t.Errorf("%s has %+v, and is written as %s (error %v)", text, c, r, err)
		}
	}
	g.Tuned["caribbean/3"][0] = "search,dept=7"
	if g.checkTuned() == nil {
		t.Error("a misspelt key is accepted")
	}
}

func TestATunedDefaultDoesNotCapATypedDepth(t *testing.T) {
	g := *builtin[0]
	g.Tuned = map[string][]string{"caribbean/3": {"search,moves=9"}}
	for text, want := range map[string]int{"builtin": 9, "builtin,Depth=8": 0, "builtin,depth=4": 0, "builtin,depth=8,moves=12": 12} {
		r, err := g.Recipe(text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		again, err := g.WithModel(r.String(), r.Model)
		if c := r.Config.(rollout.Config); err != nil || c.Moves != want || again.Config != c {
			t.Errorf("%s has moves=%d, want %d, and is written as %s (error %v)", text, c.Moves, want, r, err)
		}
	}
}

func TestATermsWeightIsAKeyOfTheSearchWithoutAModel(t *testing.T) {
	r, err := sea.Recipe("search,model=none,Richest=2", Options{})
	if err != nil {
		t.Fatal(err)
	}
	config := r.Config.(rollout.Config)
	if got := config.Weights.List(); !slices.Equal(got, []float32{0.3, 2, 0.6}) || r.String() != "search,richest=2,model=none" {
		t.Errorf("%v has the weights %v", r, got)
	}
	if _, err := sea.Recipe("search,richest=2", Options{}); !isUsage(err) {
		t.Errorf("a weight that would be ignored gives the error %v", err)
	}
}

func TestTreeRefusesAGameByName(t *testing.T) {
	_, err := sea.Recipe("tree", Options{})
	if !isUsage(err) || !strings.Contains(err.Error(), "tree cannot play caribbean soundly, because its players move at once") {
		t.Errorf("got %v", err)
	}
}
