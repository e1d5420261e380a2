package bundle

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
	own "github.com/broadside/broadside/cli/internal/bundle/testdata/own.v2"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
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
	entry.Spec.FeatureSets = []env.FeatureSet{
		{
			Name: "jumps", Features: 4, MaxActive: 1, Actions: []string{"a", "b"},
			Observe: own.ObserveJumps, Choose: own.ChooseCorner,
		},
		{Name: "more", Features: entry.Spec.Features, MaxActive: 6, Observe: own.ObserveMore},
		{Name: "direct", Features: entry.Spec.Features, MaxActive: 6, Observe: own.ObserveDirectly},
	}
	game := checked(t, entry)
	for set, want := range map[string]string{
		"shadows/1": "sizeBucket eighths",
		"jumps":     "ObserveJumps ChooseCorner",
		"more":      "sizeBucket eighths ObserveMore",
		"direct":    "sizeBucket eighths ObserveDirectly",
	} {
		t.Run(set, func(t *testing.T) {
			spec, _ := game.Spec.With(set)
			recipe, err := game.WithModel("search,iters=10", models.New(spec, 32, 16, 1))
			if err != nil {
				t.Fatal(err)
			}
			source := exportAndCompare(t, game, recipe)
			const names = "sizeBucket eighths ObserveJumps ChooseCorner ObserveMore ObserveDirectly"
			for name := range strings.FieldsSeq(names) {
				has := strings.Contains(source, name+"(") || strings.Contains(source, name+" int")
				if has != strings.Contains(want, name) {
					t.Errorf("whether the file has %s is %t", name, has)
				}
			}
		})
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
