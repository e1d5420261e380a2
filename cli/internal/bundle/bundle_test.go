package bundle

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
)

// untrained returns an agent that has a network of the given width, if it takes one.
func untrained(t *testing.T, game *games.Game, agent string, width int) *games.Recipe {
	t.Helper()
	recipe, err := game.WithModel(agent, models.New(game.Spec, game.Spec.FeatureSets[0], width, 16, 1))
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

func mustBuild(t *testing.T, b bot, limit int) *File {
	t.Helper()
	file, err := b.build(limit)
	if err != nil {
		t.Fatal(err)
	}
	if formatted, err := format.Source(file.Source); err != nil || file.Spaces && !bytes.Equal(formatted, file.Source) {
		t.Errorf("gofmt would change the file (error %v)", err)
	}
	return file
}

func TestBuiltinModelsFit(t *testing.T) {
	for _, game := range gamestest.Table {
		t.Run(game.Spec.Name, func(t *testing.T) {
			for _, load := range game.Models {
				model, err := load()
				if err != nil {
					t.Fatal(err)
				}
				recipe, err := game.WithModel(games.BuiltinModel, model)
				if err != nil {
					t.Fatal(err)
				}
				if _, err := newBot(game, env.AnyLeague, recipe).build(Limit); err != nil {
					t.Errorf("%s: %v", model.FeatureSet, err)
				}
			}
		})
	}
}

func TestCommentsAndSpacesGoBeforeTheBotIsRefused(t *testing.T) {
	game := gamestest.Table[0]
	b := newBot(game, env.DefaultLeague, untrained(t, game, "policy", 32))
	const comment = "// Rand is a SplitMix64 generator."
	full := mustBuild(t, b, 10*Limit)
	exact := mustBuild(t, b, full.Size)
	if !exact.Comments || !bytes.Equal(exact.Source, full.Source) || !bytes.Contains(full.Source, []byte(comment)) {
		t.Error("a file of exactly the limit should keep its comments, and be the same each time")
	}
	bare := mustBuild(t, b, full.Size-1)
	if bare.Comments || bytes.Contains(bare.Source, []byte(comment)) ||
		!strings.Contains(bare.String(), "comments were left out") {
		t.Errorf("one character over, the file is %v", bare)
	}
	tight := mustBuild(t, b, bare.Size-1)
	restored, _ := format.Source(tight.Source)
	if tight.Spaces || !bytes.Equal(tokens(restored), tokens(bare.Source)) || !strings.Contains(tight.String(), "gofmt") {
		t.Errorf("one more character over, the file is %v", tight)
	}
	flat := mustBuild(t, b, tight.Size-1)
	indented, _ := format.Source(flat.Source)
	if !tight.Indents || flat.Indents || !bytes.Equal(indented, restored) || !strings.Contains(flat.String(), "indents") {
		t.Errorf("yet another character over, the file is %v", flat)
	}
	terse := mustBuild(t, b, flat.Size-1)
	if !flat.Names || terse.Names || !bytes.Contains(terse.Source, []byte("func (r*Rand)Uint64(")) ||
		!strings.Contains(terse.String(), "private names") {
		t.Errorf("as a last resort, the file is %v", terse)
	}
	_, err := b.build(terse.Size - 1)
	want := fmt.Sprintf("takes %d characters (%d of weights, %d of code without comments), 1 over",
		terse.Size, terse.Weights, terse.Size-terse.Weights)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

func tokens(source []byte) []byte { return bytes.Join(bytes.Fields(source), []byte(" ")) }

func TestSizeIsInUTF16Units(t *testing.T) {
	if got := units("a\u00e9\u3400\U0001F6A2\n"); got != 6 {
		t.Errorf("got %d units, want 6", got)
	}
}

func TestWhatTheAgentCannotReachIsLeftOut(t *testing.T) {
	game := gamestest.Table[0]
	for agent, absent := range map[string][]string{
		"search": {"func Spec(", "func Encode(", ") Forfeit(", ") AppendInput(", "func Defaults(",
			`key:"`, "Explain", "Candidate struct", "observeShips", "caribbean/1"},
		"policy":            {"Imagine(", "type Budget", "imagined", "Nearest("},
		"search,model=none": {"func Decompress(", "packedNetwork"},
		"random":            {"type Network"},
	} {
		source := string(mustBuild(t, newBot(game, env.DefaultLeague, untrained(t, game, agent, 32)), Limit).Source)
		if i := slices.IndexFunc(absent, func(text string) bool { return strings.Contains(source, text) }); i >= 0 {
			t.Errorf("%s holds %q", agent, absent[i])
		}
	}
}

func TestBotsThatCannotBeWrittenAreRefused(t *testing.T) {
	game := gamestest.Table[0]
	for want, spoil := range map[string]func(*games.Recipe){
		"must be a top-level function":   func(r *games.Recipe) { r.Constructor = func() {} },
		"cannot be written as a literal": func(r *games.Recipe) { r.Config = struct{ C chan int }{make(chan int)} },
		"broadside/models is missing":    func(r *games.Recipe) { r.Constructor = models.New },
	} {
		recipe := untrained(t, game, "random", 32)
		spoil(recipe)
		if _, err := Build(game, env.DefaultLeague, recipe); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnExportIsRecognised(t *testing.T) {
	game := gamestest.Table[0]
	b := newBot(game, env.DefaultLeague, untrained(t, game, "random", 32))
	hidden := string(mustBuild(t, b, Limit).Source)
	b.hidden = false
	plain := string(mustBuild(t, b, Limit).Source)
	const release1 = "//go:build !go1.26\n\n// Broadside's \"search\" bot for caribbean, league 3. MIT licence.\n"
	for _, c := range []struct {
		text           string
		export, edited bool
	}{
		{hidden, true, false},
		{plain, true, false},
		{"\ufeff" + strings.ReplaceAll(hidden, "\n", "\r\n"), true, false},
		{strings.TrimPrefix(hidden, "//go:build !go1.26"), true, false},
		{strings.Replace(plain, "ShipOrder](3)", "ShipOrder](2)", 1), true, true},
		{release1 + "package main", true, false},
		{"package main\n" + release1, false, false},
	} {
		if text := []byte(c.text); IsExport(text) != c.export || IsEdited(text) != c.edited {
			t.Errorf("%.120q: IsExport is %t and IsEdited %t", text, IsExport(text), IsEdited(text))
		}
	}
}
