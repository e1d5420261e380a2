package train

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
)

// fakeBots are programs that wait, or in tic-tac-toe play the first move that they are offered, or in Knockout step on tile 0.
type fakeBots struct {
	before        func(ctx context.Context, turn int) error
	running, asks atomic.Int64
}

type fakeBot struct {
	*fakeBots
	turn int
}

func (f *fakeBots) start() Bot { f.running.Add(1); return &fakeBot{fakeBots: f} }

func (b *fakeBot) Close() int64 { b.running.Add(-1); return 0 }

func (b *fakeBot) Ask(ctx context.Context, input []byte, lines int, _ time.Duration) ([]string, error) {
	b.asks.Add(1)
	b.turn++
	if b.before != nil {
		if err := b.before(ctx, b.turn); err != nil {
			return nil, err
		}
	}
	switch rows := strings.Split(string(input), "\n"); {
	case len(rows) == 2:
		return []string{"0"}, nil
	case !strings.Contains(string(input), "SHIP"):
		return rows[2:3], nil
	}
	return slices.Repeat([]string{"WAIT"}, lines), nil
}

// againstBots runs a job against the bots until enough says so, and returns its log.
func againstBots(t *testing.T, spec env.Spec, bots *fakeBots, enough func(Job) bool) (Job, string) {
	job := tinyJob(t, spec, 1e9)
	job.Settings.Opponents, job.Settings.Yardstick, job.Settings.SaveEvery = []string{"exec:bot"}, "", 20*time.Millisecond
	job.Resolve = func(string, bool) (Rival, error) { return Rival{Start: bots.start}, nil }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var log strings.Builder
	job.Log, job.Saved = &log, func() {
		if enough(job) {
			cancel()
		}
	}
	_, err := Run(ctx, job)
	succeed(t, err)
	if bots.running.Load() != 0 {
		t.Errorf("%d programs are left running", bots.running.Load())
	}
	return job, log.String()
}

func (j Job) outside() (steps, faults int64) {
	for _, r := range j.records() {
		steps, faults = steps+r.OutsideSteps, faults+r.Faults
	}
	return steps, faults
}

func TestAProgramIsTrainedAgainstAndScored(t *testing.T) {
	for _, spec := range []env.Spec{caribbean.Spec(), uttt.Spec(), toys.Knockout()} {
		job, log := againstBots(t, spec, &fakeBots{}, func(job Job) bool {
			steps, _ := job.outside()
			return steps > 300
		})
		mention(t, log, "will not repeat exactly", "steps were against it; faults: 0")
		if last := job.lastRecord(); last.Scores["exec:bot"].Games != spec.Players {
			t.Errorf("%s: the scores are %v", spec.Name, last.Scores)
		}
	}
}

func TestAProgramThatCrashesTeachesAndScoresNothing(t *testing.T) {
	crash := func(_ context.Context, turn int) error {
		if turn == 3 {
			return errors.New("stopped \x1b[31m")
		}
		return nil
	}
	job, log := againstBots(t, caribbean.Spec(), &fakeBots{before: crash}, func(job Job) bool {
		_, faults := job.outside()
		return faults > faultsShown
	})
	mention(t, log, "set aside, for a fault: turn 3: stopped", "did not finish its games against exec:bot")
	if steps, _ := job.outside(); steps > 0 || strings.Count(log, "set aside") != faultsShown || strings.Contains(log, "\x1b") {
		t.Errorf("%d steps were learned from it, and the log is: %s", steps, log)
	}
	for _, r := range job.records() {
		if score, scored := r.Scores["exec:bot"]; scored {
			t.Fatalf("its forfeits were scored as %+v", score)
		}
	}
}

func TestAProgramThatNeverAnswersDoesNotStallTheRun(t *testing.T) {
	shorten(t, &closingGrace, 50*time.Millisecond)
	shorten(t, &firstAllowance, 10*time.Millisecond)
	bots := &fakeBots{before: func(ctx context.Context, _ int) error { <-ctx.Done(); return ctx.Err() }}
	job, _ := againstBots(t, caribbean.Spec(), bots, func(job Job) bool { return job.savedState().Steps > 5000 })
	if steps, faults := job.outside(); steps != 0 || faults != 0 || bots.asks.Load() < 2 {
		t.Errorf("it was asked %d times, for %d steps and %d faults", bots.asks.Load(), steps, faults)
	}
}

func TestAProgramRestsInProportionToItsTime(t *testing.T) {
	tr := &trainer{sparring: []*sparring{{outsider: new(outsider)}}}
	tr.Settings.OutsideShare, tr.Settings.Workers = 0.2, 2
	tr.endBout(tr.sparring[0], bout{took: time.Hour})
	if rest := time.Until(tr.sparring[0].resumes).Round(time.Hour); rest != 4*time.Hour {
		t.Errorf("with a fifth of a core it rests %v after an hour", rest)
	}
}
