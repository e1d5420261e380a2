package series

import (
	"slices"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

// Summary adds up a match's pairs in bounded memory, from the first player's side.
type Summary struct {
	Total  stats.Tally
	Groups []GroupTally
	// These have an entry for each of the match's players.
	Faults   []int
	Efforts  []arena.Effort
	Silences []Silence
	// RepeatsRunning counts the latest pairs that held nothing but repeats.
	RepeatsRunning int

	seen            stats.Seen
	withoutForfeits stats.Tally
}

// GroupTally is the results on one kind of map.
type GroupTally struct {
	Name string
	stats.Tally
}

// NewSummary returns an empty summary of the match.
func (m *Match) NewSummary() *Summary {
	players := len(m.Players)
	s := &Summary{Faults: make([]int, players), Efforts: make([]arena.Effort, players), Silences: make([]Silence, players)}
	for _, group := range m.groups() {
		s.Groups = append(s.Groups, GroupTally{Name: group.Name})
	}
	return s
}

// Add counts a pair.
func (s *Summary) Add(pair Pair) {
	places, repeats := pair.Places(), s.seen.Repeats(pair.IDs()...)
	s.Total.Add(places, repeats)
	s.Groups[pair.Number%len(s.Groups)].Add(places, repeats)
	s.RepeatsRunning++
	if repeats < len(places) {
		s.RepeatsRunning = 0
	}
	if !slices.ContainsFunc(pair.Games, PairGame.HasFault) {
		s.withoutForfeits.Add(places, repeats)
	}
	for player := range s.Efforts {
		s.Silences[player].Add(pair, player)
		s.Efforts[player].Merge(pair.Efforts[player])
		s.Faults[player] += pair.Faults(player)
	}
}
