package releases

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// league is a league's file. Its players are named twice over: when it is made, and when it is continued.
type league struct{ file, game, players string }

func (l league) name() string { return l.file }

func (l league) command() string {
	return "league -workers 1 -game " + cmp.Or(l.game, "caribbean") + " -results " + l.file + " "
}

func (l league) stored(flags string) storedFile {
	return storedFile{l.file, l.command() + "-games 2 -timeout 1m " + flags + " " + l.players}
}

const quitter = "exec:./quitter.sh"

// ratings are worked out from the results each time, so a later release may do that better.
const ratings = `elo|interval`

func TestALeagueKeepsItsResultsAndKnowsItsPlayers(t *testing.T) {
	forEachCase(t, func(r release) []league { return r.leagues }, func(u user, l league) {
		skipScriptsOnWindows(u, l.players)
		line := l.command() + "-json "
		for _, named := range []string{"", l.players} {
			table, log := u.run(line+named, nil)
			u.wantJSON(l.file+".json", table, ratings)
			if strings.Contains(log, "plays no more") {
				u.Errorf("a player was not recognised:\n%s", log)
			}
		}

		rivals := len(strings.Fields(l.players)) - 1
		if strings.Contains(l.players, quitter) { // it never gives a valid answer, so it may not play on
			u.output(line + "-drop " + quitter)
			rivals--
		}
		games := int(u.gamesByPlayer(line)[0])/rivals + 2
		played := u.gamesByPlayer(line + "-games " + strconv.Itoa(games))
		if want := slices.Repeat([]float64{float64(games * rivals)}, rivals+1); !slices.Equal(played, want) {
			u.Errorf("with %d games for each pairing, the players have %v", games, played)
		}
	})
}

func (u user) gamesByPlayer(line string) (games []float64) {
	for _, row := range parseJSON(u.T, u.output(line)).(map[string]any)["players"].([]any) {
		games = append(games, number(u.T, row.(map[string]any)["games"]))
	}
	return games
}
