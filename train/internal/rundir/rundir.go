// Package rundir looks after the files of a run folder, so that a crash at any
// moment leaves a state to continue from.
package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/metrics"
)

const (
	bestName     = "best.msgpack"
	stateName    = "state.msgpack"
	previousName = "state-previous.msgpack"
	damagedName  = "state.damaged"
	settingsName = "settings.toml"
	lockName     = ".lock"
)

// ErrGone means that a folder's path no longer leads to the folder that was opened.
var ErrGone = errors.New("has been moved, deleted or replaced")

// Dir is a run folder that this process alone may write.
type Dir struct {
	path string
	lock *flock.Flock
	logf func(string, ...any)
}

// Open creates the folder if need be, and locks it. The lock ends with the process.
// logf is told of each file that is set aside.
func Open(path string, logf func(string, ...any)) (*Dir, error) {
	d := &Dir{path: path, lock: flock.New(filepath.Join(path, lockName)), logf: logf}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the run folder %s: %w", path, err)
	}
	if locked, err := d.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot write to the run folder %s: %w", path, err)
	} else if !locked {
		return nil, fmt.Errorf("the run folder %s is in use by another trainer", path)
	}
	return d, nil
}

// Close releases the folder. All that matters has been synced by then.
func (d *Dir) Close() { _ = d.lock.Unlock() }

// Check returns an ErrGone unless the lock is still at its path, where by now there may be another run.
// Every write checks first.
func (d *Dir) Check() error {
	held, err := d.lock.Stat()
	if err == nil {
		var there fs.FileInfo
		if there, err = os.Stat(d.lock.Path()); err == nil && os.SameFile(held, there) {
			return nil
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return err
	}
	return fmt.Errorf("the run folder %s %w, or has lost its %s, so training has stopped and nothing more is written; "+
		"train into the folder where it now is to continue from the last save", d.path, ErrGone, lockName)
}

func (d *Dir) file(name string) string { return filepath.Join(d.path, name) }

// BestPath is the path of the best model.
func (d *Dir) BestPath() string { return d.file(bestName) }

// ReadBest returns the contents of the best model, unless someone else has written them.
func (d *Dir) ReadBest() ([]byte, error) {
	data, err := os.ReadFile(d.BestPath())
	if err == nil && !d.wrote(bestName, data, modelMagic) {
		return nil, fmt.Errorf("%s is damaged or is not this run's", d.BestPath())
	}
	return data, err
}

// WriteBest replaces the best model.
func (d *Dir) WriteBest(data []byte) error { return d.replace(bestName, data, modelMagic) }

// modelMagic starts every checkpoint.
const modelMagic = "BSCK"

// ReadState decodes the folder's newest good state into the struct that v
// points to. If that is not the newest of all, damage says why. A folder with
// models or metrics but no state is an error, so that a new run never overwrites them.
func ReadState(path string, format frame.Format, v any) (found bool, damage, err error) {
	for _, name := range []string{stateName, previousName} {
		file := filepath.Join(path, name)
		if _, err := os.Stat(file); err != nil && !errors.Is(err, fs.ErrPermission) {
			continue
		}
		reflect.ValueOf(v).Elem().SetZero()
		err := format.ReadFile(file, v)
		if err == nil {
			return true, damage, nil
		}
		if errors.Is(err, frame.ErrNewer) || errors.Is(err, fs.ErrPermission) {
			return false, nil, err
		}
		damage = errors.Join(damage, err)
	}
	const advice = "train into another folder, starting from one of its models with -init"
	if damage != nil {
		return false, nil, fmt.Errorf("%w; %s", damage, advice)
	}
	if _, err := os.Stat(filepath.Join(path, bestName)); err == nil || len(checkpoints(path)) > 0 {
		return false, nil, fmt.Errorf("%s has models but no %s to continue from; %s", path, stateName, advice)
	}
	if info, err := os.Stat(filepath.Join(path, metrics.FileName)); err == nil && info.Size() > 0 {
		return false, nil, fmt.Errorf("%s has a %s but no %s to continue from; train into another folder",
			path, metrics.FileName, stateName)
	}
	return false, nil, nil
}

// Tidy readies the folder to go on from the state that ReadState found.
func (d *Dir) Tidy(format frame.Format, newestIsDamaged bool) error {
	if err := atomicfile.Sweep(d.path); err != nil {
		return err
	}
	for _, name := range []string{previousName, damagedName} {
		if errors.Is(format.Kind().Check(d.file(name)), atomicfile.ErrForeign) {
			if err := d.setAside(name); err != nil {
				return err
			}
		}
	}
	if newestIsDamaged {
		// Otherwise the next save would put it in place of the good one.
		return os.Rename(d.file(stateName), d.file(damagedName))
	}
	return nil
}

const settingsHeader = "# The trainer writes this record at each start. Editing it does not change the run.\n"

// RecordSettings writes the settings for people to read.
func (d *Dir) RecordSettings(settings string) error {
	return d.replace(settingsName, []byte(settingsHeader+settings), settingsHeader)
}

// WriteState saves a state, and keeps the one before it.
func (d *Dir) WriteState(format frame.Format, v any) error {
	data, err := format.Marshal(v)
	if err != nil {
		return err
	}
	if err := d.withMetrics((*os.File).Sync); err != nil {
		return err
	}
	if err := os.Rename(d.file(stateName), d.file(previousName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Write(d.file(stateName), data)
}
