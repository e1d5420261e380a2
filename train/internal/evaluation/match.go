package evaluation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/arena/opening"
	"github.com/broadside/broadside/internal/stats"
	"github.com/broadside/broadside/train/metrics"
)

// match is the games of one score in an evaluation: first against second in all the other seats.
type match struct {
	arena.Schedule
	first, second func() agents.Agent
	program       func() arena.Bot // takes second's place
	limit         time.Duration    // 0 for none

	begin  sync.Once
	ctx    context.Context
	next   atomic.Int64
	mu     sync.Mutex
	played map[int]playedGame
	busy   time.Duration // summed over the games

	score  metrics.Score // of the whole pairs that were played
	counts counts        // likewise
	faults []error
}

type playedGame struct {
	place  stats.Place
	id     uint64
	counts counts
	fault  error
}

// counts has each counter's total for first, and for all the other seats together.
type counts [][2]int64

// schedule rounds the games up to whole pairs. The seeds are the same every time,
// so that evaluations can be compared, and negative like all of training's.
func (r *Run) schedule(games int) arena.Schedule {
	seats, league := r.Spec.Players, r.Settings.League
	return arena.Schedule{
		Seats: seats, Opponents: 1, Games: (games + seats - 1) / seats * seats, League: league, Groups: r.Spec.Groups(league),
		Seed: func(pair int) int64 {
			rng := env.Rand(pair)
			return int64(rng.Uint64()) | math.MinInt64
		},
	}
}

// stragglerWait is how long an evaluation that has been stopped waits for an agent to end its turn.
const stragglerWait = time.Second

// playMatches has each core take the next game of the first match that has one, so none waits between matches.
// Given a deadline, no match but the last takes over half of the time that is left.
func (r *Run) playMatches(ctx context.Context, matches []*match, deadline time.Time) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var failure atomic.Pointer[error]
	var workers sync.WaitGroup
	for range r.Settings.Workers {
		workers.Go(func() {
			game := r.Spec.NewGame()
			for i, m := range matches {
				m.begin.Do(func() { m.start(ctx, deadline, i == len(matches)-1) })
				if err := m.work(r, game); err != nil {
					failure.Store(&err)
					stop(err)
				}
			}
		})
	}
	done := make(chan struct{})
	go func() { workers.Wait(); close(done) }()
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(stragglerWait):
		}
	}
	if err := failure.Load(); err != nil {
		return *err
	}
	for _, m := range matches {
		m.count()
	}
	return nil
}

func (m *match) start(ctx context.Context, deadline time.Time, last bool) {
	limit := m.limit
	if half := max(time.Until(deadline)/2, 1); !deadline.IsZero() && !last && (limit == 0 || half < limit) {
		limit = half
	}
	m.ctx = ctx
	if limit > 0 {
		limited, cancel := context.WithTimeout(ctx, limit)
		context.AfterFunc(ctx, cancel)
		m.ctx = limited
	}
}

// work plays the match's games until there are none left, or no time.
func (m *match) work(r *Run, game env.Game) error {
	for n := int(m.next.Add(1) - 1); n < m.Games && m.ctx.Err() == nil; n = int(m.next.Add(1) - 1) {
		start := time.Now()
		played, err := r.play(m, game, n)
		m.mu.Lock()
		m.busy += time.Since(start)
		if err == nil {
			m.played[n] = played
		}
		m.mu.Unlock()
		if err != nil && m.ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// play plays a match's nth game. A fault of a program sets the game aside, and one of an agent is an error.
func (r *Run) play(m *match, game env.Game, n int) (played playedGame, err error) {
	pair, own := n/m.Seats, n%m.Seats
	table := arena.Table{Spec: r.Spec, Setup: m.Setup(pair), Limits: BotLimits(r.Spec), Measured: own, Direct: true}
	if m.program == nil {
		if table.Opening, err = opening.Draw(r.Spec, table.Setup, r.Settings.Openings); err != nil {
			return played, err
		}
	}
	seating := m.Seating(pair, own)
	table.Players = make([]arena.Player, 0, m.Seats)
	for _, side := range seating {
		player := arena.Player{Name: "the policy", Agent: m.first, Untimed: true}
		if side > 0 {
			player.Name, player.Agent = "its opponent", m.second
		}
		if side > 0 && m.program != nil {
			player.Bot = m.program()
		}
		table.Players = append(table.Players, player)
	}
	outcome, err := table.PlayOn(m.ctx, game)
	if errors.Is(err, arena.ErrNotPlayed) {
		return playedGame{fault: err}, nil
	} else if err != nil {
		return played, err
	}
	played = playedGame{place: outcome.Places[own], id: outcome.ID, counts: make(counts, len(r.Spec.Counters))}
	for seat, player := range table.Players {
		for i, count := range outcome.Efforts[seat].Counts {
			played.counts[i][seating[seat]] += count
		}
		if fault := outcome.Faults[seat]; fault != "" && player.Bot == nil {
			return played, fmt.Errorf("in an evaluation, %s forfeits on %s", player.Name, fault)
		} else if fault != "" {
			played.fault = errors.New(fault)
		}
	}
	return played, nil
}

// count scores the pairs up to the first that was cut off: those after it would be the short ones.
func (m *match) count() {
	m.mu.Lock()
	defer m.mu.Unlock()
	var tally stats.Tally
	var seen stats.Seen
	whole := true
	for pair := range m.Pairs() {
		var places []stats.Place
		var ids []uint64
		var total counts
		faults := len(m.faults)
		for seat := range m.Seats {
			game, ended := m.played[pair*m.Seats+seat]
			whole, places, ids = whole && ended, append(places, game.place), append(ids, game.id)
			total.add(game.counts)
			if game.fault != nil {
				m.faults = append(m.faults, game.fault)
			}
		}
		if whole && len(m.faults) == faults {
			tally.Add(places, seen.Repeats(ids...))
			m.counts.add(total)
		}
	}
	m.score = metrics.Score{Score: tally.Score(), Games: tally.Games()}
	m.score.Low, m.score.High = tally.Interval()
	if tally.Repeats > 0 {
		m.score.Distinct = tally.Distinct()
	}
}

func (c *counts) add(other counts) {
	for i, sides := range other {
		if i == len(*c) {
			*c = append(*c, [2]int64{})
		}
		(*c)[i][0] += sides[0]
		(*c)[i][1] += sides[1]
	}
}

// counters has none for a score that no game gave, such as an imitation's accuracy.
func (m *match) counters(spec env.Spec, against string) (all []metrics.Counter) {
	games, others := float64(m.score.Games), float64(max(m.Seats-1, 1))
	for i, sides := range m.counts {
		all = append(all, metrics.Counter{
			Name: spec.Counters[i].Name, Against: against,
			Policy: float64(sides[0]) / games, Opponent: float64(sides[1]) / games / others,
		})
	}
	return all
}
