package tournament

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/opening"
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
	Game  string `msgpack:"game"`
	Rules int    `msgpack:"rules"`
	// Seats is left out for a game of two players.
	Seats    int       `msgpack:"seats,omitempty"`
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

// Result is one entrant's games against another, counted as in a stats.Tally.
type Result struct {
	Wins    int `msgpack:"wins"`
	Draws   int `msgpack:"draws"`
	Losses  int `msgpack:"losses"`
	Repeats int `msgpack:"repeats,omitempty"`
	// These count the pairs without a repeat, and with one, by their score. An empty list stands for zeros.
	Fresh    []int `msgpack:"pairs"`
	Repeated []int `msgpack:"repeated_pairs,omitempty"`
	Faults   sides `msgpack:"faults"` // games forfeited
	Late     sides `msgpack:"late"`   // answers that CodinGame would not have waited for
	// Seen has the identities of the distinct games, each in idBytes, little-endian.
	Seen []byte `msgpack:"seen,omitempty"`
}

// sides has a count for a pairing's own entrant and one for the other, however many seats each fills.
type sides [2]int

const idBytes = 8

func (r *Record) seats() int { return cmp.Or(r.Seats, 2) }

func (r Result) games() int { return r.Wins + r.Draws + r.Losses }

func (r Result) tally(seats int) stats.Tally {
	games := stats.Tally{Wins: r.Wins, Draws: r.Draws, Losses: r.Losses, Repeats: r.Repeats}
	return games.WithPairs(seats, r.Fresh, r.repeated(seats))
}

// repeated is Repeated, which a file for two seats may lack. The wins and draws
// then give those pairs' total score, and it is shared among them evenly.
func (r Result) repeated(seats int) []int {
	pairs, quarters := r.games()/2, 2*r.Wins+r.Draws
	for score, n := range r.Fresh {
		pairs, quarters = pairs-n, quarters-score*n
	}
	if seats != 2 || len(r.Repeated) > 0 || pairs <= 0 {
		return r.Repeated
	}
	counts := make([]int, stats.PairScores(seats))
	quarters = min(max(quarters, 0), 4*pairs)
	counts[quarters/pairs] = pairs - quarters%pairs
	counts[min(quarters/pairs+1, 4)] += quarters % pairs
	return counts
}

// seen remembers the games so far.
func (r Result) seen() *stats.Seen {
	seen := &stats.Seen{}
	for id := range slices.Chunk(r.Seen, idBytes) {
		seen.Repeats(binary.LittleEndian.Uint64(id))
	}
	return seen
}

// add counts a pair in which the result's own entrant was the given player,
// and keeps the identities of at most so many games in all.
func (r *Result) add(pair series.Pair, player int, seen *stats.Seen, most int) {
	seats, repeats := len(pair.Games), 0
	for _, id := range pair.IDs() {
		if seen.Repeats(id) > 0 {
			repeats++
		} else if len(r.Seen) < most*idBytes {
			r.Seen = binary.LittleEndian.AppendUint64(r.Seen, id)
		}
	}
	var added stats.Tally
	added.Add(pair.Places(), repeats)
	if player != 0 {
		added = added.Reversed()
	}
	t := r.tally(seats)
	t.Merge(added)
	r.Wins, r.Draws, r.Losses, r.Repeats = t.Wins, t.Draws, t.Losses, t.Repeats
	r.Fresh = t.Fresh.Counts(seats)
	if t.Repeats > 0 {
		r.Repeated = t.Repeated.Counts(seats)
	}
	for side := range r.Faults {
		r.Faults[side] += pair.Faults(side ^ player)
		r.Late[side] += int(pair.Efforts[side^player].Late)
	}
}

func (r Result) sound(seats int) bool {
	counts := slices.Concat(r.Fresh, r.Repeated, r.Faults[:], r.Late[:], []int{r.Wins, r.Draws, r.Losses, r.Repeats})
	fits := func(list []int) bool { return len(list) == 0 || len(list) == stats.PairScores(seats) }
	if slices.Min(counts) < 0 || slices.Max(counts) >= math.MaxInt32 || !fits(r.Fresh) || !fits(r.Repeated) {
		return false
	}
	repeated := sum(r.repeated(seats))
	return r.games() == seats*(sum(r.Fresh)+repeated) && len(r.Seen)%idBytes == 0 &&
		repeated <= r.Repeats && r.Repeats <= seats*repeated
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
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
	seats := r.seats()
	ok := r.Game != "" && seats >= 2 && seats <= stats.MaxSeats &&
		len(r.Results) == len(r.Entrants) && len(r.Entrants) <= MaxEntrants &&
		r.Terms.Games > 0 && r.Terms.Games < math.MaxInt32 && r.Terms.Games%seats == 0 && r.Terms.Timeout > 0 &&
		r.Terms.Openings >= 0 && r.Terms.Openings <= opening.MaxTurns
	for i, row := range r.Results {
		ok = ok && len(row) == i && !slices.ContainsFunc(row, func(r Result) bool { return !r.sound(seats) })
	}
	return ok
}

// result is entrant i's tally against entrant j, with its own forfeits and late answers.
func (r *Record) result(i, j int) (t stats.Tally, faults, late int) {
	switch {
	case j < i:
		own := r.Results[i][j]
		return own.tally(r.seats()), own.Faults[0], own.Late[0]
	case i < j:
		other := r.Results[j][i]
		return other.tally(r.seats()).Reversed(), other.Faults[1], other.Late[1]
	}
	return t, 0, 0
}

// totals is entrant i's result against all the others.
func (r *Record) totals(i int) (total stats.Tally, faults, late int) {
	for j := range r.Entrants {
		t, moreFaults, moreLate := r.result(i, j)
		total.Merge(t)
		faults, late = faults+moreFaults, late+moreLate
	}
	return total, faults, late
}

// remove takes out an entrant and its games.
func (r *Record) remove(i int) {
	r.Entrants, r.Results = slices.Delete(r.Entrants, i, i+1), slices.Delete(r.Results, i, i+1)
	for j := i; j < len(r.Results); j++ {
		r.Results[j] = slices.Delete(r.Results[j], i, i+1)
	}
}

// Begin makes an empty record a league of this game.
func (r *Record) Begin(spec env.Spec, terms series.Terms) {
	r.Game, r.Rules, r.Terms = spec.Name, spec.Rules, Terms(terms)
	if spec.Players != r.seats() {
		r.Seats = spec.Players
	}
}

// IsOf reports whether the record's games were played by these rules.
func (r *Record) IsOf(spec env.Spec) bool {
	return r.Game == spec.Name && r.Rules == spec.Rules && r.seats() == spec.Players
}
