package uttt

// MaxRepeats implements env.Repeats. Only roles do not name their board, so all nine can share one.
func (s *Seat) MaxRepeats(_ string, feature int) int {
	if feature >= fRole && feature < fLine {
		return 9
	}
	return 1
}
