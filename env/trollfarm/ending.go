package trollfarm

// forfeitScore is the score of a player who has forfeited.
const forfeitScore = -2

// ending is how near the game is to its end.
type ending struct {
	// bareTurns is how many turns running have ended with no tree. The contest ended at ten.
	bareTurns int
	// countdown is the arena's rule: the turns that are left once there is no tree.
	countdown int
	forfeited [2]bool
	over      bool
}

// Moves is true for both players until the game is over.
func (s *State) Moves(int) bool { return !s.over }

// Score is the fruit in the player's stock, and four for each wood.
func (s *State) Score(player int) int {
	if s.forfeited[player] {
		return forfeitScore
	}
	return s.Stocks[player].Points()
}

// forfeit leaves the turn to be played, with whatever orders the player has given.
func (s *State) forfeit(player int) { s.forfeited[player] = true }

// countTurn is called with the position that a turn has left.
func (s *State) countTurn() {
	const grace = 6
	s.Turn++
	if len(s.Trees) == 0 {
		s.bareTurns++
		s.countdown--
		return
	}
	s.bareTurns, s.countdown = 0, 0
	for i := range s.Trolls {
		t := &s.Trolls[i]
		if s.treeAt[t.Cell] > 0 {
			s.countdown = most(s.countdown, grace+s.Board.Distance(s.Board.Shacks[t.Owner], t.Cell)/t.Speed)
		}
	}
}

func (s *State) hasEnded() bool {
	switch {
	case s.TurnsLeft() <= 0 || s.forfeited[0] || s.forfeited[1]:
		return true
	case len(s.Trees) > 0:
		return false
	case s.contestEnding && s.bareTurns >= 10 || !s.contestEnding && s.countdown <= 0:
		return true
	}
	first, second, lead := s.stuck(0), s.stuck(1), s.Score(0)-s.Score(1)
	return first && second || first && lead < 0 || second && lead > 0
}

// stuck reports whether the player has nothing to plant or to bring home.
func (s *State) stuck(player int) bool {
	for i := range s.Trolls {
		if s.Trolls[i].Owner == player && s.Trolls[i].Load.Points() > 0 {
			return false
		}
	}
	return s.Stocks[player].Fruit() == 0
}
