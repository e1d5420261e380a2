package train

import (
	"fmt"
	"time"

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
		LearningRate: t.Settings.learningRate(st.Steps),
		PolicyLoss:   m.stats.PolicyLoss / n, ValueLoss: m.stats.ValueError / n,
		Entropy: m.stats.Entropy / n, KL: m.stats.KL / n, ClipFraction: m.stats.Clipped / n,
		ExplainedVariance: 1 - m.stats.ValueError/n/max(variance, 1e-12),
		GameTurns:         float64(m.turns) / float64(max(m.games, 1)),
		Lag:               float64(m.lag) / float64(max(m.batches, 1)),
		StaleSteps:        m.stale,
	}
}

// report writes a record and a line of progress. No two records have the same steps.
func (t *trainer) report(record metrics.Record) error {
	m, st := &t.meter, t.state
	if record.Steps == m.steps {
		return nil
	}
	elapsed := max(time.Since(m.since).Seconds(), 1e-6)
	st.Seconds += elapsed
	record.Seconds, record.StepsPerSecond = st.Seconds, float64(record.Steps-m.steps)/elapsed
	line, err := record.Line()
	if err != nil {
		return err
	}
	if err := t.dir.AppendMetrics(line); err != nil {
		return unsaved(err)
	}
	st.MetricsSize += int64(len(line))

	for _, name := range []string{scoreChampion, scoreSolo, t.Settings.Yardstick} {
		if score, ok := record.Scores[name]; ok && name == scoreSolo {
			m.headline = fmt.Sprintf("  score %.3f", score.Score)
		} else if ok {
			m.headline = fmt.Sprintf("  score %.2f against %s", score.Score, name)
		}
	}
	news := ""
	if record.Best {
		news = "  new best"
	}
	t.logf("%7s left  %8.2fM steps  %4.0fk/s  entropy %.2f%s%s", t.timeLeft(record.StepsPerSecond),
		float64(record.Steps)/1e6, record.StepsPerSecond/1e3, record.Entropy, m.headline, news)
	m.reset(record.Steps)
	return nil
}

func (t *trainer) timeLeft(stepsPerSecond float64) time.Duration {
	s := &t.Settings
	left := s.Time - time.Since(t.start)
	if seconds := min(float64(s.Steps-t.state.Steps)/stepsPerSecond, 1e9); s.Steps > 0 && (s.Time == 0 || seconds < left.Seconds()) {
		left = time.Duration(seconds * float64(time.Second))
	}
	return max(left, 0).Round(time.Second)
}
