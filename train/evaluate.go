package train

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/metrics"
)

// champion is the best policy that a scheduled evaluation has found.
type champion struct {
	Weights frame.Floats `msgpack:"weights"`
	Steps   int64        `msgpack:"steps"`
	// Score is its mean score against the scripted opponents, or the run's sole measure.
	Score float64 `msgpack:"score"`
	Rated bool    `msgpack:"rated"`
}

// These multiply Settings.EvalGames. Games without a scripted agent cost little, and an exploiter has one score to get.
const (
	cheapGames   = 8
	exploitGames = 4
)

func (t *trainer) championModel() *models.Model {
	return t.model(t.state.Champion.Weights, t.state.Champion.Steps)
}

// soleMeasure names the one score that the run is judged by, or is "" if its policies are judged against each other.
func (t *trainer) soleMeasure() string {
	switch {
	case t.Settings.Imitate != "":
		return metrics.HeldOut
	case t.Spec.Players == 1:
		return metrics.Solo
	}
	return t.Settings.Exploit
}

// greedy returns the agent that plays a quantised model's likeliest actions, whatever its feature set.
func (t *trainer) greedy(m *models.Model) (func() agents.Agent, error) {
	spec, err := m.Fit(t.Spec)
	if err != nil {
		return nil, err
	}
	net, err := m.Network()
	return policyAgent(spec, net, policy.Defaults()), err
}

// policyAgent plays a network of the Spec's feature set on the game's own seats.
func policyAgent(spec env.Spec, net *nn.Network, config policy.Config) func() agents.Agent {
	for _, set := range spec.FeatureSets {
		if set.Name == spec.FeatureSet && (set.Observe != nil || set.Choose != nil) {
			return func() agents.Agent { return agents.Viewing(policy.New(net, config), set.Observe, set.Choose) }
		}
	}
	return func() agents.Agent { return policy.New(net, config) }
}

// evaluation measures the latest policy, as it plays once quantised.
type evaluation struct {
	*trainer
	deadline time.Time // zero for a scheduled evaluation, which is played whole or not at all

	matches []*match          // the cheap ones first
	named   map[string]*match // those that the record shows
	// The mean of a policy's rating is its champion.Score. A starting model gets one at the first evaluation.
	rating, holderRating []*match
	sinceLandmark        *match
}

// verdict is what an evaluation has found.
type verdict struct {
	best  champion
	clear bool // whether the latest policy is the best by more than chance
}

// challenge evaluates the latest policy, and fills in the record's scores.
func (t *trainer) challenge(ctx context.Context, record *metrics.Record, deadline time.Time) (verdict, error) {
	e := &evaluation{trainer: t, deadline: deadline, named: map[string]*match{}}
	if err := e.plan(); err != nil {
		return verdict{}, err
	}
	if deadline.IsZero() {
		slices.Reverse(e.matches) // short games at the end leave the cores least idle
	}
	if err := t.playMatches(ctx, e.matches, deadline); err != nil {
		return verdict{}, err
	}
	record.Scores = map[string]metrics.Score{}
	for name, m := range e.named {
		if m.score.Games > 0 {
			record.Scores[name] = m.score
		}
	}
	e.settleOutsiders()
	record.Stretch = t.stretch(e.landmark(), e.sinceLandmark, record.Scores)
	v := e.judge()
	record.Best = v.best.Steps == t.state.Steps
	return v, nil
}

func (e *evaluation) add(first, second func() agents.Agent, games int) *match {
	m := &match{first: first, second: second, games: games}
	e.matches = append(e.matches, m)
	return m
}

