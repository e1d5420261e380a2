package evaluation

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/opening"
	"github.com/broadside/broadside/internal/stats"
	"github.com/broadside/broadside/train/metrics"
)

// match is the games of one score in an evaluation. It plays each seed from every seat, with the groups in turn.
// The seeds are the same every time, so that evaluations can be compared, and negative like all of training's.
type match struct {
	first, second func() agents.Agent
	program       func() Program // takes second's place
	games         int
	limit         time.Duration // 0 for none

	begin  sync.Once
	ctx    context.Context
	next   atomic.Int64
	mu     sync.Mutex
	played map[int]playedGame
	busy   time.Duration // summed over the games

	score  metrics.Score // of the whole pairs that were played
	faults []error
}

type playedGame struct {
	result int
	id     uint64
	fault  error
}

// stragglerWait is how long an evaluation that has been stopped waits for an agent to end its turn.
const stragglerWait = time.Second

// playMatches has each core take the next game of the first match that has one, so none waits between matches.
// Given a deadline, no match but the last takes over half of the time that is left.
func (r *Run) playMatches(ctx context.Context, matches []*match, deadline time.Time) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	referee := referee{r.Spec, r.Settings.League, r.Spec.Groups(r.Settings.League), r.Settings.Openings}
	var failure atomic.Pointer[error]
	var workers sync.WaitGroup
	for range r.Settings.Workers {
		workers.Go(func() {
			game := referee.spec.NewGame()
			for i, m := range matches {
				m.begin.Do(func() { m.start(ctx, deadline, i == len(matches)-1) })
				if err := m.work(&referee, game); err != nil {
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
		m.count(r.Spec.Players)
	}
	return nil
}

func (m *match) start(ctx context.Context, deadline time.Time, last bool) {
	limit := m.limit
	if half := max(time.Until(deadline)/2, 1); !deadline.IsZero() && !last && (limit == 0 || half < limit) {
		limit = half
	}
	if m.ctx = ctx; limit > 0 {
		limited, cancel := context.WithTimeout(ctx, limit)
		context.AfterFunc(ctx, cancel)
		m.ctx = limited
	}
}

// work plays the match's games until there are none left, or no time.
func (m *match) work(r *referee, game env.Game) error {
	for n := int(m.next.Add(1) - 1); n < m.games && m.ctx.Err() == nil; n = int(m.next.Add(1) - 1) {
		start := time.Now()
		played, err := r.play(m, game, n)
		if err != nil {
			return err
		}
		m.mu.Lock()
		if m.busy += time.Since(start); game.Done() || played.fault != nil {
			if m.played == nil {
				m.played = map[int]playedGame{}
			}
			m.played[n] = played
		}
		m.mu.Unlock()
	}
	return nil
}

// count scores the pairs up to the first that was cut off: those after it would be the short ones.
func (m *match) count(players int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var tally stats.Tally
	var seen stats.Seen
	for first, whole := 0, true; first < m.games; first += players {
		var results []stats.Place
		var ids []uint64
		faults := len(m.faults)
		for n := first; n < min(first+players, m.games); n++ {
			game, ended := m.played[n]
			whole, results, ids = whole && ended, append(results, stats.Versus(game.result)), append(ids, game.id)
			if game.fault != nil {
				m.faults = append(m.faults, game.fault)
			}
		}
		if whole && len(m.faults) == faults {
			tally.Add(results, seen.Repeats(ids...))
		}
	}
	m.score = metrics.Score{Score: tally.Score(), Games: tally.Games()}
	if m.score.Low, m.score.High = tally.Interval(); tally.Repeats > 0 {
		m.score.Distinct = tally.Distinct()
	}
}

// referee is what all the games of an evaluation share.
type referee struct {
	spec     env.Spec
	league   int
	groups   []env.Group
	openings int
}

// play plays a match's nth game, unless its time runs out or its program is at fault.
func (r *referee) play(m *match, game env.Game, n int) (playedGame, error) {
	pair, seat := n/r.spec.Players, n%r.spec.Players
	rng := env.Rand(pair)
	setup := env.Setup{
		Seed: int64(rng.Uint64()) | math.MinInt64, League: r.league, Options: r.groups[pair%len(r.groups)].Options,
	}
	if err := game.Reset(setup); err != nil {
		return playedGame{}, err
	}
	seated := make([]agents.Agent, r.spec.Players)
	seated[seat] = m.first()
	var program Program
	var moves opening.Opening
	var err error
	if m.program != nil { // which cannot be handed an opening
		program = m.program()
		defer program.Close()
	} else if moves, err = opening.Draw(r.spec, setup, r.openings); err != nil {
		return playedGame{}, err
	} else if other := slices.Index(seated, nil); other >= 0 {
		seated[other] = m.second()
	}
	trace, input := opening.NewTrace(seat), []byte(nil)
	for !game.Done() && m.ctx.Err() == nil {
		for player, agent := range seated {
			if game.Lines(player) == 0 {
				continue
			}
			input = game.AppendInput(input[:0], player)
			switch trace.Input(input); {
			case game.Turn() < len(moves):
				moves.Choose(game.Turn(), player, game.Seat(player))
			case agent != nil:
				agent.Decide(game.Seat(player))
			default:
				if err := AskProgram(m.ctx, program, game, player, input); m.ctx.Err() != nil {
					return playedGame{}, nil
				} else if err != nil {
					return playedGame{fault: fmt.Errorf("turn %d: %w", game.Turn()+1, err)}, nil
				}
			}
		}
		game.Step()
	}
	return playedGame{result: game.Result(seat), id: trace.End(game, r.spec.Players)}, nil
}
