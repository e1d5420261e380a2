package series

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/broadside/broadside/internal/stats"
	"github.com/broadside/broadside/internal/terminal"
)

// Report is what eval prints, as text or as JSON. Scores are the first player's,
// intervals are 95% ones, and lists have an entry for each player.
type Report struct {
	Game     string   `json:"game"`
	League   int      `json:"league"`
	Seed     int64    `json:"seed"`
	Openings int      `json:"openings"`
	Group    string   `json:"group,omitempty"` // if only one kind of map was played
	Players  []string `json:"players"`
	Standing
	*Rivalry
	Groups []GroupStanding `json:"groups"`
	SPRT   *TestReport     `json:"sprt,omitempty"`

	Counters []CounterMeans `json:"counters,omitempty"`

	Faults          []int     `json:"faults"`
	Late            []int64   `json:"late"`
	Turns           []int64   `json:"turns"` // this and the next three leave out first turns
	MeanTurnMs      []float64 `json:"mean_turn_ms"`
	P999TurnMs      []float64 `json:"p999_turn_ms"`
	MaxTurnMs       []float64 `json:"max_turn_ms"`
	MeanFirstTurnMs []float64 `json:"mean_first_turn_ms"`
	MaxFirstTurnMs  []float64 `json:"max_first_turn_ms"`
	PeakMemoryMB    []Figure  `json:"peak_memory_mb"`
}

// CounterMeans is how often each player did one of the things that the game counts, in one seat of one game.
type CounterMeans struct {
	Name  string    `json:"name"`
	Means []float64 `json:"means"`
}

// Standing is a tally as it is reported.
type Standing struct {
	Games    int        `json:"games"`
	Distinct int        `json:"distinct_games"`
	Wins     int        `json:"wins"`
	Losses   int        `json:"losses"`
	Draws    int        `json:"draws"`
	Score    float64    `json:"score"`
	Interval [2]float64 `json:"interval"`
	MeanRank float64    `json:"mean_rank,omitempty"` // with three seats or more
}

// NewStanding reports a tally.
func NewStanding(t stats.Tally, seats int) Standing {
	s := Standing{
		Games: t.Games(), Distinct: t.Distinct(), Wins: t.Wins, Losses: t.Losses, Draws: t.Draws, Score: t.Score(),
	}
	s.Interval[0], s.Interval[1] = t.Interval()
	if seats > 2 {
		s.MeanRank = t.MeanRank(seats)
	}
	return s
}

// RankColumn is the heading and the cell of a table's column of mean ranks. Both are "" for fewer than three seats.
func RankColumn(meanRank float64) (heading, cell string) {
	if meanRank == 0 {
		return "", ""
	}
	return " mean rank", fmt.Sprintf(" %9.2f", meanRank)
}

// Rivalry is the part of a report that needs an opponent.
type Rivalry struct {
	Elo         Figure    `json:"elo"`
	EloInterval [2]Figure `json:"elo_interval"`
	Pairs       []int     `json:"pairs,omitempty"` // with two seats
}

// GroupStanding is the standing on one kind of map.
type GroupStanding struct {
	Name string `json:"name"`
	Standing
}

// Figure is a number that may be infinite or unknown, and is then null in JSON.
type Figure float64

// MarshalJSON implements json.Marshaler.
func (f Figure) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(f), 0) || math.IsNaN(float64(f)) {
		return []byte("null"), nil
	}
	return fmt.Appendf(nil, "%.1f", float64(f)), nil
}

// Report reports a summary of the match. The test may be nil.
func (m *Match) Report(s *Summary, test *stats.SPRT) *Report {
	r := &Report{
		Game: m.Game.Spec.Name, League: m.League, Seed: m.Seed, Openings: m.OpeningMoves(),
		Group: m.group, Standing: NewStanding(s.Total, m.Seats()),
	}
	if m.Seats() > 1 {
		elo := func(score float64) Figure { return Figure(stats.Elo(score)) }
		r.Rivalry = &Rivalry{Elo: elo(r.Score), EloInterval: [2]Figure{elo(r.Interval[0]), elo(r.Interval[1])}}
	}
	if m.Seats() == 2 {
		r.Pairs = s.Total.Fresh.Counts(2)
	}
	for _, group := range s.Groups {
		if group.Games() > 0 {
			r.Groups = append(r.Groups, GroupStanding{group.Name, NewStanding(group.Tally, m.Seats())})
		}
	}
	if test != nil {
		r.SPRT = newTestReport(test, s)
	}
	for i, counter := range m.Game.Spec.Counters {
		row := CounterMeans{Name: counter.Name}
		for _, effort := range s.Efforts {
			row.Means = append(row.Means, effort.Mean(i))
		}
		r.Counters = append(r.Counters, row)
	}
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	for i, player := range m.Players {
		e, memory := s.Efforts[i], math.NaN()
		if e.PeakMemory > 0 {
			memory = float64(e.PeakMemory) / 1e6
		}
		r.Players = append(r.Players, player.Name)
		r.Faults = append(r.Faults, s.Faults[i])
		r.Late = append(r.Late, e.Late)
		r.Turns = append(r.Turns, e.Turns.Count)
		r.MeanTurnMs = append(r.MeanTurnMs, ms(e.Turns.Mean()))
		r.P999TurnMs = append(r.P999TurnMs, ms(e.Turns.Quantile(0.999)))
		r.MaxTurnMs = append(r.MaxTurnMs, ms(e.Turns.Max))
		r.MeanFirstTurnMs = append(r.MeanFirstTurnMs, ms(e.FirstTurns.Mean()))
		r.MaxFirstTurnMs = append(r.MaxFirstTurnMs, ms(e.FirstTurns.Max))
		r.PeakMemoryMB = append(r.PeakMemoryMB, Figure(memory))
	}
	return r
}

