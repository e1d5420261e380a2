// Package rundir looks after the files of a run folder, so that a crash at any
// moment leaves a state to continue from.
package rundir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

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
	originalName = "settings-original.toml"
	lockName     = ".lock"
)

// Dir is a run folder that this process alone may write.
type Dir struct {
	path    string
	lock    *flock.Flock
	metrics *os.File
}

// Open creates the folder if need be, and locks it. The lock ends with the process.
func Open(path string) (*Dir, error) {
	d := &Dir{path: path, lock: flock.New(filepath.Join(path, lockName))}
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
func (d *Dir) Close() {
	if d.metrics != nil {
		_ = d.metrics.Close()
	}
	_ = d.lock.Unlock()
}

func (d *Dir) file(name string) string { return filepath.Join(d.path, name) }

// BestPath is the path of the best model.
func (d *Dir) BestPath() string { return d.file(bestName) }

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
		return false, nil, fmt.Errorf("%s has a %s but no %s to continue from; train into another folder", path, metrics.FileName, stateName)
	}
	return false, nil, nil
}

// Rewind readies the folder to go on from a state that has metricsSize bytes of
// metrics, and returns how many of them there still are.
func (d *Dir) Rewind(metricsSize int64, newestIsDamaged bool, settings string) (int64, error) {
	if err := atomicfile.Sweep(d.path); err != nil {
		return 0, err
	}
	if newestIsDamaged {
		// Otherwise the next save would put it in place of the good one.
		if err := os.Rename(d.file(stateName), d.file(damagedName)); err != nil {
			return 0, err
		}
	}
	if err := d.recordSettings(settings); err != nil {
		return 0, err
	}
	return d.openMetrics(metricsSize)
}

const settingsHeader = "# The trainer writes this record at each start. Editing it does not change the run.\n"

// recordSettings writes the settings for people to read, and sets aside a file of the user's that has the name.
func (d *Dir) recordSettings(settings string) error {
	path := d.file(settingsName)
	if old, err := os.ReadFile(path); err == nil && !bytes.HasPrefix(old, []byte(settingsHeader)) {
		if err := os.Rename(path, d.file(originalName)); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, []byte(settingsHeader+settings))
}

// WriteState saves a state, and keeps the one before it.
func (d *Dir) WriteState(format frame.Format, v any) error {
	data, err := format.Marshal(v)
	if err != nil {
		return err
	}
	if err := d.metrics.Sync(); err != nil {
		return err
	}
	if err := os.Rename(d.file(stateName), d.file(previousName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Write(d.file(stateName), data)
}
