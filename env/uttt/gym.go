package uttt

import "github.com/broadside/broadside/env"

// MaxRepeats implements env.Repeats. Only roles do not name their board, so all nine can share one.
func (s *Seat) MaxRepeats(_ string, feature int) int {
	if feature >= fRole && feature < fLine {
		return 9
	}
	return 1
}

// PlaneStyle implements env.Legend. A won board is outlined, so that it shows around its marks.
func (s *Seat) PlaneStyle(plane int) env.PlaneStyle {
	return env.PlaneStyle{Outline: plane == planeOwnBoard || plane == planeEnemyBoard}
}