// String is the report as text.
func (r *Report) String() string {
	var out strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&out, format, args...) }
	players := r.Players[0]
	if len(r.Players) > 1 {
		players += " against " + strings.Join(r.Players[1:], " and ")
	}
	printf("%s: %s\n\n", terminal.Printable(players), Heading(r.Game, r.League, r.Seed, r.Openings))

	heading, rows := "solved", []GroupStanding{{cmp.Or(r.Group, "all"), r.Standing}}
	if r.Rivalry != nil {
		heading = "score"
	}
	if len(r.Groups) > 1 {
		rows = append(rows, r.Groups...)
	}
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Name))
	}
	rank, _ := RankColumn(r.MeanRank)
	printf("%-*s %7s %7s %7s %7s%s %7s  %s\n", width, "", "games", "won", "drawn", "lost", rank, heading, "95% interval")
	for _, g := range rows {
		_, rank = RankColumn(g.MeanRank)
		printf("%-*s %7d %7d %7d %7d%s %7.3f  %.3f to %.3f\n",
			width, g.Name, g.Games, g.Wins, g.Draws, g.Losses, rank, g.Score, g.Interval[0], g.Interval[1])
	}
	printf("%s", RepeatsNote(r.Games, r.Distinct))
	if r.Rivalry != nil {
		printf("\nElo %+.0f (%+.0f to %+.0f)\n", r.Elo, r.EloInterval[0], r.EloInterval[1])
	}
	if r.SPRT != nil {
		printf("%s", r.SPRT)
	}

	printf("%s", r.countersTable())
	printf("\n%6s %6s %9s %8s %8s %9s %7s  %s\n",
		"faults", "late", "mean ms", "99.9%", "max", "first max", "peak MB", "player")
	for i, name := range r.Players {
		memory := strings.Replace(fmt.Sprintf("%.1f", r.PeakMemoryMB[i]), "NaN", "-", 1)
		printf("%6d %6d %9.3f %8.2f %8.2f %9.2f %7s  %s\n",
			r.Faults[i], r.Late[i], r.MeanTurnMs[i], r.P999TurnMs[i], r.MaxTurnMs[i], r.MaxFirstTurnMs[i], memory,
			terminal.Printable(name))
	}
	return out.String()
}

// countersTable has a row for each player, or is "" if the game counts nothing.
func (r *Report) countersTable() string {
	if len(r.Counters) == 0 {
		return ""
	}
	heading, rows := "\n", make([]string, len(r.Players))
	for _, counter := range r.Counters {
		width := max(utf8.RuneCountInString(counter.Name), 7)
		heading += fmt.Sprintf("%*s  ", width, counter.Name)
		for i, mean := range counter.Means {
			rows[i] += fmt.Sprintf("%*.2f  ", width, mean)
		}
	}
	text := heading + "player (means a game)\n"
	for i, name := range r.Players {
		text += rows[i] + terminal.Printable(name) + "\n"
	}
	return text
}

// Heading says what determines a match's games.
func Heading(game string, league int, seed int64, openings int) string {
	text := fmt.Sprintf("%s, league %d, seed %d", game, league, seed)
	if openings > 0 {
		text += fmt.Sprintf(", %d-move openings", openings)
	}
	return text
}

// RepeatsNote is a paragraph if some games repeated others, and otherwise "".
func RepeatsNote(games, distinct int) string {
	if distinct == games {
		return ""
	}
	return fmt.Sprintf("\n%d distinct games of %d. Every game counts toward the score, but intervals, ratings and"+
		" tests are only as sure as the distinct ones allow.\n", distinct, games)
}
