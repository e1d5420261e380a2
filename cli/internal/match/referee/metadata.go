package referee

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type facts map[string]any

// metadata describes the game and each player. Bots add to it as they do under
// psyleague's stock script, with lines on stderr: "[TDATA] key = value" for the
// game, "[PDATA] key = value" for the player, and "[PDATA+] key = number" for a sum.
func (r *Result) metadata() (game facts, players []facts) {
	return r.gather(func(line string) (tag, key, value string) {
		if words := strings.Fields(line); len(words) == 4 && words[2] == "=" {
			return words[0], words[1], words[3]
		}
		return "", "", ""
	})
}

// gather collects the facts that parse finds in the lines of stderr. A key's last value stands.
func (r *Result) gather(parse func(line string) (tag, key, value string)) (game facts, players []facts) {
	game = facts{}
	for seat, turns := range r.Stderr {
		player := facts{"final_score": r.Scores[seat]}
		for line := range strings.Lines(strings.Join(turns, "")) {
			switch tag, key, value := parse(line); tag {
			case "[TDATA]":
				game[key] = value
			case "[PDATA]":
				player[key] = value
			case "[PDATA+]":
				sum, _ := player[key].(float64)
				x, err := strconv.ParseFloat(value, 64)
				sum += x
				if err == nil && !math.IsNaN(sum) && !math.IsInf(sum, 0) {
					player[key] = sum
				}
			}
		}
		players = append(players, player)
	}
	game["seed"] = r.Setup.Seed
	return game, players
}

// attribute is a fact as cgarena takes it.
type attribute struct {
	Name   string  `json:"name"`
	Player *int    `json:"player"`
	Turn   *uint16 `json:"turn"`
	Value  string  `json:"value"`
}

// attributeLine is looser than psyleague's: any letter case, an optional [TURN], optional spaces, and any value.
var attributeLine = regexp.MustCompile(`(?i)^(\[[TP]DATA\+?\])(?:\[(\d+)\])?\s*([^\s=]+)\s*=\s*(.+)`)

// parseAttribute returns the name as the key, followed by a space and the turn if there is one.
func parseAttribute(line string) (tag, key, value string) {
	parts := attributeLine.FindStringSubmatch(strings.TrimSpace(line))
	if parts == nil {
		return "", "", ""
	}
	key = parts[3]
	if parts[2] != "" {
		turn, err := strconv.ParseUint(parts[2], 10, 16)
		if err != nil { // a larger turn would stop cgarena's worker
			return "", "", ""
		}
		key += fmt.Sprintf(" %05d", turn) // padded, so that keys sort by turn
	}
	return strings.ToUpper(parts[1]), key, parts[4]
}

func (r *Result) attributes() (all []attribute) {
	add := func(player *int, values facts) {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			name, digits, _ := strings.Cut(key, " ")
			a := attribute{Name: name, Player: player, Value: fmt.Sprint(values[key])}
			if turn, err := strconv.Atoi(digits); err == nil {
				a.Turn = new(uint16(turn))
			}
			all = append(all, a)
		}
	}
	game, players := r.gather(parseAttribute)
	add(nil, game)
	for seat, values := range players {
		add(&seat, values)
	}
	return all
}
