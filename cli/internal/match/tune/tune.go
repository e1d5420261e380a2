// Package tune searches an agent's numeric keys by playing matches, and then tests the gain on fresh maps.
package tune

import (
	"cmp"
	"context"
	"slices"

	"github.com/broadside/broadside/cli/internal/match/series"
)

const (
	// MaxGames keeps a round's trials few enough to hold.
	MaxGames = 100_000_000

	closingShare = 0.2
)

// MinGames allows one trial, and one map to test it on.
func MinGames(seats int) int { return 4 * max(seats, 2) }

// Job is a tuning.
type Job struct {
	Subject *Subject
	// Opponents take turns. Unless the game has one seat, none means the untuned agent,
	// and then the best so far whenever the search has outgrown its opponent.
	Opponents []*series.Player
	// Terms.Games is the budget, for the search and the closing match together.
	Terms series.Terms

	Width    int // how many pairs are played at once
	PlayPair func(*series.Match, context.Context, int) (series.Pair, error)
	// Counted is told of each pair in turn, with the report so far.
	Counted func(*series.Match, series.Pair, *Report)
}

type tuning struct {
	Job
	report *Report
	best   *series.Player
	maps   int // how many have been used
	// silences has one for all variants of the subject, and then one for each opponent.
	silences []series.Silence
}

// Run tunes. Even after an error, its report has the best values found so far.
func Run(ctx context.Context, job Job) (*Report, error) {
	t := &tuning{Job: job, report: newReport(job)}
	if t.isHeadToHead() {
		t.Opponents = []*series.Player{t.Subject.Untuned}
	}
	t.silences = make([]series.Silence, 1+len(t.Opponents))
	seats := t.Subject.game.Spec.Players
	perMap := 2 * seats
	if job.isHeadToHead() {
		perMap = seats
	}
	closingMaps := max(int(closingShare*float64(t.Terms.Games))/perMap, 1)
	trials := (t.Terms.Games - closingMaps*perMap) / (2 * seats)
	closingMaps = (t.Terms.Games - trials*2*seats) / perMap

	play := func(round [][2][]float64) ([][2]float64, error) { return t.try(ctx, round) }
	f, opponents := objective{try: play, favour: t.favour}, t.Opponents
	if seats > 1 {
		f.raise = func() { t.Opponents = slices.Repeat([]*series.Player{t.best}, len(opponents)) }
	}
	if len(job.Opponents) > 0 {
		f.restore = func() { t.Opponents = opponents }
	}
	err := optimise(f, t.Subject.Ranges, trials, uint64(t.Terms.Seed))
	t.Opponents = opponents
	if err == nil {
		err = t.close(ctx, t.best, closingMaps, job.isHeadToHead())
	}
	t.report.Finished = err == nil
	return t.report, err
}

// isHeadToHead reports whether the untuned agent is the only opponent.
func (j *Job) isHeadToHead() bool { return j.Subject.game.Spec.Players > 1 && len(j.Opponents) == 0 }

func (t *tuning) favour(values []float64) (err error) {
	if t.best, err = t.Subject.variant(values); err == nil {
		t.report.setBest(t.best.Name, values)
	}
	return err
}

// try plays both sides of a trial on one map and against the same opponents, so that the luck of those cancels.
func (t *tuning) try(ctx context.Context, round [][2][]float64) ([][2]float64, error) {
	var players []*series.Player
	for _, trial := range round {
		for _, values := range trial {
			player, err := t.Subject.variant(values)
			if err != nil {
				return nil, err
			}
			players = append(players, player)
		}
	}
	scores := make([][2]float64, len(round))
	err := t.play(ctx, len(round), 2, func(i int) *series.Player { return players[i] }, func(i int, pair series.Pair) {
		scores[i/2][i%2] = pair.Score()
	})
	return scores, err
}

// play has several players play each of some fresh maps. It numbers their pairs from 0, map by map.
func (t *tuning) play(
	ctx context.Context, maps, each int, player func(int) *series.Player, take func(int, series.Pair),
) error {
	first, next := t.maps, 0
	t.maps += maps
	play := func(ctx context.Context, i int) (series.Pair, error) {
		return t.PlayPair(t.match(player(i), first+i/each), ctx, first+i/each)
	}
	err := series.Run(ctx, maps*each, t.Width, play, func(pair series.Pair) bool {
		take(next, pair)
		t.report.Games += len(pair.Games)
		for i := range t.silences {
			t.silences[i].Add(pair, i)
			t.report.Late += pair.Efforts[i].Late
		}
		t.Counted(t.match(player(next), pair.Number), pair, t.report)
		next++
		return true
	})
	for i, p := range t.match(player(0), first).Players { // a bot that cannot play at all would waste the whole budget
		err = cmp.Or(err, t.silences[i].Err(p.Name))
	}
	return err
}

// match returns a match whose last pair has the given number.
func (t *tuning) match(player *series.Player, number int) *series.Match {
	game := t.Subject.game
	m := &series.Match{Game: game, Terms: t.Terms, Players: append([]*series.Player{player}, t.Opponents...)}
	// The seed is changed so that an eval with the same one also has fresh maps.
	m.Seed, m.Games = ^m.Seed, (number+1)*game.Spec.Players
	return m
}
