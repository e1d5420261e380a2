package train

import (
	"fmt"
	"time"

	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/rundir"
	"github.com/broadside/broadside/train/metrics"
)

// open continues the folder's run, or starts one. It writes nothing until all is known to be in order.
func (t *trainer) open() error {
	t.state = new(state)
	found, damage, err := rundir.ReadState(t.Dir, stateFormat, t.state)
	if err != nil {
		return err
	}
	if !found {
		t.state, err = newState(&t.Job)
	} else if err = t.state.fits(&t.Job); err != nil {
		err = fmt.Errorf("cannot continue the run in %s: %w", t.Dir, err)
	}
	if err != nil {
		return err
	}
	if t.opponents, err = t.roster(); err != nil {
		return err
	}
	if yardstick := t.Settings.Yardstick; yardstick != "" {
		if _, err := t.Agent(yardstick, t.championModel()); err != nil {
			return fmt.Errorf("yardstick %q: %w", yardstick, err)
		}
	}
	if t.state.Settings, err = t.Settings.TOML(); err != nil {
		return err
	}
	if _, err := t.state.settings(); err != nil {
		return err // a run that could never be continued had better not start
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
	kept, err := t.dir.Rewind(t.state.MetricsSize, damage != nil, t.state.Settings)
	if err != nil {
		return err
	}
	if kept < t.state.MetricsSize {
		t.logf("%s has been cut or removed, so some earlier records are missing", metrics.FileName)
	}
	t.state.MetricsSize = kept
	if !found {
		if err := t.dir.WriteState(stateFormat, t.state); err != nil {
			return err
		}
	}
	t.saved = time.Now()
	if best, err := models.Load(t.dir.BestPath()); err == nil {
		t.bestSteps = best.Steps - t.state.OriginSteps
		return nil
	} else if found {
		t.logf("%v; writing it again", err)
	}
	return t.saveBest(t.state.Champion)
}

func (t *trainer) saveBest(best champion) error {
	t.bestSteps = best.Steps
	return unsaved(t.model(best.Weights, best.Steps).Save(t.dir.BestPath()))
}

// unsaved tells the user what a failure to write means for the run.
func unsaved(err error) error {
	if err == nil {
		return nil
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
		if err := t.report(t.measure()); err != nil {
			return err
		}
	}
	if err := t.model(st.Average, st.Steps).Save(t.dir.CheckpointPath(st.Steps)); err != nil {
		return unsaved(err)
	}
	if err := t.dir.WriteState(stateFormat, st); err != nil {
		return unsaved(err)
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