func (e *evaluation) plan() error {
	st := e.state
	latest := e.model(st.Average, st.Steps)
	candidate, err := e.greedy(latest)
	if err != nil {
		return err
	}
	incumbent, err := e.greedy(e.championModel())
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
	if !st.Champion.Rated && st.Origin != 0 {
		if _, e.holderRating, err = e.planRating(e.championModel(), incumbent); err != nil {
			return err
		}
	}
	for _, text := range e.Settings.Rivals() {
		if o := e.outsider(text); o != nil {
			e.planOutsider(candidate, o)
		} else if e.named[text] == nil {
			opponent, err := e.agent(text)
			if err != nil {
				return e.Settings.Blame(text, err)
			}
			e.named[text] = e.add(candidate, opponent, e.Settings.EvalGames)
		}
	}
	return nil
}

// planPolicies plans the matches against the champion, the parent and the landmark, once for each that differs.
func (e *evaluation) planPolicies(candidate, incumbent func() agents.Agent) error {
	st, games := e.state, cheapGames*e.Settings.EvalGames
	byWeights := map[uint32]*match{}
	against := func(m *models.Model) (*match, error) {
		id := fingerprint(m)
		if byWeights[id] == nil {
			opponent, err := e.greedy(m)
			if err != nil {
				return nil, err
			}
			byWeights[id] = e.add(candidate, opponent, games)
		}
		return byWeights[id], nil
	}
	if e.soleMeasure() == "" {
		e.named[metrics.Champion] = e.add(candidate, incumbent, games)
		byWeights[fingerprint(e.championModel())] = e.named[metrics.Champion]
	}
	if len(st.Parent) > 0 {
		parent, err := models.Decode(st.Parent)
		if err == nil {
			e.named[metrics.Parent], err = against(parent)
		}
		if err != nil {
			return fmt.Errorf("the model that the run started from: %w", err)
		}
	}
	var err error
	if l := e.landmark(); l != nil && e.soleMeasure() == "" {
		e.sinceLandmark, err = against(e.model(l.Weights, l.Steps))
	}
	return err
}

func (e *evaluation) planRating(model *models.Model, agent func() agents.Agent) ([]string, []*match, error) {
	games := e.Settings.EvalGames
	switch measure := e.soleMeasure(); measure {
	case metrics.HeldOut:
		score, err := e.accuracy(model)
		return []string{measure}, []*match{{score: score}}, err
	case metrics.Solo:
		return []string{measure}, []*match{e.add(agent, nil, cheapGames*cheapGames*games)}, nil
	case "":
	default:
		games *= exploitGames
	}
	names := e.insiders()
	var rating []*match
	for i := range names {
		rating = append(rating, e.add(agent, e.opponents[i].New, games))
	}
	return names, rating, nil
}

// planOutsider gives a program the time that it has earned, unless that is known to be too little for a pair.
func (e *evaluation) planOutsider(candidate func() agents.Agent, o *outsider) {
	limit := e.allowance(o)
	if !e.deadline.IsZero() {
		limit = max(limit, closingGrace)
	} else if limit <= o.needed {
		return
	}
	m := e.add(candidate, nil, e.Settings.EvalGames)
	m.outsider, m.limit, e.named[o.text] = o, limit, m
}

func (e *evaluation) settleOutsiders() {
	for _, o := range e.outsiders {
		m := e.named[o.text]
		if m == nil {
			continue
		}
		m.mu.Lock()
		o.spent += min(m.busy/time.Duration(min(e.Settings.Workers, m.games)), m.limit)
		m.mu.Unlock()
		for _, err := range m.faults {
			e.fault(o, err)
		}
		if m.score.Games == 0 {
			o.needed = 2 * m.limit
		}
	}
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
func (e *evaluation) judge() verdict {
	st, holder := e.state, e.state.Champion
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
		rated = rated || e.soleMeasure() == metrics.HeldOut // with no game held out, the latest is the best guess
	}
	holder.Rated = true
	if untrained := holder.Steps == 0 && st.Origin == 0; untrained || rated && lead >= 0 {
		return verdict{champion{slices.Clone(st.Average), st.Steps, score, true}, clear}
	}
	return verdict{best: holder}
}
