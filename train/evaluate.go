package train

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
)

// champion is the best policy that a scheduled evaluation has found.
type champion struct {
	Weights frame.Floats `msgpack:"weights"`
	Steps   int64        `msgpack:"steps"`
	// Score is its mean score against the scripted opponents, or in a one-player game its own.
	Score float64 `msgpack:"score"`
	Rated bool    `msgpack:"rated"`
}

// The names of the scores that are not against an agent string.
const (
	scoreSolo     = "solo"
	scoreChampion = "best so far"
)

// Games without a scripted agent cost so little that more of them are played.
const cheapGames = 8

func (t *trainer) championModel() *models.Model {
	return t.model(t.state.Champion.Weights, t.state.Champion.Steps)
}

// challenge plays the quantised policy against the pool and the champion, and
// returns whichever of the two is better: the policy wins if its lead head to
// head and its lead against the scripted opponents do not add up to a deficit.
func (t *trainer) challenge(record *metrics.Record) (champion, error) {
	model, holder := t.model(t.state.Average, t.state.Steps), t.state.Champion
	candidate, err := greedy(model)
	if err != nil {
		return holder, err
	}
	incumbent, err := greedy(t.championModel())
	if err != nil {
		return holder, err
	}
	scores := map[string]metrics.Score{}
	score, err := t.rate(candidate, scores)
	if err == nil && !holder.Rated && t.state.Origin != 0 {
		holder.Score, err = t.rate(incumbent, map[string]metrics.Score{})
	}
	if err == nil && t.Settings.Yardstick != "" {
		err = t.playAgent(candidate, t.Settings.Yardstick, scores)
	}
	if err != nil {
		return holder, err
	}
	lead := score - holder.Score
	if t.Spec.Players > 1 {
		scores[scoreChampion] = t.match(candidate, incumbent, cheapGames*t.Settings.EvalGames)
		lead += scores[scoreChampion].Score - 0.5
	}
	untrained := holder.Steps == 0 && t.state.Origin == 0
	record.Scores, record.Best, holder.Rated = scores, lead >= 0 || untrained, true
	if record.Best {
		holder = champion{Weights: slices.Clone(t.state.Average), Steps: t.state.Steps, Score: score, Rated: true}
	}
	return holder, nil
}

func greedy(m *models.Model) (func() agents.Agent, error) {
	net, err := m.Network()
	return func() agents.Agent { return policy.New(net, policy.Defaults()) }, err
}

// rate returns a champion's Score, and adds its parts to scores.
func (t *trainer) rate(newAgent func() agents.Agent, scores map[string]metrics.Score) (mean float64, err error) {
	if t.Spec.Players == 1 {
		scores[scoreSolo] = t.match(newAgent, nil, cheapGames*cheapGames*t.Settings.EvalGames)
		return scores[scoreSolo].Score, nil
	}
	for _, text := range t.Settings.Opponents {
		if err := t.playAgent(newAgent, text, scores); err != nil {
			return 0, err
		}
		mean += scores[text].Score / float64(len(t.Settings.Opponents))
	}
	return mean, nil
}

func (t *trainer) playAgent(newAgent func() agents.Agent, text string, scores map[string]metrics.Score) error {
	opponent, err := t.Agent(text, t.championModel())
	if err != nil {
		return fmt.Errorf("opponent %q: %w", text, err)
	}
	scores[text] = t.match(newAgent, opponent, t.Settings.EvalGames)
	return nil
}

// match plays each seed from every seat, with the groups in turn. The seeds are
// the same every time, so that evaluations can be compared, and negative like all of training's.
func (t *trainer) match(first, second func() agents.Agent, games int) metrics.Score {
	groups, players := t.Spec.Groups(t.Settings.League), t.Spec.Players
	var next, points atomic.Int64
	var workers sync.WaitGroup
	for range t.Settings.Workers {
		workers.Go(func() {
			game := t.Spec.NewGame()
			for n := int(next.Add(1) - 1); n < games; n = int(next.Add(1) - 1) {
				rng := env.Rand(n / players)
				setup := env.Setup{Seed: int64(rng.Uint64()) | math.MinInt64, League: t.Settings.League, Options: groups[n/players%len(groups)].Options}
				if game.Reset(setup) == nil { // Settings.Check has tried the league
					points.Add(int64(1 + playGame(game, players, n%players, first, second)))
				}
			}
		})
	}
	workers.Wait()
	return metrics.Score{Score: float64(points.Load()) / float64(2*games), Games: games}
}

// playGame returns the result for first, which takes the given seat.
func playGame(game env.Game, players, seat int, first, second func() agents.Agent) int {
	seated := make([]agents.Agent, players)
	for player := range seated {
		if player == seat {
			seated[player] = first()
		} else {
			seated[player] = second()
		}
	}
	for !game.Done() {
		for player, agent := range seated {
			agent.Decide(game.Seat(player))
		}
		game.Step()
	}
	return game.Result(seat)
}
