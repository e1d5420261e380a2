package rundir

import (
	"fmt"
	"os"
	"slices"

	"github.com/broadside/broadside/internal/storage/atomicfile"
)

const (
	checkpointName = "checkpoint-%012d.msgpack"
	maxCheckpoints = 24
	keptLatest     = 4
)

// CheckpointPath is the path of the checkpoint taken after some steps.
func (d *Dir) CheckpointPath(steps int64) string { return d.file(fmt.Sprintf(checkpointName, steps)) }

// WriteCheckpoint saves the model that was taken after some steps.
func (d *Dir) WriteCheckpoint(steps int64, data []byte) error {
	if err := d.Check(); err != nil {
		return err
	}
	return atomicfile.Write(d.CheckpointPath(steps), data)
}

// checkpoints lists the steps of a folder's checkpoints, in order.
func checkpoints(path string) (all []int64) {
	entries, _ := os.ReadDir(path) // a folder that cannot be read has none to lose
	for _, entry := range entries {
		var steps int64
		_, err := fmt.Sscanf(entry.Name(), "checkpoint-%d.msgpack", &steps)
		if err == nil && entry.Name() == fmt.Sprintf(checkpointName, steps) {
			all = append(all, steps)
		}
	}
	slices.Sort(all)
	return all
}

// ThinCheckpoints bounds the folder's size. It keeps the first and the latest
// few, and removes those that leave the smallest gaps, so the rest span the run.
func (d *Dir) ThinCheckpoints() error {
	for all := checkpoints(d.path); len(all) > maxCheckpoints; {
		spare := 1
		for i := 2; i < len(all)-keptLatest; i++ {
			if all[i+1]-all[i-1] < all[spare+1]-all[spare-1] {
				spare = i
			}
		}
		if err := os.Remove(d.CheckpointPath(all[spare])); err != nil {
			return err
		}
		all = slices.Delete(all, spare, spare+1)
	}
	return nil
}
