package env

import "math"

// lowestScore is below any that a game gives.
const lowestScore = math.MinInt

// standings ranks the players by score.
type standings struct {
	players int
	scores  [MaxPlayers]int
}

func scoresOf(game interface{ Score(player int) int }, players int) standings {
	all := standings{players: players}
	for player := 0; player < players; player++ {
		all.scores[player] = game.Score(player)
	}
	return all
}

// compare counts the others who stand better than a player, and those who stand worse.
// A lone player has one rival, who loses to any score above 0 and beats the rest.
func (s standings) compare(player int) (better, worse int) {
	for _, score := range s.scores[:s.players] {
		if score > s.scores[player] || s.players == 1 && score <= 0 {
			better++
		} else if score < s.scores[player] || s.players == 1 {
			worse++
		}
	}
	return better, worse
}

func (s standings) outcome(player int) float32 {
	better, worse := s.compare(player)
	return float32(worse-better) / float32(math.Max(float64(s.players-1), 1))
}
