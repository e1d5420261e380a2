package tune

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/terminal"
)

// Report is what tune prints, as text or as JSON.
type Report struct {
	Agent     string   `json:"agent"` // the tuned agent's string
	Untuned   string   `json:"untuned"`
	Opponents []string `json:"opponents"`
	Game      string   `json:"game"`
	League    int      `json:"league"`
	Seed      int64    `json:"seed"`
	Games     int      `json:"games"` // all that were played
	Late      int64    `json:"late"`  // anyone's answers in them that CodinGame would not have waited for
	Finished  bool     `json:"finished"`
	Keys      []Key    `json:"keys"`
	Closing   *Closing `json:"closing"` // nil until that match begins
	// Export is the command that exports the tuned agent, thinking by the clock. An outside bot has none.
	Export string `json:"export,omitempty"`
}

// Key is one key's range and result.
type Key struct {
	Key     string  `json:"key"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Untuned float64 `json:"untuned"`
	Tuned   float64 `json:"tuned"`
}

// Closing is the closing match, from the tuned agent's side. Its intervals are 95% ones.
type Closing struct {
	series.Standing
	Untuned *series.Standing `json:"untuned,omitempty"` // on the same maps, unless the two agents met
	// Gain is the tuned agent's score less the untuned one's.
	Gain         float64    `json:"gain"`
	GainInterval [2]float64 `json:"gain_interval"`
	Verdict      Verdict    `json:"verdict"`
	Forfeits     int        `json:"forfeits"` // games that anyone's fault decided
	Late         int64      `json:"late"`     // the tuned agent's late answers
}

// Verdict says on which side of zero the gain's interval lies.
type Verdict string

// The verdicts.
const (
	Better   Verdict = "better"
	Worse    Verdict = "worse"
	Unproven Verdict = "unproven"
)

func newReport(job Job) *Report {
	s := job.Subject
	r := &Report{
		Untuned: s.Untuned.Name, Opponents: []string{},
		Game: s.game.Spec.Name, League: job.Terms.League, Seed: job.Terms.Seed,
	}
	if job.isHeadToHead() {
		r.Opponents = []string{r.Untuned}
	}
	for _, opponent := range job.Opponents {
		r.Opponents = append(r.Opponents, opponent.Name)
	}
	for i, key := range s.Ranges {
		r.Keys = append(r.Keys, Key{Key: key.Key, Low: key.Low, High: key.High, Untuned: s.before[i]})
	}
	return r
}

func (r *Report) setBest(agent string, values []float64) {
	r.Agent = agent
	for i, value := range values {
		r.Keys[i].Tuned = value
	}
}

// Values lists the tuned values as KEY=VALUE.
func (r *Report) Values() string {
	var items []string
	for _, key := range r.Keys {
		items = append(items, key.Key+"="+format(key.Tuned))
	}
	return strings.Join(items, ",")
}

// String is the report as text. Its last line is the tuned agent's string.
func (r *Report) String() string {
	var out strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&out, format, args...) }
	printf("%s, tuned in %d games: %s, league %d, seed %d\n\n", r.Untuned, r.Games, r.Game, r.League, r.Seed)
	printf("%-12s %10s %10s  %s\n", "key", "untuned", "tuned", "range")
	for _, key := range r.Keys {
		printf("%-12s %10s %10s  %s to %s",
			key.Key, format(key.Untuned), format(key.Tuned), format(key.Low), format(key.High))
		if key.Tuned == key.Low || key.Tuned == key.High {
			printf(" (at its end)")
		}
		printf("\n")
	}
	if c := r.Closing; c == nil {
		printf("\nThese are the best values so far. No closing match has tested them.\n")
	} else {
		printf("\n%s", c.text(r.Opponents))
	}
	if r.Late > 0 {
		printf("Over the whole tuning, %d answers of all the players were late, and were played.\n", r.Late)
	}
	if r.Export != "" {
		printf("\nTo export the tuned agent for the arena:\n  %s\n", r.Export)
	}
	printf("\n%s\n", r.Agent)
	return terminal.PrintableLines(out.String())
}

func (c *Closing) text(opponents []string) string {
	var out strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&out, format, args...) }
	printf("On fresh maps")
	if len(opponents) > 0 {
		printf(", against %s", strings.Join(opponents, " and "))
	}
	rank, _ := series.RankColumn(c.MeanRank)
	printf(":\n%-8s %7s%s %7s  %s\n", "", "games", rank, "score", "95% interval")
	row := func(name string, s series.Standing) {
		_, cell := series.RankColumn(s.MeanRank)
		printf("%-8s %7d%s %7.3f  %.3f to %.3f\n", name, s.Games, cell, s.Score, s.Interval[0], s.Interval[1])
	}
	row("tuned", c.Standing)
	if c.Untuned != nil {
		row("untuned", *c.Untuned)
	}
	printf("%-8s %*s %+7.3f  %+.3f to %+.3f\n\n", "gain", 7+len(rank), "", c.Gain, c.GainInterval[0], c.GainInterval[1])
	printf("%s\n", map[Verdict]string{
		Better:   "The gain is real.",
		Worse:    "The tuned agent is weaker: keep the untuned one.",
		Unproven: "No gain is shown: the difference may be luck.",
	}[c.Verdict])
	if c.Distinct < c.Games {
		printf("Only %d of the tuned agent's games differed, which widens the intervals.\n", c.Distinct)
	}
	if c.Forfeits > 0 {
		printf("Forfeits decided %d of these games.\n", c.Forfeits)
	}
	if c.Late > 0 {
		printf("%d of the tuned agent's answers were late, and would forfeit on CodinGame.\n", c.Late)
	}
	return out.String()
}
