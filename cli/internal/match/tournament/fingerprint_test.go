package tournament

import (
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// writePlayers writes the files that the players of testdata/players1.league name. Release 1 wrote that league.
func writePlayers(t *testing.T) {
	m := &models.Model{
		Game: "caribbean", FeatureSet: "caribbean/1", League: 3, Discount: 0.97, Reward: []float32{1, 0.25, 1e-5},
		Shape: nn.Shape{Features: 1618, Hidden1: 32, Hidden2: 8, Actions: 23},
	}
	for i := range models.WeightCount(m.Shape) {
		m.Weights = append(m.Weights, float32(i*i%1009-504)/4096)
	}
	check(t, m.Save("m.msgpack"))
	check(t, os.WriteFile("bot.sh", []byte("#!/bin/sh\n"), 0o700))
	check(t, os.WriteFile("bot.go", []byte("package main\n\nfunc main() {}\n"), 0o600))
}

func TestFormat1KeepsItsResultsAndKnowsItsPlayers(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("one player is a shell script")
	}
	data, err := os.ReadFile("testdata/players1.league")
	check(t, err)
	path := fileWith(t, data)
	t.Chdir(t.TempDir())
	writePlayers(t)
	var old Record
	check(t, format.Unmarshal(data, &old))

	// The first sitting migrates the file, and the second reads what that wrote.
	for _, names := range [][]string{{"policy,seed=0,model=./m.msgpack"}, nil} {
		s := &sitting{path: path, names: names}
		table := s.run(t)
		if s.played != 0 || len(table.Players) != 14 ||
			slices.ContainsFunc(table.Players, func(r Row) bool { return r.Retired }) {
			t.Fatalf("after %d games:\n%s%s", s.played, &s.log, table)
		}
	}
	var migrated Record
	check(t, format.ReadFile(path, &migrated))
	if !reflect.DeepEqual(migrated.Results, old.Results) || migrated.Terms != old.Terms {
		t.Errorf("got %+v, want %+v", migrated, old)
	}
}

func TestFingerprintsAreFixed(t *testing.T) {
	t.Chdir(t.TempDir())
	writePlayers(t)
	for text, want := range map[string]Entrant{
		"planner,ms=0.5,iters=2000000,depth=3": {Fingerprint: "0e69b500a024e05282e28fef",
			Keys: []string{"depth", "iters", "ms"}},
		"policy,sample=true,model=m.msgpack": {Fingerprint: "aa7cc536c4003167527d4626",
			Keys: []string{"sample", "seed"}},
	} {
		_, id, err := resolve(t.Context(), game, text, nil)
		check(t, err)
		if !id.is(want) {
			t.Errorf("%s has the fingerprint %s", text, id.fingerprint)
		}
	}
}

// releaseWith returns the game as it is in a release in which the agent called rule has these defaults.
func releaseWith[Config any](defaults Config) *games.Game {
	entry := game.Game
	entry.Agents = slices.DeleteFunc(slices.Clone(entry.Agents), func(a catalog.Agent) bool { return a.Name == "rule" })
	entry.Agents = append(entry.Agents, catalog.Scripted("rule", "", func(Config) agents.Agent { return nil }, defaults))
	release := &games.Game{Game: entry}
	for _, agent := range entry.Agents {
		release.Agents = append(release.Agents, games.Agent{Agent: agent})
	}
	return release
}

func identityOf[Config any](t *testing.T, defaults Config, text string) *identity {
	t.Helper()
	release := releaseWith(defaults)
	player, err := series.NewPlayer(t.Context(), release, text, nil)
	check(t, err)
	return identifyAgent(release, player.Recipe)
}

// These are one agent's Config in three releases.
type (
	first struct {
		Seed uint64 `key:"seed"`
	}
	grown struct {
		Bold    bool   `key:"bold"`
		Seed    uint64 `key:"seed"`
		Private []int
	}
	improved struct {
		Seed uint64 `key:"seed"`
		Bold bool   `key:"bold" was:"false"`
	}
)

func TestAnEntrantPlaysOnWithoutALaterImprovement(t *testing.T) {
	path := newPath(t)
	// sit returns the Config of each entrant, or nil for one that has retired.
	sit := func(release *games.Game, names ...string) (configs []any, log string) {
		l, err := Open(path)
		check(t, err)
		defer l.Close()
		l.Game, l.Rules, l.Terms = game.Spec.Name, game.Spec.Rules, Terms{League: 3, Seed: 1, Games: 2, Timeout: time.Minute}
		var notes strings.Builder
		check(t, l.Enter(t.Context(), release, names, &notes))
		check(t, l.Save())
		configs = make([]any, len(l.Entrants))
		for i, e := range l.Entrants {
			if player := l.players[e.Fingerprint]; player != nil {
				configs[i] = player.Recipe.Config
			}
		}
		return configs, notes.String()
	}
	sit(releaseWith(first{}), "rule,seed=3")

	later := releaseWith(improved{Bold: true})
	for _, names := range [][]string{nil, {"rule,seed=3"}, {"rule,seed=03"}, nil} {
		configs, log := sit(later, names...)
		if !slices.Equal(configs, []any{improved{Seed: 3}}) || strings.Count(log, "with bold=false") != 1 {
			t.Errorf("naming %q gave %+v and the notes %q", names, configs, log)
		}
	}
	configs, _ := sit(later, "rule,seed=3,bold=true", "rule")
	if !slices.Equal(configs, []any{improved{Seed: 3}, improved{Seed: 3, Bold: true}, improved{Bold: true}}) {
		t.Errorf("with the improved players, the league has %+v", configs)
	}
	if configs, _ := sit(releaseWith(grown{Seed: 1})); configs[2] != nil {
		t.Errorf("a player whose default has changed plays on as %+v", configs[2])
	}
}

func TestAPlayerIsTheSameAsLongAsItsMovesAre(t *testing.T) {
	old := identityOf(t, first{}, "rule")
	for _, entrant := range []Entrant{{Fingerprint: old.fingerprint, Keys: old.keys},
		{Fingerprint: old.format1Fingerprint()}} {
		for name, id := range map[string]*identity{
			"same: a setting was added":         identityOf(t, grown{}, "rule"),
			"same: the old default is given":    identityOf(t, first{Seed: 1}, "rule,seed=0"),
			"same: an improvement is off":       identityOf(t, improved{Bold: true}, "rule,bold=false"),
			"other: the added setting is given": identityOf(t, grown{}, "rule,bold=true"),
			"other: a default has changed":      identityOf(t, first{Seed: 1}, "rule"),
			"other: an improvement is on":       identityOf(t, improved{Bold: true}, "rule"),
			"other: a setting has gone":         identityOf(t, struct{}{}, "rule"),
		} {
			if id.is(entrant) != strings.HasPrefix(name, "same") {
				t.Errorf("%s, but not for %+v", name, entrant)
			}
		}
	}
}
