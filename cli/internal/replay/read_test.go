package replay

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
)

// The fixtures are one game, in both formats.
const (
	ownFile  = "testdata/version1.json"
	siteFile = "testdata/codingame.json"
)

func fileText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func mustRead(t *testing.T, text string) *Replay {
	t.Helper()
	r, err := Read(strings.NewReader(text), gamestest.Table)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestBothFormatsGiveTheSameGame(t *testing.T) {
	own, site := mustRead(t, fileText(t, ownFile)), mustRead(t, fileText(t, siteFile))
	if own.Setup.Seed != -9007199254740993 || own.Setup.League != 2 || len(own.Turns) != 10 ||
		own.Outcome() != "Pélican wins" {
		t.Errorf("read %s: %s after %d turns", own.Setting(), own.Outcome(), len(own.Turns))
	}
	site.keyframes, site.fromSite = nil, false
	if !reflect.DeepEqual(own, site) {
		t.Errorf("CodinGame's format gives\n%+v\nand ours\n%+v", site, own)
	}
}

func TestSaveThenLoad(t *testing.T) {
	want, path := mustRead(t, fileText(t, ownFile)), filepath.Join(t.TempDir(), "game.json")
	if err := want.Save(path); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path, gamestest.Table); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, %v", got, err)
	}
}

func TestWaysOfSaving(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	ways := map[string]func(string) string{
		"wrapped":         func(text string) string { return `{"success":` + text + `}` },
		"wrapped twice":   func(text string) string { return `{"success":{"viewer":"","gameResult":` + text + `}}` },
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"indented, CRLF": func(text string) string {
			var out bytes.Buffer
			_ = json.Indent(&out, []byte(text), "", "\t")
			return strings.ReplaceAll("\n"+out.String(), "\n", "\r\n")
		},
	}
	for _, path := range []string{ownFile, siteFile} {
		if path == siteFile {
			ways["CRLF inside strings"] = func(text string) string { return strings.ReplaceAll(text, `\n`, `\r\n`) }
		}
		text := fileText(t, path)
		for name, save := range ways {
			got, want := mustRead(t, save(text)), mustRead(t, text)
			same := len(got.keyframes) == len(want.keyframes)
			got.keyframes, want.keyframes = nil, nil // they hold functions
			if !same || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: read another game", path, name)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	own, site := fileText(t, ownFile), fileText(t, siteFile)
	for _, c := range []struct{ text, want string }{
		{" \n", "empty"},
		{"<!doctype html>", "want a JSON object"},
		{"\x1f\x8b\x08", "want a JSON object"},
		{`{"name":"a package"}`, "neither"},
		{`{"success":true}`, "neither"},
		{strings.Repeat(`{"success":`, 20) + site + strings.Repeat("}", 20), "neither"},
		{"{\n\n,}", "damaged JSON on line 3"},
		{own + own, "damaged JSON on line 2"},
		{own + strings.Repeat(" ", MaxSize), "at most 16 MiB"},
		{`{"frames":[` + strings.Repeat("{},", maxEntries) + "{}]}", "at most 4096 entries"},
		{`{"frames":` + strings.Repeat("[", 1e5), "damaged JSON"},
		{`{"frames":[]}`, "no frames"},
		{`{"frames":7}`, `"frames" cannot hold a JSON number`},
		{strings.Replace(own, `"version":1`, `"version":2`, 1), `"version" is 2,`},
		{strings.Replace(own, `"caribbean"`, `"chess"`, 1), `unknown game "chess"`},
		{strings.Replace(own, `"league":2`, `"league":9`, 1), "no league 9"},
		{strings.Replace(own, `"faults":["",""]`, `"faults":[]`, 1), "must each have 2 entries"},
		{strings.Replace(own, `"answers"`, `"other"`, 1), "turn 1 must have"},
		{strings.ReplaceAll(strings.Replace(site, "CodersOfTheCaribbean", "GhostInTheCell", 1), "FASTER", "BOMB"), "none of"},
		{strings.Replace(site, "23 21 2 5", "23 21 9 5", 1), "frame 0: its view describes the map"},
		{strings.Replace(site, `\n0 5 7 0 99`, `\n0 5 seven 0 99`, 1), "frame 2: its view has the line"},
		{strings.Replace(site, `\n0 5 7 0 99`, `\n0 5 70 0 99`, 1), "off the board"},
		{strings.Replace(site, `"agentId": 1`, `"agentId": 0`, 1), "frame 2 is agent 0's"},
		{strings.Replace(site, "seed=-", "seed=x", 1), "want a whole number"},
	} {
		if _, err := Read(strings.NewReader(c.text), gamestest.Table); err == nil ||
			!strings.Contains(strings.ToLower(err.Error()), strings.ToLower(c.want)) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, path := range []string{ownFile, siteFile} {
		text := strings.TrimSpace(fileText(t, path))
		for range 300 {
			size := 1 + rng.IntN(len(text)-1)
			if _, err := Read(strings.NewReader(text[:size]), gamestest.Table); err == nil ||
				!strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s cut to %d bytes: %v", path, size, err)
			}
		}
	}
}

func fuzzFrom(f *testing.F, files ...string) {
	for _, file := range files {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Read(strings.NewReader(text), gamestest.Table)
		if err != nil {
			return
		}
		if positions, err := r.Positions(); err == nil && len(positions) != len(r.Turns)+1 {
			t.Errorf("%s: %d positions for %d turns", r.Outcome(), len(positions), len(r.Turns))
		}
		data, err := r.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if again := mustRead(t, string(data)); again.Outcome() != r.Outcome() || len(again.Turns) != len(r.Turns) {
			t.Error("saving changed the game")
		}
	})
}

func FuzzOwnFile(f *testing.F)       { fuzzFrom(f, fileText(f, ownFile)) }
func FuzzCodinGameFile(f *testing.F) { fuzzFrom(f, fileText(f, siteFile)) }
