package settings

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readSettings(text string) (Settings, error) {
	s := Default(shadows.Spec())
	err := s.ReadTOML(strings.NewReader(text))
	if err == nil {
		err = s.Check(shadows.Spec())
	}
	return s, err
}

func TestTheDefaultsAreValid(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), shadows.Spec()} {
		s := Default(spec)
		if err := s.Check(spec); err != nil {
			t.Error(err)
		}
	}
}

func TestAFileReplacesOnlyWhatItNames(t *testing.T) {
	const text = "# mine\ntime = \"90s\"\nsteps = 1_000\nclip = 1\n[reward]\nwin = 2\n"
	want := Default(shadows.Spec())
	want.Time, want.Steps, want.Clip, want.Reward["win"] = 90*time.Second, 1000, 1, 2
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), must(utf16.String(text))} {
		if got, err := readSettings(saved); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q gives %v (error %v)", saved, got, err)
		}
	}
}

func TestAFileTakesNumbersAsFlagsDo(t *testing.T) {
	s, err := readSettings("steps = '10M'\neval_every = 1e7\ntime = '5min'\nlearning_rate = '3e-4'")
	if err != nil || s.Steps != 1e7 || s.EvalEvery != 1e7 || s.Time != 5*time.Minute || s.LearningRate != 3e-4 {
		t.Errorf("got %+v (error %v)", s, err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for text, word := range map[string]string{
		"steps = 10M":                          "needs quotes",
		"steps = 1.5":                          "steps is 1.5",
		"method = 'dqn'":                       "want ppo or search",
		"method = 'search'":                    "not sound for shadows, because it hides",
		"exploit = 'rule'":                     "one player",
		"imitate_only = 'winner'":              "needs a folder",
		"sede = 1":                             `unknown setting "sede"`,
		"learning-rate = 0.1":                  "write it as learning_rate",
		"Time = 90":                            "write it as time",
		"[train]\nseed = 1":                    `unknown setting "train"`,
		"time = 90":                            "time needs quotes and a unit",
		"time = 1.5":                           "time",
		`time = "soon"`:                        "soon",
		`time = "-1s"`:                         "time is -1s",
		`seed = "one"`:                         "seed",
		"\nseed = 1\nseed = 2":                 "line 3",
		"reward = 3":                           "reward must be a table",
		"[[reward]]":                           "reward must be a table",
		"reward.gold = 1":                      `"gold": want bits, jumps, win`,
		"reward.win = nan":                     "reward.win",
		"reward.win.x = 1":                     "reward.win",
		"learning_rate = inf":                  "learning_rate",
		"discount = nan":                       "discount",
		"workers = 0":                          "workers is 0",
		"hidden1 = 33":                         "multiple of 32",
		"opponent_share = 0.6\npast_share=0.6": "add up",
		"actors = 256\nactor_steps = 8192":     "actors times actor_steps",
		`opponents = ["rule"]`:                 "one player",
		`game = "chess"`:                       "chess",
		"league = 9":                           "league",
		strings.Repeat("# long\n", 3000):       "over 16384 bytes",
		strings.Repeat("a.", 8000) + "a = 1":   "nested too deeply",
		"a = " + strings.Repeat("[", 8000):     "nested too deeply",
		"a = " + strings.Repeat("{a=", 4000):   "nested too deeply",
	} {
		if _, err := readSettings(text); !strings.Contains(fmt.Sprint(err), word) {
			t.Errorf("%.40q: error %v, want %q", text, err, word)
		}
	}
}

// FuzzSettings holds that whatever is accepted is recorded faithfully.
func FuzzSettings(f *testing.F) {
	f.Add("hidden1 = 32\nsteps = '10M'")
	f.Add("time = '1h'\nreward = {win = -1e-9}\nopponents = []")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := readSettings(text)
		if err != nil {
			return
		}
		recorded, err := readSettings(must(s.TOML()))
		if err != nil || len(s.Conflicts(&recorded)) > 0 || s.Limits != recorded.Limits {
			t.Errorf("%v was recorded as %v (error %v)", s, recorded, err)
		}
	})
}

func TestAWarmStartGoesOnWithItsParentsSchedule(t *testing.T) {
	spec := uttt.Spec()
	cold, warm, parent := Default(spec), Default(spec), models.New(spec, spec.FeatureSets[0], 32, 8, 1)
	parent.Steps = 900e6
	warm.Adopt(spec, parent)
	for _, steps := range []int64{0, 8e6, 5e9} {
		if got, want := warm.RateAt(steps), cold.RateAt(parent.Steps+steps); math.Abs(got/want-1) > 1e-6 {
			t.Errorf("after %d steps the rate is %v, want %v", steps, got, want)
		}
	}
}
