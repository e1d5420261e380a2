// Package evaluation measures a run's latest policy, and decides whether it is the best so far.
package evaluation

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/metrics"
	"github.com/broadside/broadside/train/settings"
)

// Champion is the best policy that a scheduled evaluation has found.
type Champion struct {
	Weights frame.Floats `msgpack:"weights"`
	Steps   int64        `msgpack:"steps"`
	// Score is its mean score against the scripted opponents, or the run's sole measure.
	Score float64 `msgpack:"score"`
	Rated bool    `msgpack:"rated"`
}

// These multiply Settings.EvalGames. Games without a scripted agent cost little, and an exploiter has one score to get.
const (
	cheapGames   = 8
	searchGames  = 2
	exploitGames = 4
)

func (r *Run) cheap() int {
	if r.searches() {
		return searchGames
	}
	return cheapGames
}

// SoleMeasure names the one score that the run is judged by, or is "" if its policies are judged against each other.
func SoleMeasure(spec env.Spec, s *settings.Settings) string {
	switch {
	case s.Imitate != "":
		return metrics.HeldOut
	case spec.Players == 1:
		return metrics.Solo
	}
	return s.Exploit
}

// Run is what an evaluation needs of a run.
type Run struct {
	Spec     env.Spec
	Settings *settings.Settings
	// Model makes a checkpoint of the run's shape.
	Model func(weights []float32, steps int64) *models.Model
	// Accuracy is the measure of an imitation.
	Accuracy func(*models.Model) (metrics.Score, error)

	Latest    []float32 // the weights to evaluate
	Steps     int64
	Champion  Champion
	Landmarks []Landmark
	Warm      bool   // whether the run started from a model
	Parent    []byte // that model, if the run has kept it

	Pool   []Opponent // the built-in opponents, which rate a policy
	Others []Opponent // those that are only reported
}

// Opponent is a built-in agent, or else a program that may be played for a limited time.
type Opponent struct {
	Name  string
	New   func() agents.Agent
	Start func() arena.Bot
	Limit time.Duration
}

// Verdict is what an evaluation has found.
type Verdict struct {
	Best     Champion
	Clear    bool // whether the latest policy is the best by more than chance
	Scores   map[string]metrics.Score
	Counters []metrics.Counter
	Stretch  *metrics.Stretch
	Programs map[string]Account
	// Landmarks replace the run's after a scheduled evaluation.
	Landmarks []Landmark
}

// evaluation is one under way.
type evaluation struct {
	*Run
	deadline time.Time
	measure  string // see SoleMeasure

	matches []*match          // the cheap ones first
	named   map[string]*match // those that the record shows
	// The mean of a policy's rating is its Champion.Score. A starting model gets one at the first evaluation.
	rating, holderRating []*match
	sinceLandmark        *match
}

// Evaluate measures the latest policy, as it plays once quantised.
// The deadline is zero for a scheduled evaluation, which is played whole or not at all.
func (r *Run) Evaluate(ctx context.Context, deadline time.Time) (Verdict, error) {
	e := &evaluation{Run: r, deadline: deadline, measure: SoleMeasure(r.Spec, r.Settings), named: map[string]*match{}}
	if err := e.plan(); err != nil {
		return Verdict{}, err
	}
	if deadline.IsZero() {
		slices.Reverse(e.matches) // short games at the end leave the cores least idle
	}
	if err := r.playMatches(ctx, e.matches, deadline); err != nil {
		return Verdict{}, err
	}
	v := e.judge()
	v.Scores, v.Programs = map[string]metrics.Score{}, map[string]Account{}
	for _, name := range slices.Sorted(maps.Keys(e.named)) {
		m := e.named[name]
		if m.score.Games > 0 {
			v.Scores[name], v.Counters = m.score, append(v.Counters, m.counters(r.Spec, name)...)
		}
		if m.program != nil {
			m.mu.Lock()
			v.Programs[name] = Account{min(m.busy/time.Duration(min(r.Settings.Workers, m.Games)), m.limit), m.faults}
			m.mu.Unlock()
		}
	}
	v.Stretch, v.Landmarks = e.stretch(v.Scores), e.mark(v.Scores)
	return v, nil
}

func (r *Run) championModel() *models.Model { return r.Model(r.Champion.Weights, r.Champion.Steps) }

func (e *evaluation) add(first, second func() agents.Agent, games int) *match {
	m := &match{first: first, second: second, Schedule: e.schedule(games), played: map[int]playedGame{}}
	e.matches = append(e.matches, m)
	return m
}

