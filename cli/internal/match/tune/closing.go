package tune

import (
	"context"
	"math"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/stats"
)

// close plays the closing match. Its length is fixed beforehand and its maps are fresh, so the search's luck has no
// part in it. Either the two agents meet, or each plays the same maps against the same opponents.
func (t *tuning) close(ctx context.Context, tuned *series.Player, maps int, headToHead bool) error {
	players := []*series.Player{tuned, t.Subject.Untuned}
	if headToHead {
		players = players[:1]
	}
	c := &comparison{headToHead: headToHead, seats: t.Subject.game.Spec.Players}
	player := func(i int) *series.Player { return players[i%len(players)] }
	return t.play(ctx, maps, len(players), player, func(i int, pair series.Pair) {
		c.add(i%len(players), pair)
		if i%len(players) == len(players)-1 {
			t.report.Closing = c.closing()
		}
	})
}

// comparison adds up a closing match.
type comparison struct {
	headToHead     bool
	seats          int
	tuned, untuned side
	forfeits       int

	// Of the tuned agent's score less the untuned one's, on each map.
	maps, sum, squares float64
}

type side struct {
	stats.Tally
	seen      stats.Seen
	lastScore float64
	late      int64
}

// add takes a map's pair from the tuned agent and then, unless the two meet, from the untuned one.
func (c *comparison) add(who int, pair series.Pair) {
	s := []*side{&c.tuned, &c.untuned}[who]
	s.Add(pair.Places(), s.seen.Repeats(pair.IDs()...))
	s.lastScore = pair.Score()
	s.late += pair.Efforts[0].Late
	for _, game := range pair.Games {
		if game.HasFault() {
			c.forfeits++
		}
	}
	if s == &c.untuned {
		lead := c.tuned.lastScore - s.lastScore
		c.maps, c.sum, c.squares = c.maps+1, c.sum+lead, c.squares+lead*lead
	}
}

func (c *comparison) closing() *Closing {
	tuned, untuned := c.tuned.Tally, c.untuned.Tally
	r := &Closing{Standing: series.NewStanding(tuned, c.seats), Forfeits: c.forfeits, Late: c.tuned.late}
	if c.headToHead { // the untuned agent would score ½ against itself
		r.Gain, r.GainInterval = r.Score-0.5, [2]float64{r.Interval[0] - 0.5, r.Interval[1] - 0.5}
	} else {
		standing := series.NewStanding(untuned, c.seats)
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
	weight := (c.tuned.Weight() + c.untuned.Weight()) / 2
	n := weight*c.maps + 2
	mean := weight * c.sum / n
	margin := z * math.Sqrt(weight*c.squares+2-n*mean*mean) / n
	return max(mean-margin, -1), min(mean+margin, 1)
}
