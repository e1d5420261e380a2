package rundir

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/train/metrics"
)

// RewindMetrics drops the records that came after so many steps, since those will be trained again, and a last
// line that a crash has torn. It undoes what an editor may have done to the rest, and returns its size.
func (d *Dir) RewindMetrics(steps int64) (int64, error) {
	path := d.file(metrics.FileName)
	sum := crc32.NewIEEE()
	size, err := copyRecords(sum, path, steps)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, atomicfile.Write(path, nil)
	} else if err != nil {
		return 0, err
	}
	if startsWith(path, size, sum.Sum32()) {
		return size, os.Truncate(path, size) // which works on a full disk
	}
	kept := bytes.NewBuffer(make([]byte, 0, size))
	if _, err := copyRecords(kept, path, steps); err != nil {
		return 0, err
	}
	return int64(kept.Len()), atomicfile.Write(path, kept.Bytes())
}

// copyRecords writes the lines that RewindMetrics keeps to a hash or a buffer, and returns their size.
func copyRecords(w io.Writer, path string, steps int64) (size int64, err error) {
	text, err := metrics.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = text.Close() }()
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, math.MaxInt32)
	lines.Split(splitRecords)
	var record struct{ Steps int64 }
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		record.Steps = 0
		_ = json.Unmarshal(line, &record) // a damaged line stays, for the report to name
		if record.Steps <= steps {
			n, _ := w.Write(append(line, '\n')) // in place of its own ending
			size += int64(n)
		}
	}
	return size, lines.Err()
}

// splitRecords ends a line at a CR or an LF, and drops a last one that is torn.
func splitRecords(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	if atEOF && json.Valid(data) {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// startsWith reports whether a file's first bytes have this checksum.
func startsWith(path string, size int64, checksum uint32) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	_, err = io.CopyN(sum, file, size)
	return err == nil && sum.Sum32() == checksum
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
