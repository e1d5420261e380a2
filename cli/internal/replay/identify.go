package replay

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
)

// whichGame ends an error that the wrong game or league would explain.
const whichGame = " (the file names no game or league: see -game and -league)"

// identify finds the game and the league of one of CodinGame's files, which names neither: the first game,
// and its highest league, in which the recorded length and scores come out.
func (rd Reader) identify(log *gameLog) (*Replay, error) {
	if err := log.check(); err != nil {
		return nil, err
	}
	table := rd.Table
	if rd.Game != nil {
		table = games.Table{rd.Game}
	}
	var forfeited, closest *Replay
	var difference *Mismatch // of the closest
	var refusal error
	for _, game := range table {
		for _, league := range rd.leagues(game) {
			r, err := log.replay(game, league)
			if err == nil {
				_, err = r.Play(nil)
			}
			var mismatch *Mismatch
			switch {
			case err == nil && !r.Faulted():
				return r, nil
			case err == nil: // its scores were not compared, so a reading with a later forfeit, or none, is better
				if forfeited == nil || len(r.Turns) > len(forfeited.Turns) {
					forfeited = r
				}
			case !errors.As(err, &mismatch):
				refusal = cmp.Or(refusal, err)
			case closest == nil || mismatch.Turn > difference.Turn:
				closest, difference = r, mismatch
			}
		}
	}
	switch {
	case forfeited != nil:
		return forfeited, nil
	case closest == nil:
		return nil, refusal
	case len(table) > 1 && difference.Turn <= 1:
		return nil, fmt.Errorf("it is of none of this program's games: in %s, %w (-game with -league opens it all the same)",
			closest.Game, difference)
	case !log.seeded:
		return nil, errors.New("the file names no seed, so its game cannot be set up")
	case rd.League == nil:
		return nil, fmt.Errorf("no league of %s gives the recorded game: in league %d, %w (-league opens it all the same)",
			closest.Game, closest.Setup.League, difference)
	}
	return closest, nil
}

// leagues lists those that a file may be of, from the highest.
func (rd Reader) leagues(row *games.Game) (all []int) {
	if rd.League != nil {
		return []int{*rd.League}
	}
	const most = 10 // more than any contest has
	leagues := row.Spec.Leagues
	if leagues.Last >= most { // the game takes any number for its full rules
		leagues.Last = env.DefaultLeague
	}
	for league := leagues.Last; league >= leagues.First; league-- {
		all = append(all, league)
	}
	return all
}
