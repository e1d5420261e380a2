package arena

import (
	"cmp"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/stats"
)

// Summary adds up a match's pairs in bounded memory, from the first player's side.
type Summary struct {
	Total   stats.Tally
	Groups  []GroupTally
	Faults  [env.MaxPlayers]int
	Efforts [env.MaxPlayers]Effort
	// RepeatsRunning counts the latest pairs that each held a repeat.
	RepeatsRunning int

	seen            stats.Seen
	withoutForfeits stats.Tally
	firstFaults     [env.MaxPlayers]string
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
	if s.RepeatsRunning++; repeats == 0 {
		s.RepeatsRunning = 0
	}
	if pair.Faults(0)+pair.Faults(1) == 0 {
		s.withoutForfeits.AddPair(results, repeats)
	}
	for player := range s.Efforts {
		for _, game := range pair.Games {
			s.firstFaults[player] = cmp.Or(s.firstFaults[player], game.Faults[player])
		}
		s.Efforts[player].Merge(pair.Efforts[player])
		s.Faults[player] += pair.Faults(player)
	}
}
