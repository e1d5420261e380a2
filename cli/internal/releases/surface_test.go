package releases

import (
	"bytes"
	"fmt"
	"os"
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

func TestNoCommandFlagOrAgentKeyHasGone(t *testing.T) { forEachRelease(t, checkSurface) }

func checkSurface(u user, r release) {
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
	for _, game := range r.games {
		for _, agent := range find(agentLine, "agents -game "+game) {
			surface = append(surface, fmt.Sprintf("%s: %s", game, agent[1]))
			for _, key := range find(keyLine, "agents -game "+game+" "+agent[1]) {
				surface = append(surface, fmt.Sprintf("%s: %s,%s=", game, agent[1], key[1]))
			}
		}
	}
	for line := range strings.Lines(string(u.recorded("surface.txt", []byte(strings.Join(surface, "\n")+"\n")))) {
		line = strings.TrimSpace(line)
		if !slices.Contains(surface, line) {
			u.Errorf("%q has gone", line)
		}
	}
}

// timings are the parts of a report that depend on the machine.
const timings = `_ms|_mb|\.late`

func TestMatchesReportTheSame(t *testing.T) {
	forEachRelease(t, func(u user, r release) {
		for name, line := range r.matches {
			u.wantJSON(name, u.output(line+" -json -timeout 1m -workers 1"), timings)
		}
	})
}

func TestTestersGetTheSameResults(t *testing.T) { forEachRelease(t, checkTesters) }

func checkTesters(u user, _ release) {
	const game = "referee -seed 7 -timeout 1m -p1 PROGRAM+bot+-league+3+rule -p2 PROGRAM+bot+-league+3+flee "
	u.wantText("brutaltester.txt", u.output(game+"-l log.json"))
	u.wantJSON("referee-log.json", read(u.T, u.dir, "log.json"), nothing)
	for _, tester := range []string{"psyleague", "cgarena"} {
		u.wantJSON(tester+".json", u.output(game+"-format "+tester), timings)
	}
}

// random draws from the default feature set, which has changed, so only its game's keys are compared.
func TestGamesAreSavedWithTheSameKeys(t *testing.T) {
	u := newUser(t, release1)
	u.output("eval -games 1 -timeout 1m -save saved random rule")
	u.wantJSON("saved-game.json", read(t, u.dir, "saved", "game-00001.json"), `^\.(version|turns|scores)`)
}

func TestTheSameGameIsPlayedAndSaved(t *testing.T) {
	u := newUser(t, release2)
	u.output("eval -game uttt -league 1 -games 1 -timeout 1m -save saved greedy random")
	u.wantJSON("saved-game.json", read(t, u.dir, "saved", "game-00001.json"), `^\.version$`)
}

func TestAnOldSubmissionIsKnownAsOursAndReplaced(t *testing.T) {
	u := newUser(t, release2)
	old := read(t, u.dir, "submission.txt")
	before, err := os.ReadDir(u.dir)
	must(t, err)
	u.output("export -game shadows -o submission.txt random")
	after, err := os.ReadDir(u.dir)
	must(t, err)
	if replaced := !bytes.Equal(read(t, u.dir, "submission.txt"), old); !replaced || len(after) != len(before) {
		t.Errorf("replaced: %v; files set aside: %d", replaced, len(after)-len(before))
	}
}
