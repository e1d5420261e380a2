package remote

import (
	"errors"
	"slices"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/storage/frame"
)

// version must be the same at both ends: a worker that ignored part of an order would play other games.
const version = 3

var (
	orderFormat = frame.Format{
		Name: "order for a pair", Magic: "BSPO", Version: version, MaxSize: 1 << 18, MaxValues: 1 << 12,
	}
	resultFormat = frame.Format{
		Name: "result of a pair", Magic: "BSPR", Version: version, MaxSize: 16 << 20, MaxValues: 1 << 16,
	}
)

// order asks for one pair of a match.
type order struct {
	League   int           `msgpack:"league"`
	Seed     int64         `msgpack:"seed"`
	Games    int           `msgpack:"games"`
	Timeout  time.Duration `msgpack:"timeout"`
	Openings int           `msgpack:"openings"`
	Group    string        `msgpack:"group"`
	Pair     int           `msgpack:"pair"`
	Players  []player      `msgpack:"players"`
	Record   bool          `msgpack:"record"`
}

type player struct {
	Agent string `msgpack:"agent"`
	Model string `msgpack:"model"` // the name of an attachment that holds a checkpoint, if it needs one
}

// result answers an order.
type result struct {
	Pair    series.Pair `msgpack:"pair"`
	Records []record    `msgpack:"records"` // one for each game, if they were asked for
}

// record is the part of a replay that the order does not determine, in the order of the seats.
type record struct {
	Turns  []replay.Turn `msgpack:"turns"`
	Faults []string      `msgpack:"faults"`
	Scores []int         `msgpack:"scores"`
}

func (r record) isFor(seats int) bool {
	return len(r.Faults) == seats && len(r.Scores) == seats && !slices.ContainsFunc(r.Turns, func(t replay.Turn) bool {
		return len(t.Inputs) != seats || len(t.Answers) != seats || len(t.Stderr) != 0 && len(t.Stderr) != seats
	})
}

func fits(game series.PairGame, m *series.Match) bool {
	p, others := game.Place, max(m.Seats()-1, 1)
	return len(game.Faults) == len(m.Players) && p.Others() == others &&
		min(p.Above, p.Level, p.Below) >= 0 && max(p.Above, p.Level, p.Below) <= others
}

// decodeResult returns a pair and its games, if they are the ones that were ordered.
func decodeResult(data []byte, m *series.Match, number int) (series.Pair, []*series.Outcome, error) {
	var r result
	if err := resultFormat.Unmarshal(data, &r); err != nil {
		return series.Pair{}, nil, err
	}
	if frame.Version(data) < version {
		return series.Pair{}, nil, errors.New("a pair's result is from an older Broadside")
	}
	games, records, seats := m.Schedule().PairSize(number), 0, m.Seats()
	if m.Archive != nil {
		records = games
	}
	miscounts := func(e arena.Effort) bool { // an opponent may have had no seat in the pair
		return e.Games < 0 || len(e.Counts) != int(min(e.Games, 1))*len(m.Game.Spec.Counters)
	}
	if r.Pair.Number != number || len(r.Pair.Games) != games || len(r.Records) != records ||
		len(r.Pair.Efforts) != len(m.Players) || slices.ContainsFunc(r.Pair.Efforts, miscounts) ||
		slices.ContainsFunc(r.Pair.Games, func(game series.PairGame) bool { return !fits(game, m) }) ||
		slices.ContainsFunc(r.Records, func(r record) bool { return !r.isFor(seats) }) {
		return series.Pair{}, nil, errors.New("a pair is not the one that was ordered")
	}
	var outcomes []*series.Outcome
	for first, record := range r.Records {
		var names []string
		for _, i := range m.Schedule().Seating(number, first) {
			names = append(names, m.Players[i].Name)
		}
		outcomes = append(outcomes, &series.Outcome{Replay: replay.Replay{
			Row: m.Game, Game: m.Game.Spec.Name, Rules: m.Game.Spec.Rules, Setup: m.Setup(number), Names: names,
			Opening: min(m.OpeningMoves(), len(record.Turns)),
			Turns:   record.Turns, Faults: record.Faults, Scores: record.Scores,
		}})
	}
	return r.Pair, outcomes, nil
}
