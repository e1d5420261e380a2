package train

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/rundir"
	"github.com/broadside/broadside/train/metrics"
)

// open continues the folder's run, or starts one. It writes nothing until all is known to be in order.
func (t *trainer) open(ctx context.Context) error {
	found, damage, err := rundir.ReadState(t.Dir, stateFormat, t.state)
	if err != nil {
		return err
	}
	if err := t.settle(t.state.FeatureSet); err != nil {
		return fmt.Errorf("cannot continue the run in %s: %w", t.Dir, err)
	}
	var notes []string
	if !found {
		t.state, notes, err = newState(&t.Job)
	} else if err = t.state.fits(&t.Job); err != nil {
		err = fmt.Errorf("cannot continue the run in %s: %w", t.Dir, err)
	}
	if err != nil {
		return err
	}
	rivalNotes, err := t.meetRivals(found)
	if err != nil {
		return err
	}
	if err := t.prepare(); err != nil {
		return err
	}
	if text := t.Settings.Yardstick; text != "" && t.outsider(text) == nil {
		if _, err := t.agent(text); err != nil {
			return t.Settings.Blame(text, err)
		}
	}
	if t.state.Settings, err = t.Settings.TOML(); err != nil {
		return err
	}
	if _, err := t.state.settings(); err != nil {
		return err // a run that could never be continued had better not start
	}
	if t.Settings.Imitate != "" {
		if t.Recordings == nil {
			return errors.New("Settings.Imitate is set, and Job.Recordings is nil")
		}
		if err := t.readRecordings(ctx); err != nil {
			return err
		}
	}
	if damage != nil {
		t.logf("%v; falling back to the save before it", damage)
	}
	if found {
		t.logf("continuing the run in %s from step %d", t.Dir, t.state.Steps)
	} else {
		t.logf("starting a run in %s: %s, league %d, %d weights, %d workers",
			t.Dir, t.Spec.Name, t.Settings.League, len(t.state.Average), t.Settings.Workers)
	}
	if t.teacher != nil {
		t.logf("the teacher has %d weights and the feature set %s", len(t.teacher.Weights), t.teacher.FeatureSet)
	}
	for _, note := range slices.Concat(notes, rivalNotes) {
		t.logf("%s", note)
	}
	return t.readyFolder(found, damage != nil)
}

// prepare makes what playing needs from the state, here or in a Worker.
func (t *trainer) prepare() (err error) {
	if len(t.state.Teacher) > 0 {
		if err := t.meetTeacher(); err != nil {
			return fmt.Errorf("the teacher: %w", err)
		}
	}
	t.curriculum = t.Settings.Curriculum(t.Spec)
	t.opponents, err = t.roster()
	return err
}

// readyFolder brings the other files in line with the state.
func (t *trainer) readyFolder(continuing, newestIsDamaged bool) error {
	st := t.state
	if err := t.dir.Tidy(stateFormat, newestIsDamaged); err != nil {
		return err
	}
	if err := t.dir.RecordSettings(st.Settings); err != nil {
		return err
	}
	kept, err := t.dir.RewindMetrics(st.Steps)
	if err != nil {
		return err
	}
	if kept < st.MetricsSize {
		t.logf("%s has been cut or removed, so some earlier records are missing", metrics.FileName)
	}
	st.MetricsSize = kept
	if !continuing {
		if err := t.dir.WriteState(stateFormat, st); err != nil {
			return err
		}
	}
	t.saved = time.Now()
	if best, err := t.readBest(); err == nil {
		t.bestSteps = best.Steps - st.OriginSteps
		return nil
	} else if continuing {
		t.logf("%v; writing it again", err)
	}
	return t.saveBest(t.bestKnown())
}

func (t *trainer) readBest() (*models.Model, error) {
	data, err := t.dir.ReadBest()
	if err != nil {
		return nil, err
	}
	best, err := models.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.dir.BestPath(), err)
	}
	return best, nil
}

// bestKnown is the champion, unless that is untrained: then the latest policy needs no evaluation to be better.
func (t *trainer) bestKnown() evaluation.Champion {
	if st := t.state; st.Champion.Steps == 0 && st.Origin == 0 {
		return evaluation.Champion{Weights: st.Average, Steps: st.Steps}
	}
	return t.state.Champion
}

func (t *trainer) saveBest(best evaluation.Champion) error {
	data, err := t.model(best.Weights, best.Steps).Encode()
	if err != nil {
		return err
	}
	t.bestSteps = best.Steps
	return unsaved(t.dir.WriteBest(data))
}

// unsaved tells the user what a failure to write means for the run.
func unsaved(err error) error {
	if err == nil || errors.Is(err, rundir.ErrGone) {
		return err
	}
	return fmt.Errorf("%w; the same command continues from the last good save", err)
}

// save writes a checkpoint, then the state that the run would continue from.
func (t *trainer) save() error {
	st := t.state
	// Finite weights can still overflow in play, and a state with such experience would not open.
	if err := st.check(&t.Job); err != nil {
		return fmt.Errorf("not saving step %d: %w; the last save is untouched", st.Steps, err)
	}
	if st.Steps > t.meter.steps {
		// Otherwise the steps since the last record would be in none after a crash.
		if err := t.report(t.measure(), false); err != nil {
			return err
		}
	}
	checkpoint, err := t.model(st.Average, st.Steps).Encode()
	if err != nil {
		return err
	}
	if err := t.dir.WriteCheckpoint(st.Steps, checkpoint); err != nil {
		return unsaved(err)
	}
	if err := t.dir.WriteState(stateFormat, st); err != nil {
		return unsaved(err)
	}
	if best := t.bestKnown(); best.Steps > t.bestSteps {
		if err := t.saveBest(best); err != nil {
			return err
		}
	}
	if err := t.dir.ThinCheckpoints(); err != nil {
		return err
	}
	if t.Saved != nil {
		t.Saved()
	}
	t.saved = time.Now()
	return nil
}
