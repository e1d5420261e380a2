package train

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/broadside/broadside/train/metrics"
)

// The closing evaluation scores the games that it has played by closingGrace after
// the run is interrupted or its time is up, and in any case by longestClosing.
var closingGrace = 5 * time.Second // tests shorten it

const longestClosing = time.Minute

// finish gives the latest policy its chance to be the best, and saves. It leaves
// the champion as it is, so that a stop has no effect on the rest of the run.
func (t *trainer) finish(ctx context.Context) error {
	if steps := t.state.Steps; steps == t.meter.steps && steps == t.bestSteps {
		if steps == 0 && t.state.Origin == 0 {
			t.logf("warning: the run stopped before it learned anything, so %s is untrained", t.dir.BestPath())
		}
		return t.save()
	}
	limit := longestClosing
	if ctx.Err() != nil {
		limit = closingGrace
		t.logf("stopping: a last evaluation, of at most %v, and then a save", limit)
	}
	deadline, grace := time.Now().Add(limit), closingGrace
	closing, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()

	record := t.measure()
	v, err := t.challenge(closing, &record, deadline)
	if err != nil {
		return errors.Join(err, t.save()) // what was learned is sound
	}
	t.reportUnscored(record.Scores)
	err = t.saveBest(v.Best)
	if err == nil {
		err = t.report(record, v.Clear)
	}
	if err != nil {
		return err
	}
	return t.save()
}

// reportUnscored names the agents that the closing evaluation played short, so that no score passes for a whole one.
func (t *trainer) reportUnscored(scores map[string]metrics.Score) {
	var short []string
	for _, text := range t.Settings.Rivals() {
		if scores[text].Games < t.Settings.EvalGames {
			short = append(short, text)
		}
	}
	if short != nil {
		t.logf("the last evaluation did not finish its games against %s", strings.Join(short, " and "))
	}
}
