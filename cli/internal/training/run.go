// Package training joins the trainer to a program's games: their defaults and agents, saved games, and a run's pages.
package training

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"

	"github.com/broadside/broadside/cli/internal/bundle"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/pages/report"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

// Plan is a run that is ready to start or to continue.
type Plan struct {
	Table games.Table
	Game  *games.Game
	Job   train.Job
	Log   io.Writer
}

func (p *Plan) logf(format string, args ...any) { _, _ = fmt.Fprintf(p.Log, format, args...) }

// Run trains, and keeps the run's pages up to date.
func (p *Plan) Run(ctx context.Context) (summary train.Summary, err error) {
	job := p.Job
	rivals := &rivals{Plan: p, ctx: ctx, settings: &job.Settings}
	defer rivals.close()
	views := &runViews{plan: p, dir: job.Dir}
	job.Resolve, job.Saved, job.Log = rivals.resolve, views.saved, p.Log
	var saved *savedGames
	if job.Settings.Imitate != "" {
		if saved, err = p.savedGames(); err != nil {
			return summary, err
		}
		job.Recordings = saved.all()
	}
	if err := p.tryExport(); err != nil {
		p.logf("warning: this network could not be exported: %v\n", err)
	}
	// gorgonia allocates its products afresh, and with so small a heap the collector would never rest.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	if summary, err = train.Run(ctx, job); err != nil {
		return summary, saved.explain(err)
	}
	views.refresh()
	if views.warning == "" {
		p.logf("the run's report is %s\n", filepath.Join(job.Dir, report.FileName))
	}
	return summary, nil
}

// tryExport bundles a network of the run's shape as export would bundle its best.
func (p *Plan) tryExport() error {
	s := &p.Job.Settings
	set, err := p.Job.Spec.FeatureSet(s.Features)
	if err != nil {
		return err
	}
	model := models.New(p.Job.Spec, set, s.Hidden1, s.Hidden2, 1)
	if s.Shallow {
		model.MakeShallow()
	}
	recipe, err := p.Game.WithModel(games.BuiltinModel, model)
	if err == nil {
		_, err = bundle.Build(p.Game, s.League, recipe)
	}
	return err
}
