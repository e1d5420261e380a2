package referee

import (
	"math"
	"strconv"
	"strings"
)

type facts map[string]any

// metadata describes the game and each player. Bots add to it as they do under
// psyleague's stock script, with lines on stderr: "[TDATA] key = value" for the
// game, "[PDATA] key = value" for the player, and "[PDATA+] key = number" for a sum.
func (r *Result) metadata() (game facts, players []facts) {
	game = facts{}
	for seat, turns := range r.Stderr {
		player := facts{"final_score": r.Scores[seat]}
		for line := range strings.Lines(strings.Join(turns, "")) {
			words := strings.Fields(line)
			if len(words) != 4 || words[2] != "=" {
				continue
			}
			switch key, value := words[1], words[3]; words[0] {
			case "[TDATA]":
				game[key] = value
			case "[PDATA]":
				player[key] = value
			case "[PDATA+]":
				sum, _ := player[key].(float64)
				x, err := strconv.ParseFloat(value, 64)
				if sum += x; err == nil && !math.IsNaN(sum) && !math.IsInf(sum, 0) {
					player[key] = sum
				}
			}
		}
		players = append(players, player)
	}
	game["seed"] = r.Setup.Seed
	return game, players
}
