package training

import (
	"bytes"
	"errors"
	"path/filepath"
	"time"

	"github.com/broadside/broadside/cli/internal/pages/report"
	"github.com/broadside/broadside/cli/internal/pages/tensorboard"
	"github.com/broadside/broadside/internal/storage/atomicfile"
)

// runViews keeps a run's report and TensorBoard events in step with its saves.
// Both can be made again from the other files, so a failure is only a warning.
type runViews struct {
	plan    *Plan
	dir     string
	stale   bool
	due     time.Time
	warning string
}

// viewRest is how many times its own duration a refresh waits for the next,
// which holds the cost to 1% however often the run saves.
const viewRest = 100

func (v *runViews) saved() {
	v.stale = true
	if !time.Now().Before(v.due) {
		v.refresh()
	}
}

var runReport = atomicfile.Kind{
	Name:      "a run's report",
	Recognise: func(old []byte) bool { return bytes.Contains(old, []byte("Broadside training</title>")) },
}

func (v *runViews) writeReport() error {
	if path := filepath.Join(v.dir, report.FileName); errors.Is(runReport.Check(path), atomicfile.ErrForeign) {
		kept, err := atomicfile.SetAside(path)
		if err != nil {
			return err
		}
		v.plan.logf("%s is not %s, so it is kept as %s\n", path, runReport.Name, filepath.Base(kept))
	}
	return report.Write(v.dir, v.plan.Game)
}

func (v *runViews) refresh() {
	if !v.stale {
		return
	}
	start := time.Now()
	err := errors.Join(tensorboard.Sync(v.dir), v.writeReport())
	if err == nil {
		v.warning = ""
	} else if err.Error() != v.warning {
		v.warning = err.Error()
		v.plan.logf("warning: %s\n", v.warning)
	}
	v.stale, v.due = false, time.Now().Add(viewRest*time.Since(start))
}
