package tensorboard

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"

	"github.com/broadside/broadside/train/metrics"
)

// prefix identifies the first lines of the metrics.
type prefix struct {
	size     int64
	checksum uint32
}

// measure returns the whole lines of a metrics file, and whether they start with known.
func measure(path string, known prefix) (whole prefix, found bool, err error) {
	found = known == whole
	text, err := metrics.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return whole, found, nil
	} else if err != nil {
		return whole, false, err
	}
	defer func() { _ = text.Close() }()
	lines := bufio.NewReaderSize(text, 1<<20)
	for {
		line, err := lines.ReadSlice('\n')
		if err != nil && err != io.EOF && err != bufio.ErrBufferFull { // scan refuses a long line
			return whole, false, err
		}
		// A last line without its end may be half written, or whole and saved by an editor.
		if err != io.EOF || json.Valid(line) {
			whole = prefix{whole.size + int64(len(line)), crc32.Update(whole.checksum, crc32.IEEETable, line)}
			found = found || whole == known
		}
		if err == io.EOF {
			return whole, found, nil
		}
	}
}

// scan visits the records that are in one prefix of a metrics file and not in a shorter one.
func scan(path string, from, to prefix, visit func(metrics.Record)) error {
	if from == to {
		return nil
	}
	text, err := metrics.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = text.Close() }()
	if _, err = io.CopyN(io.Discard, text, from.size); err == nil {
		err = metrics.Scan(io.LimitReader(text, to.size-from.size), visit)
	}
	if err != nil {
		return fmt.Errorf("%s, after byte %d: %w", metrics.FileName, from.size, err)
	}
	return nil
}
