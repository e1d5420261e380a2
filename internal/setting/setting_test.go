package setting

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

func wantValues[T comparable](t *testing.T, parse func(string) (T, error), good map[string]T, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		if got, err := parse(text); got != want || err != nil {
			t.Errorf("%q: got %v (error %v), want %v", text, got, err, want)
		}
	}
	for text, want := range bad {
		if got, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v (error %v), want an error with %q", text, got, err, want)
		}
	}
}

func TestWholeNumbers(t *testing.T) {
	wantValues(t, Int, map[string]int64{
		"010": 10, "08": 8, "-007": -7, "+4": 4, " 12 ": 12, "5k": 5000, "5K": 5000, "10M": 1e7, "10m": 1e7, "1.5M": 15e5,
		"2B": 2e9, "2G": 2e9, "1e7": 1e7, "2.5E3": 2500, "1_000": 1000, "1,000,000": 1e6, "100.0": 100,
		"0x1b": 27, "0b11": 3, "0o17": 15, "9223372036854775807": math.MaxInt64, "9007199254740993e0": 1<<53 + 1,
	}, map[string]string{
		"": "such as", "1.5": "whole", "1e-1": "whole", "0,5": "whole", "1,00": "whole", "k": "whole", "5kk": "whole",
		"1__0": "whole", "ten": "whole", "1e999999999": "whole", "9223372036854775808": "too large", "1e19": "too large",
	})
	wantValues(t, Uint, map[string]uint64{"18446744073709551615": math.MaxUint64, "010": 10},
		map[string]string{"-1": "not negative", "2e19": "too large"})
}

func TestFractions(t *testing.T) {
	wantValues(t, Float, map[string]float64{"010": 10, ".5": .5, "3e-4": 3e-4, "1_000.5": 1000.5, "1.5k": 1500, "-2M": -2e6},
		map[string]string{"0,5": "such as 0.5", "NaN": "want a number", "inf": "want a number", "1e999": "want",
			"1m": "want"})
}

func TestDurations(t *testing.T) {
	wantValues(t, Duration, map[string]time.Duration{
		"0": 0, "50ms": 50 * time.Millisecond, "50MS": 50 * time.Millisecond, "50 ms": 50 * time.Millisecond,
		"5min": 5 * time.Minute, "5 mins": 5 * time.Minute, "1h30min": 90 * time.Minute, "1.5 Hours": 90 * time.Minute,
		"30sec": 30 * time.Second, "2d": 48 * time.Hour, "1_000ms": time.Second, "1e3ms": time.Second, "-1s": -time.Second,
	}, map[string]string{
		"50": "write 50ms, 50s or 50m", "": "such as", "1h30": "such as", "soon": "such as", "5 miles": "such as",
		"1e9d": "too large", "nan": "such as",
	})
}

func TestSwitches(t *testing.T) {
	wantValues(t, Bool, map[string]bool{"TRUE": true, "Yes": true, "1": true, "off": false, "F": false},
		map[string]string{"2": "true or false"})
}

func TestATildeMeansHomeUnlessSuchAFolderIsThere(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", "/sweet")
	t.Setenv("USERPROFILE", "/sweet")
	if err := os.MkdirAll(filepath.Join("~", "run"), 0o777); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"~/x": "/sweet/x", "~/run": "~/run", "~x": "~x", "a/~/x": "a/~/x"} {
		if got := Path(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

type level int8

func (level) String() string { return "a name" }

type inner struct {
	Wait time.Duration `key:"wait" min:"1"`
}

type config struct {
	inner
	Level  level    `key:"level,omitempty" help:"how high"`
	Share  float32  `key:"share" min:"0" max:"1"`
	Seed   uint64   `key:"seed"`
	Mode   string   `key:"mode" oneof:"fast,very_slow"`
	On     bool     `key:"on"`
	List   []string `key:"list"`
	Plain  int
	hidden int `key:"hidden"`
}

func TestFieldsAreSetCheckedAndPrinted(t *testing.T) {
	c := config{hidden: 1}
	fields := map[string]Field{}
	var keys []string
	for _, f := range Fields(&c, "key") {
		fields[f.Key], keys = f, append(keys, f.Key+":"+f.Type())
	}
	if got := strings.Join(keys, " "); got != "wait:duration level:int share:float seed:int mode:string on:bool list:" {
		t.Fatalf("the fields are %s", got)
	}
	set := func(item string) (string, error) {
		key, text, _ := strings.Cut(item, "=")
		before := fields[key].String()
		err := fields[key].Set(text)
		if err != nil && fields[key].String() != before {
			t.Errorf("%s was refused, and yet stored", item)
		}
		return fields[key].String(), err
	}
	wantValues(t, set, map[string]string{
		"wait=5min": "5m0s", "level=010": "10", "share=0.3": "0.3", "seed=1k": "1000", "mode=Very-Slow": "very_slow",
		"on=yes": "true",
	}, map[string]string{
		"wait=0": "at least 1ns", "wait=5": "needs a unit", "level=128": "too large", "share=1.1": "a number from 0 to 1",
		"share=half": "a number from 0 to 1", "mode=medium": "want fast or very_slow", "list=a": "cannot be set",
	})
	if got := fields["share"].Number(); got != 0.3 {
		t.Errorf("share=0.3 is the number %v", got)
	}
	c.Share = float32(math.NaN())
	if c.Level != 10 || c.Wait != 5*time.Minute || fields["share"].Check() == nil {
		t.Errorf("the struct holds %+v, and its check gives %v", c, fields["share"].Check())
	}
}

// FuzzValues checks that plain spellings mean what they do to the standard library, and that printed values read back.
func FuzzValues(f *testing.F) {
	for _, text := range []string{"010", "1.5M", "1e-7", "1,000", "0x1p3", "1h 30min", "-.5_5k"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if want, err := strconv.ParseInt(text, 10, 64); err == nil {
			wantValues(t, Int, map[string]int64{text: want}, nil)
		}
		for _, field := range Fields(new(config), "key") {
			if field.Set(text) != nil {
				continue
			}
			if printed := field.String(); field.Set(printed) != nil || field.String() != printed {
				t.Errorf("%s=%q prints as %q, which does not read back", field.Key, text, printed)
			}
		}
	})
}
