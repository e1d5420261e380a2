package rundir

import (
	"bytes"
	"io"
	"os"

	"github.com/broadside/broadside/train/metrics"
)

// openMetrics drops the records that came after the state, since their steps
// will be trained again. If the file has been cut, it keeps the whole lines.
func (d *Dir) openMetrics(size int64) (int64, error) {
	file, err := os.OpenFile(d.file(metrics.FileName), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return 0, err
	}
	d.metrics = file
	kept, buffer := int64(0), make([]byte, 1<<16)
	for at := int64(0); at < size; {
		n, err := file.Read(buffer[:min(int64(len(buffer)), size-at)])
		if err == io.EOF {
			break
		} else if err != nil {
			return 0, err
		}
		if i := bytes.LastIndexByte(buffer[:n], '\n'); i >= 0 {
			kept = at + int64(i) + 1
		}
		at += int64(n)
	}
	if err := file.Truncate(kept); err != nil {
		return 0, err
	}
	return file.Seek(kept, io.SeekStart)
}

// AppendMetrics adds a line to the metrics. It reaches the disk with the next state.
func (d *Dir) AppendMetrics(line []byte) error {
	_, err := d.metrics.Write(line)
	return err
}
