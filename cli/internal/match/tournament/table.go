package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/series"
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
	Name        string           `json:"name"`
	Retired     bool             `json:"retired"`
	Elo         series.Figure    `json:"elo"`
	EloInterval [2]series.Figure `json:"elo_interval"`
	Games       int              `json:"games"`
	Distinct    int              `json:"distinct_games"`
	Score       float64          `json:"score"`
	Wins        int              `json:"wins"`
	MeanRank    float64          `json:"mean_rank,omitempty"` // with three seats or more
	Faults      int              `json:"faults"`
	Late        int              `json:"late"` // answers that CodinGame would not have waited for
	// Against has an entry for each of the table's players: nil for one that was never met.
	Against []*series.Standing `json:"against"`
}

// Table rates the players.
func (l *League) Table() *Table {
	results, order := make([][]stats.Tally, len(l.Entrants)), make([]int, len(l.Entrants))
	for i := range results {
		order[i] = i
		for j := range results {
			t, _, _ := l.result(i, j)
			results[i] = append(results[i], t)
		}
	}
	ratings := stats.Ratings(results)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ratings[b].Elo, ratings[a].Elo) })

	table := &Table{Game: l.Game, League: l.Terms.League, Seed: l.Terms.Seed, Openings: l.Terms.Openings}
	for _, i := range order {
		entrant, elo, margin := l.Entrants[i], series.Figure(ratings[i].Elo), series.Figure(ratings[i].Margin)
		row := Row{Name: entrant.Name, Elo: elo, EloInterval: [2]series.Figure{elo - margin, elo + margin}}
		if l.players[entrant.Fingerprint] == nil {
			row.Name, row.Retired = entrant.retiredName(), true
		}
		row.Against = make([]*series.Standing, len(order))
		for column, j := range order {
			if t := results[i][j]; t.Games() > 0 {
				row.Against[column] = new(series.NewStanding(t, l.seats()))
			}
		}
		total, faults, late := l.totals(i)
		all := series.NewStanding(total, l.seats())
		row.Games, row.Distinct, row.Score = all.Games, all.Distinct, all.Score
		row.Wins, row.MeanRank = all.Wins, all.MeanRank
		row.Faults, row.Late = faults, late
		table.Players = append(table.Players, row)
	}
	return table
}

// String is the ratings and the cross table.
func (t *Table) String() string {
	var out strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&out, format, args...) }
	printf("%s\n\n", series.Heading(t.Game, t.League, t.Seed, t.Openings))
	games, distinct := 0, 0
	for i, row := range t.Players {
		heading, ranks := row.rankColumns()
		if i == 0 {
			printf("%3s %6s %15s %7s%s %6s %6s  %s\n",
				"", "Elo", "95% interval", "games", heading, "score", "faults", "player")
		}
		interval := fmt.Sprintf("%+.0f to %+.0f", row.EloInterval[0], row.EloInterval[1])
		printf("%3d %+6.0f %15s %7d%s %6.3f %6d  %s\n",
			i+1, row.Elo, interval, row.Games, ranks, row.Score, row.Faults, terminal.Printable(row.Name))
		games, distinct = games+row.Games, distinct+row.Distinct
	}
	printf("%s", series.RepeatsNote(games/2, distinct/2)) // each game is in two rows
	printf("%s", t.lateNote())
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

// rankColumns has the wins and the mean rank, which with two seats would only repeat the score.
func (r Row) rankColumns() (heading, cells string) {
	heading, cells = series.RankColumn(r.MeanRank)
	if heading == "" {
		return "", ""
	}
	return fmt.Sprintf(" %7s%s", "won", heading), fmt.Sprintf(" %7d%s", r.Wins, cells)
}

// lateNote is a paragraph if any answer was late, and otherwise "".
func (t *Table) lateNote() (note string) {
	for _, row := range t.Players {
		if row.Late > 0 {
			note += fmt.Sprintf("%7d  %s\n", row.Late, terminal.Printable(row.Name))
		}
	}
	if note == "" {
		return ""
	}
	return "\nLate answers, which were played here and would forfeit on CodinGame:\n" + note
}
