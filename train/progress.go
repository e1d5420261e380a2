package train

import (
	"fmt"
	"time"

	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/learner"
	"github.com/broadside/broadside/train/internal/selfplay"
	"github.com/broadside/broadside/train/metrics"
)

// meter adds up what has happened since the last record.
type meter struct {
	steps                 int64 // the run's total at the last record
	since                 time.Time
	stats                 learner.Stats
	games, turns, batches int
	lag, stale            int64
	outside, faults       int64
	headline              string // the latest score, for progress lines
}

func (m *meter) reset(steps int64) { *m = meter{steps: steps, since: time.Now(), headline: m.headline} }

func (m *meter) countBatches(batches []*selfplay.Batch, updates int64) {
	for _, batch := range batches {
		m.batches++
		m.lag += updates - batch.Updates
		for _, outcome := range batch.Outcomes {
			m.games, m.turns = m.games+1, m.turns+outcome.Turns
		}
	}
}

// measure describes the training since the last record, but for the time it took.
func (t *trainer) measure() metrics.Record {
	m, st := &t.meter, t.state
	n := float64(max(m.stats.Steps, 1))
	variance := m.stats.ReturnSquared/n - m.stats.Return/n*m.stats.Return/n
	return metrics.Record{
		Steps: st.Steps, Updates: st.Learner.Updates, Games: st.Games,
		LearningRate: t.Settings.RateAt(st.Steps),
		PolicyLoss:   m.stats.PolicyLoss / n, ValueLoss: m.stats.ValueError / n,
		Entropy: m.stats.Entropy / n, KL: m.stats.KL / n, ClipFraction: m.stats.Clipped / n,
		ExplainedVariance: 1 - m.stats.ValueError/n/max(variance, 1e-12),
		GameTurns:         float64(m.turns) / float64(max(m.games, 1)),
		Lag:               float64(m.lag) / float64(max(m.batches, 1)),
		StaleSteps:        m.stale,
	}
}

// report writes a record and a line of progress. No two records have the same steps.
// clear says that a new best is ahead by more than chance.
func (t *trainer) report(record metrics.Record, clear bool) error {
	m, st := &t.meter, t.state
	if record.Steps == m.steps {
		return nil
	}
	elapsed := max(time.Since(m.since).Seconds(), 1e-6)
	st.Seconds += elapsed
	record.Seconds, record.StepsPerSecond = st.Seconds, float64(record.Steps-m.steps)/elapsed
	record.OutsideSteps, record.Faults = m.outside, m.faults
	line, err := record.Line()
	if err != nil {
		return err
	}
	if err := t.dir.AppendMetrics(line); err != nil {
		return unsaved(err)
	}
	st.MetricsSize += int64(len(line))

	if headline := t.headline(record.Scores); headline != "" {
		m.headline = headline
	}
	news := ""
	if record.Best && clear {
		news = "  new best"
	} else if record.Best {
		news = "  kept as best, with no clear lead"
	}
	t.logf("%7s left  %8.2fM steps  %4.0fk/s  entropy %.2f%s%s", t.timeLeft(record.StepsPerSecond),
		float64(record.Steps)/1e6, record.StepsPerSecond/1e3, record.Entropy, m.headline, news)
	m.reset(record.Steps)
	return nil
}

// headline shows the most telling of an evaluation's scores, and that against the parent.
func (t *trainer) headline(scores map[string]metrics.Score) (text string) {
	for _, name := range []string{evaluation.SoleMeasure(t.Spec, &t.Settings), t.Settings.Yardstick, metrics.Champion} {
		if score, ok := scores[name]; ok {
			text = "  " + describeScore(name, score)
			break
		}
	}
	if score, ok := scores[metrics.Parent]; ok {
		text += "  " + describeScore(metrics.Parent, score)
	}
	return text
}

func describeScore(name string, s metrics.Score) string {
	switch name {
	case metrics.Solo:
		return fmt.Sprintf("score %.3f (%.3f to %.3f)", s.Score, s.Low, s.High)
	case metrics.HeldOut:
		return fmt.Sprintf("%s %.3f (%.3f to %.3f)", name, s.Score, s.Low, s.High)
	}
	repeats := ""
	if s.Distinct > 0 {
		repeats = fmt.Sprintf("; %d of %d games distinct", s.Distinct, s.Games)
	}
	return fmt.Sprintf("score %.2f (%.2f to %.2f%s) against %s", s.Score, s.Low, s.High, repeats, name)
}

func (t *trainer) timeLeft(stepsPerSecond float64) time.Duration {
	s := &t.Settings
	left := s.Time - time.Since(t.start)
	seconds := min(float64(s.Steps-t.state.Steps)/stepsPerSecond, 1e9)
	if s.Steps > 0 && (s.Time == 0 || seconds < left.Seconds()) {
		left = time.Duration(seconds * float64(time.Second))
	}
	return max(left, 0).Round(time.Second)
}
