// Package tune searches an agent's numeric keys by playing matches, and then tests the gain on fresh maps.
package tune

import (
	"context"
	"fmt"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/env"
)

const (
	// MinGames allows one trial, and one map to test it on.
	MinGames = 8
	// MaxGames keeps a round's trials few enough to hold.
	MaxGames = 100_000_000

	closingShare = 0.2
)

// Job is a tuning.
type Job struct {
	Subject *Subject
	// Opponents take turns. In a two-player game, none means the untuned agent.
	Opponents []*arena.Player
	// Terms.Games is the budget, for the search and the closing match together.
	Terms arena.Terms

	Width    int // how many pairs are played at once
	PlayPair func(*arena.Match, context.Context, int) (arena.Pair, error)
	// Counted is told of each pair in turn, with the report so far.
	Counted func(*arena.Match, arena.Pair, *Report)
}

type tuning struct {
	Job
	report *Report
	maps   int // how many have been used
}

// Run tunes. Even after an error, its report has the best values found so far.
func Run(ctx context.Context, job Job) (*Report, error) {
	t := &tuning{Job: job, report: newReport(job)}
	if t.isHeadToHead() {
		t.Opponents = []*arena.Player{t.Subject.Untuned}
	}
	seats := t.Subject.game.Spec.Players
	perMap := 2 * seats
	if job.isHeadToHead() {
		perMap = seats
	}
	closingMaps := max(int(closingShare*float64(t.Terms.Games))/perMap, 1)
	trials := (t.Terms.Games - closingMaps*perMap) / (2 * seats)
	closingMaps = (t.Terms.Games - trials*2*seats) / perMap

	tuned, err := t.search(ctx, trials)
	if err == nil {
		err = t.close(ctx, tuned, closingMaps, job.isHeadToHead())
	}
	t.report.Finished = err == nil
	return t.report, err
}

// isHeadToHead reports whether the untuned agent is the only opponent.
func (j *Job) isHeadToHead() bool { return j.Subject.game.Spec.Players > 1 && len(j.Opponents) == 0 }

func (t *tuning) search(ctx context.Context, trials int) (*arena.Player, error) {
	var start []float64
	for _, r := range t.Subject.Ranges {
		start = append(start, r.position(r.Start))
	}
	s := newSearch(start, trials, uint64(t.Terms.Seed))
	for {
		values := t.Subject.values(s.best())
		best, err := t.Subject.variant(values)
		if err != nil {
			return nil, err
		}
		t.report.setBest(best.Name, values)
		round := s.ask()
		if round == nil {
			return best, nil
		}
		scores, err := t.playRound(ctx, round)
		if err != nil {
			return nil, err
		}
		s.tell(scores)
	}
}

// playRound plays both points of a trial on one map and against one opponent, so that the luck of those cancels.
func (t *tuning) playRound(ctx context.Context, round [][2][]float64) ([][2]float64, error) {
	var players []*arena.Player
	for _, trial := range round {
		for _, point := range trial {
			player, err := t.Subject.variant(t.Subject.values(point))
			if err != nil {
				return nil, err
			}
			players = append(players, player)
		}
	}
	scores, isFirst := make([][2]float64, len(round)), t.maps == 0
	var answered [env.MaxPlayers]bool
	var faults [env.MaxPlayers]error
	err := t.play(ctx, len(round), 2, func(i int) *arena.Player { return players[i] }, func(i int, pair arena.Pair) {
		scores[i/2][i%2] = score(pair)
		for side, p := range t.match(players[i], pair.Number).Players {
			answered[side] = answered[side] || pair.Efforts[side].Valid > 0
			for _, game := range pair.Games {
				if game.Faults[side] != "" {
					faults[side] = fmt.Errorf("%s never gave a valid answer: %s", p.Name, game.Faults[side])
				}
			}
		}
	})
	for side, fault := range faults { // a bot that cannot play at all would waste the whole budget
		if err == nil && isFirst && !answered[side] {
			err = fault
		}
	}
	return scores, err
}

// play has several players play each of some fresh maps. It numbers their pairs from 0, map by map.
func (t *tuning) play(
	ctx context.Context, maps, each int, player func(int) *arena.Player, take func(int, arena.Pair),
) error {
	first, next := t.maps, 0
	t.maps += maps
	play := func(ctx context.Context, i int) (arena.Pair, error) {
		return t.PlayPair(t.match(player(i), first+i/each), ctx, first+i/each)
	}
	return arena.Run(ctx, maps*each, t.Width, play, func(pair arena.Pair) bool {
		take(next, pair)
		t.report.Games += len(pair.Games)
		t.Counted(t.match(player(next), pair.Number), pair, t.report)
		next++
		return true
	})
}

// match returns a match whose last pair has the given number.
func (t *tuning) match(player *arena.Player, number int) *arena.Match {
	game := t.Subject.game
	m := &arena.Match{Game: game, Terms: t.Terms, Players: []*arena.Player{player}}
	// The seed is changed so that an eval with the same one also has fresh maps.
	m.Seed, m.Games = ^m.Seed, (number+1)*game.Spec.Players
	if len(t.Opponents) > 0 {
		// Pairs take the groups in turn, and each opponent should meet them all.
		m.Players = append(m.Players, t.Opponents[number/len(game.Spec.Groups(m.League))%len(t.Opponents)])
	}
	return m
}

// score is the first player's share of a pair.
func score(pair arena.Pair) (share float64) {
	for _, result := range pair.Results() {
		share += float64(result+1) / float64(2*len(pair.Games))
	}
	return share
}
