package games

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAgentStringsAsPeopleTypeThem(t *testing.T) {
	home := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, path := range []string{"a", "a,b.msgpack", "a,b.msgpack,ms=1", "lr=1,wd=2", "Flee", filepath.Join(home, "x,y")} {
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string][2]string{
		"RULE":                               {"rule", ""},
		"Search,MS=10ms,Rollout=Random":      {"search,ms=10,rollout=random", ""},
		"search,ms=0.5s,iters=010":           {"search,ms=500,iters=10", ""},
		"search,iters=5k,seed=1e3,paired=no": {"search,iters=5000,paired=false,seed=1000", ""},
		"builtin":                            {"search", BuiltinModel},
		"Builtin,ms=5":                       {"search,ms=5", BuiltinModel},
		"search,Model=None":                  {"search,model=none", NoModel},
		"Flee":                               {"search", "Flee"}, // a file wins over a respelt name
		"a,ms=2":                             {"search,ms=2", "a"},
		"a,b.msgpack,ms=2":                   {"search,ms=2", "a,b.msgpack"},
		"a,b.msgpack,ms=1":                   {"search", "a,b.msgpack,ms=1"},
		"search,model=lr=1,wd=2,ms=3":        {"search,ms=3", "lr=1,wd=2"},
		"policy,model=~/x,y,sample=true":     {"policy,sample=true", home + "/x,y"},
		"~/x,y":                              {"search", home + "/x,y"},
		"policy,model=not,there.msgpack":     {"policy", "not,there.msgpack"},
	} {
		if r, err := sea.parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := [2]string{r.String(), r.modelRef}; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"search,iters=1,000": `write the number in "iters=1,000" without one`,
		"search,prior=0,5":   `write the number in "prior=0,5" without one`,
		"builtin,model=a":    "model is given twice",
		"search,ms=1,MS=2":   "ms is given twice",
		"bot.py":             "exec:",
		"Bot.JS":             "is an outside program",
	} {
		if _, err := sea.Parse(text); !isUsage(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a usage error with %q", text, err, want)
		}
	}
	if s, err := sea.ParseBlind("Flee"); err != nil || s.Agent.Name != "flee" {
		t.Errorf("a blind parse looked at the disk: %+v (error %v)", s, err)
	}
}

func TestWithKeepsTheRestAsTyped(t *testing.T) {
	for _, c := range []struct{ text, key, want string }{
		{"runs/a,ms=5", "model", "X,ms=5"},
		{"policy,Model=runs/a,seed=1", "model", "policy,model=X,seed=1"},
		{"search,MS=5,iters=1k", "ms", "search,ms=X,iters=1k"},
		{"builtin", "ms", "builtin,ms=X"},
	} {
		if s, err := sea.Parse(c.text); err != nil || s.With(c.key, "X") != c.want {
			t.Errorf("%s with %s: got %+v (error %v), want %s", c.text, c.key, s, err, c.want)
		}
	}
}
