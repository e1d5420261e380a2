package command

import (
	"errors"
	"time"

	"github.com/broadside/broadside/internal/view/report"
	"github.com/broadside/broadside/internal/view/tensorboard"
)

// runViews keeps a run's report and TensorBoard events in step with its saves.
// Both can be made again from the other files, so a failure is only a warning.
type runViews struct {
	call    *call
	dir     string
	stale   bool
	due     time.Time
	warning string
}

// viewRest is how many times its own duration a refresh waits for the next,
// which holds the cost to 1% however often the run saves.
const viewRest = 100

func (v *runViews) saved() {
	if v.stale = true; !time.Now().Before(v.due) {
		v.refresh()
	}
}

func (v *runViews) refresh() {
	if !v.stale {
		return
	}
	start := time.Now()
	err := errors.Join(tensorboard.Sync(v.dir), report.Write(v.dir, v.call.game))
	if err == nil {
		v.warning = ""
	} else if err.Error() != v.warning {
		v.warning = err.Error()
		v.call.logf("warning: %s\n", v.warning)
	}
	v.stale, v.due = false, time.Now().Add(viewRest*time.Since(start))
}
