// Package shadowsrecords reads the answers that a bot gave in Shadows of the Knight.
package shadowsrecords

import (
	"fmt"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

// Readers are the game's.
func Readers() records.Readers { return records.Readers{SetAnswer: setAnswer} }

// setAnswer takes any window, where the network's actions reach only a few.
func setAnswer(seat env.Seat, lines []string) bool {
	s := seat.(*shadows.Seat)
	var to shadows.Point
	_, err := fmt.Sscan(lines[0], &to.X, &to.Y)
	if err != nil || min(to.X, to.Y) < 0 || to.X > s.Building.Max.X || to.Y > s.Building.Max.Y {
		return false
	}
	s.Target = to
	return true
}
