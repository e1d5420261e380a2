package arena

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/match/stats"
)

// Summary adds up a match's pairs in bounded memory, from the first player's side.
type Summary struct {
	Total   stats.Tally
	Groups  []GroupTally
	Faults  [env.MaxPlayers]int
	Efforts [env.MaxPlayers]Effort

	seen stats.Seen
}

// GroupTally is the results on one kind of map.
type GroupTally struct {
	Name string
	stats.Tally
}

// NewSummary returns an empty summary of the match.
func (m *Match) NewSummary() *Summary {
	s := &Summary{}
	for _, group := range m.Game.Spec.Groups(m.League) {
		s.Groups = append(s.Groups, GroupTally{Name: group.Name})
	}
	return s
}

// Add counts a pair.
func (s *Summary) Add(pair Pair) {
	results, repeats := pair.Results(), s.seen.Repeats(pair.IDs()...)
	s.Total.AddPair(results, repeats)
	s.Groups[pair.Number%len(s.Groups)].AddPair(results, repeats)
	for player := range s.Efforts {
		s.Efforts[player].Merge(pair.Efforts[player])
		s.Faults[player] += pair.Faults(player)
	}
}
