package league

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/internal/stats"
	"github.com/broadside/broadside/internal/terminal"
)

// Table is a league's standings, as text or as JSON.
type Table struct {
	Game     string `json:"game"`
	League   int    `json:"league"`
	Seed     int64  `json:"seed"`
	Openings int    `json:"openings"`
	Players  []Row  `json:"players"` // best first
}

// Row is one player's standing.
type Row struct {
	Name        string          `json:"name"`
	Retired     bool            `json:"retired"`
	Elo         arena.Figure    `json:"elo"`
	EloInterval [2]arena.Figure `json:"elo_interval"`
	Games       int             `json:"games"`
	Distinct    int             `json:"distinct_games"`
	Score       float64         `json:"score"`
	Faults      int             `json:"faults"`
	// Against has an entry for each of the table's players: nil for one that was never met.
	Against []*arena.Standing `json:"against"`
}

// Table rates the players.
func (l *League) Table() *Table {
	results, order := make([][]stats.Tally, len(l.Entrants)), make([]int, len(l.Entrants))
	for i := range results {
		order[i] = i
		for j := range results {
			results[i] = append(results[i], l.result(i, j).tally())
		}
	}
	ratings := stats.Ratings(results)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ratings[b].Elo, ratings[a].Elo) })

	table := &Table{Game: l.Game, League: l.Terms.League, Seed: l.Terms.Seed, Openings: l.Terms.Openings}
	for _, i := range order {
		entrant, elo, margin := l.Entrants[i], arena.Figure(ratings[i].Elo), arena.Figure(ratings[i].Margin)
		row := Row{Name: entrant.Name, Elo: elo, EloInterval: [2]arena.Figure{elo - margin, elo + margin}}
		if l.players[entrant.Fingerprint] == nil {
			row.Name, row.Retired = entrant.retiredName(), true
		}
		var total stats.Tally
		row.Against = make([]*arena.Standing, len(order))
		for column, j := range order {
			if t := results[i][j]; t.Games() > 0 {
				row.Faults += l.result(i, j).Faults[0]
				row.Against[column] = new(arena.NewStanding(t))
				total.Merge(t)
			}
		}
		row.Games, row.Distinct, row.Score = total.Games(), total.Distinct(), total.Score()
		table.Players = append(table.Players, row)
	}
	return table
}

// String is the ratings and the cross table.
func (t *Table) String() string {
	var out strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&out, format, args...) }
	printf("%s\n\n", arena.Heading(t.Game, t.League, t.Seed, t.Openings))
	printf("%3s %6s %15s %7s %6s %6s  %s\n", "", "Elo", "95% interval", "games", "score", "faults", "player")
	games, distinct := 0, 0
	for i, row := range t.Players {
		interval := fmt.Sprintf("%+.0f to %+.0f", row.EloInterval[0], row.EloInterval[1])
		printf("%3d %+6.0f %15s %7d %6.3f %6d  %s\n",
			i+1, row.Elo, interval, row.Games, row.Score, row.Faults, terminal.Printable(row.Name))
		games, distinct = games+row.Games, distinct+row.Distinct
	}
	printf("%s", arena.RepeatsNote(games/2, distinct/2)) // each game is in two rows
	printf("\nEach row's score against each column:\n%3s", "")
	for i := range t.Players {
		printf(" %5d", i+1)
	}
	for i, row := range t.Players {
		printf("\n%3d", i+1)
		for _, standing := range row.Against {
			if standing == nil {
				printf(" %5s", "-")
			} else {
				printf(" %5.2f", standing.Score)
			}
		}
	}
	return out.String() + "\n"
}
