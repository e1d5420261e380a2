package release1

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+)  +\S`)
	flagLine    = regexp.MustCompile(`(?m)^  (-\S+)( \S)?`)
	agentLine   = regexp.MustCompile(`(?m)^([a-z]+)  +\S`)
	keyLine     = regexp.MustCompile(`(?m)^  ([a-z0-9_]+)[= ]`)
)

func TestNoCommandFlagOrAgentKeyHasGone(t *testing.T) {
	u := newUser(t)
	find := func(pattern *regexp.Regexp, line string) [][]string {
		return pattern.FindAllStringSubmatch(string(u.output(line)), -1)
	}
	var surface []string
	for _, command := range find(commandLine, "help") {
		surface = append(surface, command[1])
		for _, flag := range find(flagLine, "help "+command[1]) {
			value := map[bool]string{true: " VALUE"}[flag[2] != ""]
			surface = append(surface, command[1]+" "+flag[1]+value)
		}
	}
	for _, game := range []string{"caribbean", "shadows"} {
		for _, agent := range find(agentLine, "agents -game "+game) {
			surface = append(surface, fmt.Sprintf("%s: %s", game, agent[1]))
			for _, key := range find(keyLine, "agents -game "+game+" "+agent[1]) {
				surface = append(surface, fmt.Sprintf("%s: %s,%s=", game, agent[1], key[1]))
			}
		}
	}
	for line := range strings.Lines(string(u.recorded("surface.txt", []byte(strings.Join(surface, "\n")+"\n")))) {
		if line = strings.TrimSpace(line); !slices.Contains(surface, line) {
			t.Errorf("%q has gone", line)
		}
	}
}

// timings are the parts of a report that depend on the machine.
const timings = `_ms|_mb|\.late`

func TestMatchesReportTheSame(t *testing.T) {
	u := newUser(t)
	for name, line := range map[string]string{
		"eval.json":         "eval -games 6 -seed 4 policy,model=caribbean rule",
		"eval-sprt.json":    "eval -games 8 -sprt -league 1 hoard flee",
		"eval-shadows.json": "eval -game shadows -games 20 policy,model=shadows",
	} {
		u.wantJSON(name, u.output(line+" -json -timeout 1m -workers 1"), timings)
	}
}

func TestTestersGetTheSameResults(t *testing.T) {
	u := newUser(t)
	const game = "referee -seed 7 -timeout 1m -p1 PROGRAM+bot+rule -p2 PROGRAM+bot+flee "
	u.wantText("brutaltester.txt", u.output(game+"-l log.json"))
	u.wantJSON("referee-log.json", read(t, u.dir, "log.json"), nothing)
	for _, tester := range []string{"psyleague", "cgarena"} {
		u.wantJSON(tester+".json", u.output(game+"-format "+tester), timings)
	}
}

func TestGamesAreSavedWithTheSameKeys(t *testing.T) {
	u := newUser(t)
	u.output("eval -games 1 -timeout 1m -save saved random rule")
	u.wantJSON("saved-game.json", read(t, u.dir, "saved", "game-00001.json"), `^\.version$`)
}
