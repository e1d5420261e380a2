package league

import (
	"math"
	"slices"
	"time"

	"github.com/broadside/broadside/internal/match/arena"
	"github.com/broadside/broadside/internal/match/stats"
	"github.com/broadside/broadside/internal/storage/frame"
)

// MaxEntrants bounds a league's players, retired ones included.
const MaxEntrants = 200

var format = frame.Format{Name: "league file", Magic: "BSLG", Version: 1, MaxSize: 8 << 20}

// Record is what a league file holds. Its types are its own, so that no change elsewhere can alter the format.
type Record struct {
	Game     string    `msgpack:"game"`
	Rules    int       `msgpack:"rules"`
	Terms    Terms     `msgpack:"terms"`
	Entrants []Entrant `msgpack:"entrants"`
	// Results[i][j], for j < i, is entrant i's result against entrant j.
	Results [][]Result `msgpack:"results"`
}

// Terms are those of every pairing's match, so all pairings play the same maps.
type Terms struct {
	League   int           `msgpack:"league"`
	Seed     int64         `msgpack:"seed"`
	Games    int           `msgpack:"games"`
	Timeout  time.Duration `msgpack:"timeout_ns"`
	Openings int           `msgpack:"openings"`
}

// Entrant is one version of a player.
type Entrant struct {
	Name        string `msgpack:"name"` // the agent string
	Fingerprint string `msgpack:"fingerprint"`
}

// Result is one entrant's games against another.
type Result struct {
	Wins   int    `msgpack:"wins"`
	Draws  int    `msgpack:"draws"`
	Losses int    `msgpack:"losses"`
	Pairs  [5]int `msgpack:"pairs"`  // as in stats.Tally
	Faults [2]int `msgpack:"faults"` // games forfeited by the one and by the other
}

func newResult(t stats.Tally, faults [2]int) Result {
	return Result{t.Wins, t.Draws, t.Losses, t.Pairs, faults}
}

func (r Result) tally() stats.Tally {
	return stats.Tally{Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Pairs: r.Pairs}
}

func (r *Result) add(pair arena.Pair) {
	tally := r.tally()
	tally.Add(pair.Results()...)
	*r = newResult(tally, [2]int{r.Faults[0] + pair.Faults(0), r.Faults[1] + pair.Faults(1)})
}

func (r Result) sound() bool {
	counts, pairs := append(r.Pairs[:], r.Wins, r.Draws, r.Losses, r.Faults[0], r.Faults[1]), 0
	for _, n := range r.Pairs {
		pairs += n
	}
	return slices.Min(counts) >= 0 && slices.Max(counts) < math.MaxInt32 && r.tally().Games() == 2*pairs
}

func (r *Record) sound() bool {
	ok := r.Game != "" && len(r.Results) == len(r.Entrants) && len(r.Entrants) <= MaxEntrants &&
		r.Terms.Games > 0 && r.Terms.Games < math.MaxInt32 && r.Terms.Games%2 == 0 && r.Terms.Timeout > 0
	for i, row := range r.Results {
		ok = ok && len(row) == i && !slices.ContainsFunc(row, func(r Result) bool { return !r.sound() })
	}
	return ok
}

// result is entrant i's result against entrant j.
func (r *Record) result(i, j int) Result {
	switch {
	case j < i:
		return r.Results[i][j]
	case i < j:
		other := r.Results[j][i]
		return newResult(other.tally().Reversed(), [2]int{other.Faults[1], other.Faults[0]})
	}
	return Result{}
}
