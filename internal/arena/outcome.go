package arena

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/stats"
)

// Outcome is a finished game. Its slices are in the order of the seats.
type Outcome struct {
	ID      uint64 // the same for games that went alike; see opening.Trace
	Scores  []int
	Places  []stats.Place
	Faults  []string // why each player forfeited, or ""
	Efforts []Effort
	Turns   []Turn // if the table records them
}

// Turn is what each player read, and the lines that it wrote. A player who waits has neither.
type Turn struct {
	Inputs  []string
	Answers [][]string
}

// Effort is what a player did and used, in one game or in many.
type Effort struct {
	Games             int64 // each seat that it filled is one
	FirstTurns, Turns stats.Durations
	Valid             int64   // answers that the game accepted
	Late              int64   // answers that CodinGame would not have waited for
	PeakMemory        int64   // in bytes; 0 if unknown
	Counts            []int64 // the total of each of the Spec's Counters
}

// Merge adds another effort.
func (e *Effort) Merge(other Effort) {
	e.Games += other.Games
	e.FirstTurns.Merge(other.FirstTurns)
	e.Turns.Merge(other.Turns)
	e.Valid += other.Valid
	e.Late += other.Late
	e.PeakMemory = max(e.PeakMemory, other.PeakMemory)
	for i, count := range other.Counts {
		if i == len(e.Counts) {
			e.Counts = append(e.Counts, 0)
		}
		e.Counts[i] += count
	}
}

// Mean is a counter's mean in one seat of one game, or 0 before any game.
func (e *Effort) Mean(counter int) float64 {
	if e.Games == 0 {
		return 0
	}
	return float64(e.Counts[counter]) / float64(e.Games)
}

// places ranks the players of a finished game.
func places(game env.Game, seats int) []stats.Place {
	if seats == 1 {
		return []stats.Place{stats.Versus(game.Result(0))}
	}
	ranks := make([]int, seats)
	for seat := range ranks {
		ranks[seat] = game.Rank(seat)
	}
	return stats.Places(ranks)
}
