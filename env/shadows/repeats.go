package shadows

// MaxRepeats implements env.Repeats: no feature is listed twice.
func (s *Seat) MaxRepeats(string, int) int { return 1 }
