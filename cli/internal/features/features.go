// Package features says which of a model's inputs matter: how often each group of
// features is on, what the model loses without it, and what it costs in a submission.
package features

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/broadside/broadside/cli/internal/bundle"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/cpus"
	"github.com/broadside/broadside/models"
)

// Report describes a model's groups of features, in the model's games against itself.
type Report struct {
	Game       string `json:"game"`
	FeatureSet string `json:"feature_set"`
	League     int    `json:"league"`
	Games      int    `json:"games"`
	Decisions  int    `json:"decisions"`
	// Groups has the most relied on first, and those that never vary last.
	Groups []Group `json:"groups"`
}

// Group is a group of the position's facts, or of each candidate's.
type Group struct {
	Name      string `json:"name"`
	Candidate bool   `json:"candidate"`
	Size      int    `json:"size"`
	// On is the share of decisions, or of candidates, with one of its features on or one of its values not 0.
	On     float64 `json:"on"`
	Varies bool    `json:"varies"`
	// Loss is the score that the model loses when it is shown the group from another position, and
	// Margin half the width of its 95% interval. Reliance is the part of Loss that chance cannot explain.
	Reliance float64 `json:"reliance"`
	Loss     float64 `json:"loss"`
	Margin   float64 `json:"margin"`
	// Sway is the share of the policy's probability that then moves to other actions.
	Sway float64 `json:"sway"`
	// Related is the share of the group's variance that the other groups predict.
	Related float64 `json:"related"`
	// Characters is what a submission's weights would save without the group.
	Characters int      `json:"characters"`
	NeverOn    []string `json:"never_on"`
	AlwaysOn   []string `json:"always_on"`
}

// Noise is about 0 Related, and the Caribbean's groups at least 0.05. A group that is seldom On gives too few cases to tell.
const leastRelated, seldom = 0.04, 0.01

// LikeNoise reports whether nothing shows that a varying group says anything about the game.
func (g Group) LikeNoise() bool {
	return g.Varies && g.On >= seldom && g.Reliance == 0 && g.Related < leastRelated
}

// compare ranks groups. Noise earns Sway, as weights start at random, so that only orders the groups that are more than noise.
func compare(a, b Group) int {
	rank := func(g Group) []float64 {
		switch {
		case !g.Varies:
			return nil
		case g.LikeNoise():
			return []float64{0, g.Related}
		}
		return []float64{1, g.Reliance, g.Sway}
	}
	return slices.Compare(rank(b), rank(a))
}

// Measure plays some games with the model as it is, and about as many again for each group. progress
// is told, by one goroutine at a time, how many groups are done.
func Measure(ctx context.Context, spec env.Spec, model *models.Model, games int, progress func(done, of int)) (*Report, error) {
	t, err := newTable(spec, model)
	if err != nil {
		return nil, err
	}
	s, err := t.survey(ctx, games)
	if err != nil {
		return nil, err
	}
	if s.decisions == 0 {
		return nil, fmt.Errorf("the feature set %s took no decision in %d games", t.set.Name, games)
	}
	groups, whole := groupsOf(t.set), bundle.WeightsWithout(model, models.Embedding, 0, 0)
	report := &Report{spec.Name, t.set.Name, model.League, games, s.decisions, make([]Group, len(groups))}
	var workers sync.WaitGroup
	var next atomic.Int64
	var mutex sync.Mutex
	done := 0
	for range cpus.Available() {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(groups) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				g, failure := t.measure(ctx, s, groups[i])
				g.Characters = max(whole-bundle.WeightsWithout(model, groups[i].layer(), groups[i].row, g.Size), 0)
				mutex.Lock()
				report.Groups[i], err, done = g, cmp.Or(err, failure), done+1
				progress(done, len(groups))
				mutex.Unlock()
			}
		})
	}
	workers.Wait()
	slices.SortStableFunc(report.Groups, compare)
	return report, cmp.Or(err, ctx.Err())
}

func (t *table) measure(ctx context.Context, s *survey, g group) (Group, error) {
	result := s.usage(g)
	if !result.Varies {
		return result, nil
	}
	// Among dozens of groups one would pass two standard errors by luck, so Reliance takes off three.
	loss, deviation, err := t.loss(ctx, s, g)
	result.Reliance, result.Loss, result.Margin = max(loss-3*deviation, 0), loss, 1.96*deviation
	result.Sway, result.Related = t.sway(s, g), s.related(g)
	return result, err
}
