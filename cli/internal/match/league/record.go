package league

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/internal/opening"
	"github.com/broadside/broadside/internal/stats"
	"github.com/broadside/broadside/internal/storage/frame"
)

// MaxEntrants bounds a league's players, retired ones included.
const MaxEntrants = 200

var format = frame.Format{Name: "league file", Magic: "BSLG", Version: 2, MaxSize: 64 << 20}

// maxSeenGames bounds the identities of games that a file keeps, over all its pairings.
const maxSeenGames = 4 << 20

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
	// Keys names the settings of a built-in agent that the fingerprint covers.
	Keys []string `msgpack:"keys,omitempty"`
}

// Result is one entrant's games against another.
type Result struct {
	Wins    int    `msgpack:"wins"`
	Draws   int    `msgpack:"draws"`
	Losses  int    `msgpack:"losses"`
	Repeats int    `msgpack:"repeats,omitempty"` // this and the next are as in stats.Tally
	Pairs   [5]int `msgpack:"pairs"`
	Faults  [2]int `msgpack:"faults"` // games forfeited by the one and by the other
	// Seen has the identities of the distinct games, each in idBytes, little-endian.
	Seen []byte `msgpack:"seen,omitempty"`
}

const idBytes = 8

func (r Result) tally() stats.Tally {
	return stats.Tally{Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Repeats: r.Repeats, Pairs: r.Pairs}
}

func (r *Result) setTally(t stats.Tally) {
	r.Wins, r.Draws, r.Losses, r.Repeats, r.Pairs = t.Wins, t.Draws, t.Losses, t.Repeats, t.Pairs
}

// seen remembers the games so far.
func (r Result) seen() *stats.Seen {
	seen := &stats.Seen{}
	for id := range slices.Chunk(r.Seen, idBytes) {
		seen.Repeats(binary.LittleEndian.Uint64(id))
	}
	return seen
}

// add counts a pair, and keeps the identities of at most so many games in all.
func (r *Result) add(pair arena.Pair, seen *stats.Seen, most int) {
	tally, repeats := r.tally(), 0
	for _, id := range pair.IDs() {
		if seen.Repeats(id) > 0 {
			repeats++
		} else if len(r.Seen) < most*idBytes {
			r.Seen = binary.LittleEndian.AppendUint64(r.Seen, id)
		}
	}
	tally.AddPair(pair.Results(), repeats)
	r.setTally(tally)
	r.Faults = [2]int{r.Faults[0] + pair.Faults(0), r.Faults[1] + pair.Faults(1)}
}

func (r Result) sound() bool {
	counts := append(r.Pairs[:], r.Wins, r.Draws, r.Losses, r.Repeats, r.Faults[0], r.Faults[1])
	leftOut := r.tally().Games()
	for _, n := range r.Pairs {
		leftOut -= 2 * n
	}
	// Each pair that was left out has one repeat or two.
	return slices.Min(counts) >= 0 && slices.Max(counts) < math.MaxInt32 && len(r.Seen)%idBytes == 0 &&
		leftOut%2 == 0 && r.Repeats <= leftOut && leftOut <= 2*r.Repeats
}

// shareSeen gives each pairing an equal share of the room for games' identities, and returns that share.
func (r *Record) shareSeen() (share int) {
	share = min(stats.MaxSeen, maxSeenGames/max(1, len(r.Entrants)*(len(r.Entrants)-1)/2))
	for _, row := range r.Results {
		for j := range row {
			row[j].Seen = row[j].Seen[:min(len(row[j].Seen), share*idBytes)]
		}
	}
	return share
}

func (r *Record) sound() bool {
	ok := r.Game != "" && len(r.Results) == len(r.Entrants) && len(r.Entrants) <= MaxEntrants &&
		r.Terms.Games > 0 && r.Terms.Games < math.MaxInt32 && r.Terms.Games%2 == 0 && r.Terms.Timeout > 0 &&
		r.Terms.Openings >= 0 && r.Terms.Openings <= opening.MaxTurns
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
		mirror := Result{Faults: [2]int{other.Faults[1], other.Faults[0]}}
		mirror.setTally(other.tally().Reversed())
		return mirror
	}
	return Result{}
}
