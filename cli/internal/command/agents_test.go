package command

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
)

func TestAgentsAsJSONMakeAgentStrings(t *testing.T) {
	for _, game := range gamestest.Table {
		_, stdout, _ := typed(t, "agents -json -game "+game.Spec.Name, "")
		var listing agentListing
		if err := json.Unmarshal([]byte(stdout), &listing); err != nil || len(listing.Agents) != len(game.Agents) {
			t.Fatalf("%s: got %s (error %v)", game.Spec.Name, stdout, err)
		}
		for i, agent := range listing.Agents {
			text := agent.Name
			for _, key := range agent.Keys {
				if key.Type != "model" {
					text += fmt.Sprintf(",%s=%v", key.Key, key.Default)
				}
			}
			if s, err := game.Parse(text); err != nil || s.Config != game.Agents[i].Defaults {
				t.Errorf("%s gives %+v (error %v), want the defaults", text, s, err)
			}
		}
	}
	_, stdout, _ := typed(t, "agents -json Search", "")
	for _, want := range []string{
		`"agents":[{"name":"search",`, `{"key":"iters","type":"int","default":0,"min":0,"max":1000000000,`,
		`"type":"string","default":"policy","choices":["policy","random","rule",`, `{"key":"model","type":"model","default":null,`,
	} {
		if !strings.Contains(stdout, want) {
			t.Errorf("%s lacks %s", stdout, want)
		}
	}
}

func TestAUsersProgramNamesItself(t *testing.T) {
	own := &debug.BuildInfo{Path: broadside.Module + "/cmd/train", Main: debug.Module{Path: broadside.Module, Version: "v1.2.0"}}
	if name, version := identify(own, true); name != "broadside" || version != "v1.2.0" {
		t.Errorf("got %s %s", name, version)
	}
	users := &debug.BuildInfo{Path: "me.org/tower", Main: debug.Module{Path: "me.org/tower"},
		Deps: []*debug.Module{&own.Main}}
	if name, version := identify(users, true); name != "tower" || version != "v1.2.0 in tower (devel)" {
		t.Errorf("got %s %s", name, version)
	}
}
