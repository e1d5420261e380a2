package rundir

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/train/metrics"
)

// RewindMetrics drops the records that came after so many steps, since those will be trained again, and a last
// line that a crash has torn. It undoes what an editor may have done to the rest, and returns its size.
func (d *Dir) RewindMetrics(steps int64) (int64, error) {
	path := d.file(metrics.FileName)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, err
	}
	text, _, decodeErr := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if decodeErr != nil {
		return 0, decodeErr
	}
	var kept []byte
	for line := range bytes.Lines(bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))) {
		var record struct{ Steps int64 }
		torn := json.Unmarshal(line, &record) != nil && !bytes.HasSuffix(line, []byte("\n"))
		if line = bytes.TrimSpace(line); len(line) > 0 && !torn && record.Steps <= steps {
			kept = append(append(kept, line...), '\n')
		}
	}
	if err == nil && bytes.HasPrefix(saved, kept) {
		return int64(len(kept)), os.Truncate(path, int64(len(kept))) // which works on a full disk
	}
	return int64(len(kept)), atomicfile.Write(path, kept)
}

// AppendMetrics adds a line to the metrics. It reaches the disk with the next state.
func (d *Dir) AppendMetrics(line []byte) error {
	return d.withMetrics(func(file *os.File) error {
		_, err := file.Write(line)
		return err
	})
}

// withMetrics opens the file afresh, because an editor saves by putting another in its place.
func (d *Dir) withMetrics(use func(*os.File) error) error {
	if err := d.Check(); err != nil {
		return err
	}
	file, err := os.OpenFile(d.file(metrics.FileName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}
