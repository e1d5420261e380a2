package series

import (
	"cmp"
	"errors"
	"fmt"
)

// ErrSilent marks a player whose games say nothing of anyone's strength.
var ErrSilent = errors.New("never gave a valid answer")

// mostSilentMaps is how many maps a player gets for its first valid answer.
const mostSilentMaps = 6

// Silence notices a player that forfeits without ever giving a valid answer.
type Silence struct {
	answered      bool
	firstFault    string
	maps, lastMap int // on which it forfeited
}

// Add takes in what one of a pair's players did.
func (s *Silence) Add(pair Pair, player int) {
	s.answered = s.answered || pair.Efforts[player].Valid > 0
	if pair.Faults(player) > 0 && (s.maps == 0 || pair.Number != s.lastMap) {
		s.maps, s.lastMap = s.maps+1, pair.Number
	}
	for _, game := range pair.Games {
		s.firstFault = cmp.Or(s.firstFault, game.Faults[player])
	}
}

// Holds reports whether the player has forfeited, and not yet answered.
func (s Silence) Holds() bool { return !s.answered && s.maps > 0 }

// Lasts reports whether it has held for so long that further play would be wasted.
func (s Silence) Lasts() bool { return s.Holds() && s.maps >= mostSilentMaps }

// Err is an ErrSilent if the silence holds.
func (s Silence) Err(name string) error {
	if !s.Holds() {
		return nil
	}
	return fmt.Errorf("%s %w; it first forfeited on %s", name, ErrSilent, s.firstFault)
}

// CheckAnswers returns an ErrSilent if a player has forfeited without ever giving a valid answer.
func (m *Match) CheckAnswers(s *Summary) error {
	for i, player := range m.Players {
		if err := s.Silences[i].Err(player.Name); err != nil {
			return err
		}
	}
	return nil
}
