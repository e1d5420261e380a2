package stats

// MaxSeen bounds the games that a Seen remembers. Later games are compared with those.
const MaxSeen = 1 << 20

// Seen remembers the games of one match by their identities, such as opening.Trace gives.
type Seen struct{ ids map[uint64]struct{} }

// Repeats remembers games, and says how many of them it had seen before.
func (s *Seen) Repeats(ids ...uint64) (count int) {
	if s.ids == nil {
		s.ids = map[uint64]struct{}{}
	}
	for _, id := range ids {
		if _, seen := s.ids[id]; seen {
			count++
		} else if len(s.ids) < MaxSeen {
			s.ids[id] = struct{}{}
		}
	}
	return count
}
