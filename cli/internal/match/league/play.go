package league

import (
	"cmp"
	"context"
	"sort"
	"time"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/stats"
)

// saveEvery bounds the results that a crash can lose.
const saveEvery = 2 * time.Second

// Runner says how a league's pairs are played.
type Runner struct {
	Workers  int
	PlayPair func(match *arena.Match, ctx context.Context, number int) (arena.Pair, error)
	// Counted is told of each pair, with the games played so far in this sitting and in all of it.
	Counted func(match *arena.Match, pair arena.Pair, played, total int)
}

// pairing is a match with pairs left to play.
type pairing struct {
	match  *arena.Match
	result *Result
	seen   *stats.Seen
	done   int // pairs played before this sitting
}

// schedule orders the pairs that are left by their number, so that an
// interrupted league is level and a newcomer catches up first.
type schedule struct {
	pairings []pairing // by done, ascending
	pairs    int       // in each match
}

func (l *League) schedule(game *games.Game) schedule {
	s := schedule{pairs: l.Terms.Games / 2}
	for i, row := range l.Results {
		for j := range row {
			a, b := l.players[l.Entrants[i].Fingerprint], l.players[l.Entrants[j].Fingerprint]
			if done := row[j].tally().Games() / 2; a != nil && b != nil && done < s.pairs {
				match := &arena.Match{Game: game, Terms: arena.Terms(l.Terms), Players: []*arena.Player{a, b}}
				s.pairings = append(s.pairings, pairing{match, &row[j], row[j].seen(), done})
			}
		}
	}
	sort.SliceStable(s.pairings, func(a, b int) bool { return s.pairings[a].done < s.pairings[b].done })
	return s
}

// before counts the pairs left whose number is less than the given one.
func (s schedule) before(number int) (count int) {
	for _, p := range s.pairings {
		count += max(0, number-p.done)
	}
	return count
}

// at returns the pairing and the pair's number at a place in the schedule.
func (s schedule) at(place int) (pairing, int) {
	number := sort.Search(s.pairs, func(n int) bool { return s.before(n+1) > place })
	return s.pairings[place-s.before(number)], number
}

// Play plays the games that are missing. It saves as it goes, and also when it is interrupted.
func (l *League) Play(ctx context.Context, game *games.Game, runner Runner) error {
	type result struct {
		pairing
		arena.Pair
	}
	mostSeen := l.shareSeen()
	s := l.schedule(game)
	play := func(ctx context.Context, place int) (result, error) {
		p, number := s.at(place)
		pair, err := runner.PlayPair(p.match, ctx, number)
		return result{p, pair}, err
	}
	saved, saveErr := time.Now(), l.Save()
	if saveErr != nil {
		return saveErr
	}
	played, total := 0, s.before(s.pairs)
	err := arena.Run(ctx, total, runner.Workers, play, func(r result) bool {
		r.result.add(r.Pair, r.seen, mostSeen)
		played++
		runner.Counted(r.match, r.Pair, 2*played, 2*total)
		if time.Since(saved) > saveEvery {
			saved, saveErr = time.Now(), l.Save()
		}
		return saveErr == nil
	})
	if saveErr != nil {
		return saveErr
	}
	return cmp.Or(l.Save(), err)
}
