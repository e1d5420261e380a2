package settings

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

func file(text string) Layer { return must(ReadLayer(strings.NewReader(text))) }

// flags reads KEY=VALUE words.
func flags(t *testing.T, text string) (l Layer) {
	t.Helper()
	for _, word := range strings.Fields(text) {
		key, value, _ := strings.Cut(word, "=")
		if err := l.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func gameLayers() Layers {
	return Layers{
		Spec: caribbean.Spec(), Pool: []string{"rule"}, Yardstick: "flee", Openings: func(league int) int { return league + 1 },
		Game: file("seed = 2\nclip = 0.5\nentropy = 0.5\nopponent_share = 0.03"),
	}
}

func TestEachLayerReplacesThoseBeforeIt(t *testing.T) {
	l := gameLayers()
	l.File = file("seed = 3\nclip = 0.25\ntime = '1h'\nreward = {win = 2, total = 3}")
	l.Flags = flags(t, "seed=4 steps=5k reward=win=5")
	s := l.Resolve()
	got := fmt.Sprint(s.Seed, s.Clip, s.Entropy, s.Discount, s.Time, s.Steps, s.Reward)
	if want := "4 0.25 0.5 0.99 0s 5000 map[richest:0.5 total:3 win:5]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	l.Run, l.File, l.Flags = &s, Layer{}, flags(t, "reward=win=6")
	if again := l.Resolve(); again.Seed != 4 || again.Steps != 0 || again.Reward["win"] != 6 || s.Reward["win"] != 5 {
		t.Errorf("the run goes on with %+v", again)
	}
}

func TestASettingMeansTheSameInTheFileAndInAFlag(t *testing.T) {
	choices := [][2]string{
		{"league = 1", "league=1"}, {"workers = 64", "workers=64"}, {"steps = '1M'", "steps=1M"}, {"batch = 256", "batch=256"},
		{"opponents = ['hoard']", "opponents=hoard"}, {"exploit = 'rule'", "exploit=rule"}, {"imitate = 'a/'", "imitate=a/"},
		{"hidden1 = 96", "hidden1=96"}, {"features = 'CARIBBEAN/2'", "features=CARIBBEAN/2"}, {"reward.win = 2", "reward=win=2"},
	}
	rng := env.Rand(1)
	for range 40 {
		var inFile, inFlags, all string
		for _, choice := range choices {
			switch rng.Intn(3) {
			case 0:
				inFile, all = inFile+choice[0]+"\n", all+" "+choice[1]
			case 1:
				inFlags, all = inFlags+" "+choice[1], all+" "+choice[1]
			}
		}
		mixed, typed := gameLayers(), gameLayers()
		mixed.File, mixed.Flags, typed.Flags = file(inFile), flags(t, inFlags), flags(t, all)
		if got, want := mixed.Resolve(), typed.Resolve(); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q and%s give %+v, want %+v", inFile, inFlags, got, want)
		}
	}
}

func TestTheDefaultsSuitWhatIsAsked(t *testing.T) {
	for typed, want := range map[string]string{
		"workers=8":                   "8 1024 4 0.03 [rule]",
		"workers=16":                  "16 2048 4 0.03 [rule]",
		"workers=64":                  "64 8192 4 0.03 [rule]",
		"workers=1024":                "256 32768 4 0.03 [rule]",
		"workers=64 steps=1000":       "8 1024 4 0.03 [rule]",
		"workers=64 actor_steps=8192": "8 1024 4 0.03 [rule]",
		"workers=1 league=1":          "8 1024 2 0.03 [rule]",
		"workers=1 opponents=flee":    "8 1024 4 0.15 [flee]",
		"workers=1 exploit=flee":      "8 1024 4 0.03 []",
	} {
		l := gameLayers()
		l.Flags = flags(t, typed)
		s := l.Resolve()
		if got := fmt.Sprint(s.Actors, s.Batch, s.Openings, s.OpponentShare, s.Opponents); got != want || s.Check(l.Spec) != nil {
			t.Errorf("%s gives %s, want %s", typed, got, want)
		}
	}
}

func TestAGamesShallowNetworkIsForItsOwnFeatures(t *testing.T) {
	for typed, want := range map[string]bool{
		"seed=1": true, "features=Caribbean/2": true, "features=caribbean/1": false, "features=caribbean/1 shallow=true": true,
	} {
		l := gameLayers()
		l.Game, l.Flags = file("shallow = true"), flags(t, typed)
		if got := l.Resolve().Shallow; got != want {
			t.Errorf("with %q, shallow is %t", typed, got)
		}
	}
}
