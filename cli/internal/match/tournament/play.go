package tournament

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/stats"
)

// saveEvery bounds the results that a crash can lose.
const saveEvery = 2 * time.Second

// Runner says how a league's pairs are played.
type Runner struct {
	Workers  int
	PlayPair func(match *series.Match, ctx context.Context, number int) (series.Pair, error)
	// Counted is told of each pair, with the games played so far in this sitting and in all of it.
	Counted func(match *series.Match, pair series.Pair, played, total int)
}

// pairing is two entrants with pairs left to play.
type pairing struct {
	entrants sides // the result's own first
	match    *series.Match
	result   *Result
	before   Result // as it was when this sitting began
	seen     *stats.Seen
	done     int // pairs played before this sitting
}

// matchFor returns the match that a pair belongs to, and which of its players is the result's own entrant.
// With more than two seats one entrant plays alone against copies of the other, so they take turns at that.
func (p pairing) matchFor(number int) (m *series.Match, own int) {
	if p.match.Seats() == 2 || p.match.Schedule().Turn(number, 2) == 0 {
		return p.match, 0
	}
	swapped := *p.match
	swapped.Players = []*series.Player{p.match.Players[1], p.match.Players[0]}
	return &swapped, 1
}

// schedule orders the pairs that are left by their number, so that an
// interrupted league is level and a newcomer catches up first.
type schedule struct {
	pairings []pairing // by done, ascending
	pairs    int       // in each match
}

func (l *League) schedule(game *games.Game) schedule {
	s := schedule{pairs: l.Terms.Games / l.seats()}
	for i, row := range l.Results {
		for j := range row {
			a, b := l.players[l.Entrants[i].Fingerprint], l.players[l.Entrants[j].Fingerprint]
			done := row[j].games() / l.seats()
			if a != nil && b != nil && done < s.pairs {
				match := &series.Match{Game: game, Terms: series.Terms(l.Terms), Players: []*series.Player{a, b}}
				s.pairings = append(s.pairings, pairing{sides{i, j}, match, &row[j], row[j], row[j].seen(), done})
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
		series.Pair
	}
	mostSeen := l.shareSeen()
	s := l.schedule(game)
	play := func(ctx context.Context, place int) (result, error) {
		p, number := s.at(place)
		match, _ := p.matchFor(number)
		pair, err := runner.PlayPair(match, ctx, number)
		return result{p, pair}, err
	}
	saved, saveErr := time.Now(), l.Save()
	if saveErr != nil {
		return saveErr
	}
	played, total := 0, s.before(s.pairs)
	silences, proven := make([]series.Silence, len(l.Entrants)), l.proven()
	err := series.Run(ctx, total, runner.Workers, play, func(r result) bool {
		match, own := r.matchFor(r.Number)
		r.result.add(r.Pair, own, r.seen, mostSeen)
		for side, i := range r.entrants {
			silences[i].Add(r.Pair, side^own)
		}
		played++
		runner.Counted(match, r.Pair, l.seats()*played, l.seats()*total)
		if slices.ContainsFunc(silences, series.Silence.Holds) { // those games may yet be taken back, so none is saved
			return !slices.ContainsFunc(silences, series.Silence.Lasts)
		}
		if time.Since(saved) > saveEvery {
			saved, saveErr = time.Now(), l.Save()
		}
		return saveErr == nil
	})
	if saveErr != nil {
		return saveErr
	}
	silent := l.dismissSilent(s, silences, proven)
	return cmp.Or(l.Save(), err, silent)
}

// proven says of each entrant whether it has finished a game without forfeiting.
func (l *League) proven() (proven []bool) {
	for i := range l.Entrants {
		total, faults, _ := l.totals(i)
		proven = append(proven, faults < total.Games())
	}
	return proven
}

// dismissSilent takes back this sitting's games of the entrants that gave no valid answer in it, removes those
// that have no other games, and returns an series.ErrSilent. A proven one is allowed a few bad maps.
func (l *League) dismissSilent(s schedule, silences []series.Silence, proven []bool) (err error) {
	var silent []int
	for i, silence := range silences {
		if silence.Lasts() || silence.Holds() && !proven[i] {
			silent = append(silent, i)
			err = cmp.Or(err, silence.Err(l.Entrants[i].Name))
		}
	}
	for _, p := range s.pairings {
		if slices.Contains(silent, p.entrants[0]) || slices.Contains(silent, p.entrants[1]) {
			*p.result = p.before
		}
	}
	for _, i := range slices.Backward(silent) {
		if total, _, _ := l.totals(i); total.Games() == 0 {
			l.remove(i)
		}
	}
	return err
}
