package bundle

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
	own "github.com/broadside/broadside/cli/internal/bundle/testdata/own.v2"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
)

var ownSources = []catalog.Source{{ImportPath: broadside.Module + "/cli/internal/bundle/testdata/own.v2", Files: own.Files}}

func checked(t *testing.T, entry catalog.Game) *games.Game {
	t.Helper()
	table, err := games.NewTable(catalog.Catalog{entry})
	if err != nil {
		t.Fatal(err)
	}
	return table[0]
}

func TestASubmissionCarriesOnlyItsFeatureSet(t *testing.T) {
	entry := catalog.Shadows()
	entry.Sources = ownSources
	plain := entry.Spec.FeatureSets[0]
	jumps, more := plain, plain
	jumps.Name, jumps.Actions, more.Name = "jumps", []string{"a", "b"}, "more"
	entry.Spec.FeatureSets = append(entry.Spec.FeatureSets,
		env.Encode[shadows.State, shadows.Point, own.Jumps](jumps), env.Encode[shadows.State, shadows.Point, own.More](more))
	game := checked(t, entry)
	for name, want := range map[string]string{"shadows/1": "", "jumps": "Jumps", "more": "More"} {
		t.Run(name, func(t *testing.T) {
			set, _ := game.Spec.FeatureSet(name)
			recipe, err := game.WithModel("search,iters=10", models.New(game.Spec, set, 32, 16, 1))
			if err != nil {
				t.Fatal(err)
			}
			source := exportAndCompare(t, game, recipe)
			for _, encoder := range []string{"Jumps", "More"} {
				if has := strings.Contains(source, "type "+encoder+" struct"); has != (encoder == want) {
					t.Errorf("whether the file has %s is %t", encoder, has)
				}
			}
		})
	}
}

// A group that nothing turns on still moves those after it.
func TestAnUnusedGroupOfFeaturesKeepsItsPlace(t *testing.T) {
	program, err := link(module(map[string]string{"b/b.go": `package b
import "` + broadside.Module + `/env/features"
var (
	layout = features.Layout{}
	unused = layout.Flags("unused", features.Count(7))
	used   = layout.Flags("used", features.Count(2))
)
func Run() { print(used.Start) }`}), entryOfB)
	if err != nil {
		t.Fatal(err)
	}
	source, err := program.print("", false)
	if err != nil {
		t.Fatal(err)
	}
	if _, got := execute(t, compile(t, source), nil); got != "7" {
		t.Errorf("the group starts at %s, want 7", got)
	}
}

func TestASpecInAVariableStaysOut(t *testing.T) {
	program, err := link(module(map[string]string{"b/b.go": `package b
import (
	"` + broadside.Module + `/env"
	"` + broadside.Module + `/env/features"
	"` + broadside.Module + `/env/shadows"
)
var (
	layout = features.Layout{}
	used   = layout.Flags("used", features.Count(2))
	spec   = Spec()
)
func Spec() env.Spec {
	return env.Define(env.Spec{FeatureSets: []env.FeatureSet{layout.Set()}}, env.Hooks[shadows.State, shadows.Point]{})
}
func Run() { print(used.Start) }`}), entryOfB)
	if err != nil {
		t.Fatal(err)
	}
	if source, err := program.print("", false); err != nil || strings.Contains(string(source), "Define") {
		t.Errorf("got %v, or the file has the Spec", err)
	}
}

func TestAnAgentAddedToABuiltInGame(t *testing.T) {
	export := func(sources []catalog.Source) (*games.Game, *games.Recipe) {
		entry, agent := catalog.Shadows(), catalog.Agent{Name: "mine", Sources: sources}
		agent.New, agent.Defaults = own.Agent()
		entry.Agents = append(entry.Agents, agent)
		game := checked(t, entry)
		return game, untrained(t, game, "mine", 32)
	}
	game, recipe := export(ownSources)
	exportAndCompare(t, game, recipe)

	other := fstest.MapFS{"other.go": {Data: []byte("package own")}}
	for want, sources := range map[string][]catalog.Source{
		"there is a Source for example.com/typo": {{ImportPath: "example.com/typo", Files: own.Files}},
		"no file in Sources declares newAgent":   {{ImportPath: ownSources[0].ImportPath, Files: other}},
		"with //go:embed":                        nil,
	} {
		game, recipe := export(sources)
		if _, err := Build(game, env.DefaultLeague, recipe); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPackageMainIsFoundWhereverItLies(t *testing.T) {
	sources := module(map[string]string{
		"cmd/a/main.go": "package main; func main() {}",
		"cmd/b/main.go": "package main; func New() {}; type Config struct{}",
		"lib/lib.go":    "package lib; func Other() {}",
	})
	for name, want := range map[string]string{"New": "mine/cmd/b", "Config": "mine/cmd/b", "Other": "main"} {
		if got := sources.locate("main", name); got != want {
			t.Errorf("%s is in %s, want %s", name, got, want)
		}
	}
}