func (e *evaluation) plan() error {
	latest := e.Model(e.Latest, e.Steps)
	candidate, err := e.player(latest)
	if err != nil {
		return err
	}
	incumbent, err := e.player(e.championModel())
	if err != nil {
		return err
	}
	if e.Spec.Players > 1 {
		if err := e.planPolicies(candidate, incumbent); err != nil {
			return err
		}
	}
	var names []string
	if names, e.rating, err = e.planRating(latest, candidate); err != nil {
		return err
	}
	for i, name := range names {
		e.named[name] = e.rating[i]
	}
	if !e.Champion.Rated && e.Warm {
		if _, e.holderRating, err = e.planRating(e.championModel(), incumbent); err != nil {
			return err
		}
	}
	for _, o := range slices.Concat(e.Pool, e.Others) {
		if e.named[o.Name] == nil {
			m := e.add(candidate, o.New, e.Settings.EvalGames)
			m.program, m.limit, e.named[o.Name] = o.Start, o.Limit, m
		}
	}
	return nil
}

// planPolicies plans the matches against the champion, the parent and the landmark, once for each that differs.
func (e *evaluation) planPolicies(candidate, incumbent func() agents.Agent) error {
	games := e.cheap() * e.Settings.EvalGames
	byWeights := map[uint32]*match{}
	against := func(m *models.Model) (*match, error) {
		id := Fingerprint(m)
		if byWeights[id] == nil {
			opponent, err := e.player(m)
			if err != nil {
				return nil, err
			}
			byWeights[id] = e.add(candidate, opponent, games)
		}
		return byWeights[id], nil
	}
	if e.measure == "" {
		e.named[metrics.Champion] = e.add(candidate, incumbent, games)
		byWeights[Fingerprint(e.championModel())] = e.named[metrics.Champion]
	}
	if len(e.Parent) > 0 {
		parent, err := models.Decode(e.Parent)
		if err == nil {
			e.named[metrics.Parent], err = against(parent)
		}
		if err != nil {
			return fmt.Errorf("the model that the run started from: %w", err)
		}
	}
	var err error
	if l := e.landmark(); l != nil && e.measure == "" {
		e.sinceLandmark, err = against(e.Model(l.Weights, l.Steps))
	}
	return err
}

func (e *evaluation) planRating(model *models.Model, agent func() agents.Agent) ([]string, []*match, error) {
	games := e.Settings.EvalGames
	switch measure := e.measure; measure {
	case metrics.HeldOut:
		score, err := e.Accuracy(model)
		return []string{measure}, []*match{{score: score}}, err
	case metrics.Solo:
		return []string{measure}, []*match{e.add(agent, nil, e.cheap()*e.cheap()*games)}, nil
	case "":
	default:
		games *= exploitGames
	}
	var names []string
	var rating []*match
	for _, o := range e.Pool {
		names, rating = append(names, o.Name), append(rating, e.add(agent, o.New, games))
	}
	return names, rating, nil
}

// meanScore reports false if a match was left without a game.
func meanScore(rating []*match) (mean float64, known bool) {
	for _, m := range rating {
		if m.score.Games == 0 {
			return 0, false
		}
		mean += m.score.Score / float64(len(rating))
	}
	return mean, true
}

// judge picks the latest policy if its lead head to head and its lead in rating do not add up to a deficit.
func (e *evaluation) judge() Verdict {
	holder := e.Champion
	score, rated := meanScore(e.rating)
	if e.holderRating != nil {
		var known bool
		holder.Score, known = meanScore(e.holderRating)
		rated = rated && known
	}
	var lead float64
	var clear bool
	if rated {
		lead = score - holder.Score
	}
	if duel := e.named[metrics.Champion]; duel != nil {
		lead += duel.score.Score - 0.5
		rated, clear = duel.score.Games > 0, duel.score.Low > 0.5
	} else {
		clear = rated && e.rating[0].score.Low > holder.Score
		rated = rated || e.measure == metrics.HeldOut // with no game held out, the latest is the best guess
	}
	holder.Rated = true
	if untrained := holder.Steps == 0 && !e.Warm; untrained || rated && lead >= 0 {
		return Verdict{Best: Champion{slices.Clone(e.Latest), e.Steps, score, true}, Clear: clear}
	}
	return Verdict{Best: holder}
}
