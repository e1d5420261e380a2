package tune

import (
	"context"
	"math"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/internal/stats"
)

// close plays the closing match. Its length is fixed beforehand and its maps are fresh, so the search's luck has no
// part in it. Either the two agents meet, or each plays the same maps against the same opponents.
func (t *tuning) close(ctx context.Context, tuned *arena.Player, maps int, headToHead bool) error {
	players := []*arena.Player{tuned, t.Subject.Untuned}
	if headToHead {
		players = players[:1]
	}
	c := &comparison{headToHead: headToHead}
	player := func(i int) *arena.Player { return players[i%len(players)] }
	return t.play(ctx, maps, len(players), player, func(i int, pair arena.Pair) {
		if c.add(i%len(players), pair); i%len(players) == len(players)-1 {
			t.report.Closing = c.closing()
		}
	})
}

// comparison adds up a closing match.
type comparison struct {
	headToHead bool
	sides      [2]side // the tuned agent, then the untuned
	forfeits   int

	// Of the tuned agent's score less the untuned one's, over the maps whose games repeat no earlier ones.
	maps, sum, squares float64
}

type side struct {
	stats.Tally
	seen      stats.Seen
	lastScore float64
	repeated  bool
}

// add takes a map's pair from the tuned agent and then, unless the two meet, from the untuned one.
func (c *comparison) add(who int, pair arena.Pair) {
	s := &c.sides[who]
	repeats := s.seen.Repeats(pair.IDs()...)
	s.AddPair(pair.Results(), repeats)
	s.lastScore, s.repeated = score(pair), repeats > 0
	for _, game := range pair.Games {
		if game.Faults != (arena.PairGame{}).Faults {
			c.forfeits++
		}
	}
	if tuned := &c.sides[0]; who == 1 && !tuned.repeated && !s.repeated {
		lead := tuned.lastScore - s.lastScore
		c.maps, c.sum, c.squares = c.maps+1, c.sum+lead, c.squares+lead*lead
	}
}

func (c *comparison) closing() *Closing {
	tuned, untuned := c.sides[0].Tally, c.sides[1].Tally
	r := &Closing{Standing: arena.NewStanding(tuned), Forfeits: c.forfeits}
	if c.headToHead { // the untuned agent would score ½ against itself
		r.Gain, r.GainInterval = r.Score-0.5, [2]float64{r.Interval[0] - 0.5, r.Interval[1] - 0.5}
	} else {
		standing := arena.NewStanding(untuned)
		r.Untuned, r.Gain = &standing, tuned.Score()-untuned.Score()
		low, high := c.interval()
		r.GainInterval = [2]float64{min(low, r.Gain), max(high, r.Gain)}
	}
	switch {
	case r.GainInterval[0] > 0:
		r.Verdict = Better
	case r.GainInterval[1] < 0:
		r.Verdict = Worse
	default:
		r.Verdict = Unproven
	}
	return r
}

// interval is a 95% one for the mean lead. It adds a map that each agent won
// outright, so that a few maps, or a run of equal ones, still leave honest doubt.
func (c *comparison) interval() (low, high float64) {
	const z = 1.959964
	n := c.maps + 2
	mean := c.sum / n
	margin := z * math.Sqrt(c.squares+2-n*mean*mean) / n
	return max(mean-margin, -1), min(mean+margin, 1)
}
