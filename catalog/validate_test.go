package catalog

import (
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/agents/tree"
)

func TestTheBuiltInCatalogIsValid(t *testing.T) {
	if err := Builtin().Validate(); err != nil {
		t.Error(err)
	}
}

func withConfig[Config any](defaults Config) func(*Game) {
	return func(g *Game) {
		g.Agents = append(g.Agents, Scripted("mine", "", func(Config) agents.Agent { return nil }, defaults))
	}
}

func TestValidateNamesTheMistake(t *testing.T) {
	for want, spoil := range map[string]func(*Game){
		"MaxTurns is 0":                              func(g *Game) { g.Spec.MaxTurns = 0 },
		"two games are called Shadows":               func(g *Game) { g.Spec.Name = "Shadows" },
		`name "../up" must be`:                       func(g *Game) { g.Spec.Name = "../up" },
		"TurnLimit is 50ns":                          func(g *Game) { g.Spec.TurnLimit = 50 },
		"-1 Openings":                                func(g *Game) { g.Openings = func(int) int { return -1 } },
		"because its players move at once":           func(g *Game) { g.Agents = append(g.Agents, Tree(tree.Defaults())) },
		"two settings are called depth":              func(g *Game) { g.Spec.Terms[0].Name = "depth" },
		"no Agents":                                  func(g *Game) { g.Agents = nil },
		"two agents are called random":               func(g *Game) { g.Agents = append(g.Agents, Random()) },
		`name "a,b" must be`:                         func(g *Game) { g.Agents[0].Name = "a,b" },
		"stands for a model":                         func(g *Game) { g.Agents[0].Name = "builtin" },
		`DefaultAgent is "", want one of`:            func(g *Game) { g.DefaultAgent = "" },
		`DefaultOpponent is ""`:                      func(g *Game) { g.DefaultOpponent = "" },
		`Yardstick is "ruler,iters=4"`:               func(g *Game) { g.Yardstick = "ruler,iters=4" },
		`Pool is "fly"`:                              func(g *Game) { g.Pool = []string{"rule", "fly"} },
		"one player has no opponents":                func(g *Game) { g.Spec = Shadows().Spec; g.Spec.Name = "alone" },
		"Defaults are a <nil>":                       func(g *Game) { g.Agents[0].Defaults = nil },
		"Defaults are a *random.Config":              func(g *Game) { g.Agents[0].Defaults = new(random.Config) },
		"New is a func(env.Controls, random.Config)": func(g *Game) { g.Agents[0].New = random.New },
		"New is a <nil>":                             func(g *Game) { g.Agents[0].New = nil },
		"New is nil":                                 func(g *Game) { g.Agents[0] = Scripted("rule", "", nil, struct{}{}) },
		"takes no network":                           func(g *Game) { g.Agents[0].ModelOptional = true },
		`the Source "mine" needs Files`:              func(g *Game) { g.Sources = []Source{{ImportPath: "mine"}} },
		`rule: the Source "" needs Files,`:           func(g *Game) { g.Agents[0].Sources = []Source{{}} },
		"depth has a key, so it must be exported": withConfig(struct {
			depth int `key:"depth"`
		}{}),
		"two settings are called ms": withConfig(struct {
			agents.Budget
			Time int `key:"ms"`
		}{}),
		"the key model": withConfig(struct {
			Model string `key:"model"`
		}{}),
		"weights is a []int": withConfig(struct {
			Weights []int `key:"weights"`
		}{}),
		`depth is "0", but its tags want a whole number of at least 1`: withConfig(struct {
			Depth int `key:"depth" min:"1"`
		}{}),
	} {
		game := Caribbean()
		spoil(&game)
		if err := (Catalog{Shadows(), game}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if (Catalog{}).Validate() == nil {
		t.Error("an empty catalog is valid")
	}
}
