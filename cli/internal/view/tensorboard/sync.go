// Package tensorboard mirrors a run's metrics in a TensorBoard event file.
//
// A running TensorBoard reads each file once, from front to back, and then
// moves on to one with a later name. So a file only grows. When the metrics
// have been cut back, a later file takes over, and the old one is emptied
// rather than removed, which would stall TensorBoard's Python reader.
package tensorboard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/broadside/broadside/train/metrics"
)

// A file is named for the Unix time that stands for the run's second 0.
const nameFormat = "events.out.tfevents.%010d.broadside"

var namePattern = regexp.MustCompile(`^events\.out\.tfevents\.(\d{10})\.broadside$`)

// Sync brings the run folder's event file in line with its metrics. It parses
// only the lines that are new, unless earlier ones have changed.
func Sync(dir string) error {
	if err := sync(dir); err != nil {
		return fmt.Errorf("writing TensorBoard events: %w", err)
	}
	return nil
}

func sync(dir string) error {
	lines, err := os.ReadFile(filepath.Join(dir, metrics.FileName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if lines, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), lines); err != nil {
		return err
	}
	// A last line without its end may be half written, or whole and saved by an editor.
	if whole := bytes.LastIndexByte(lines, '\n') + 1; !json.Valid(lines[whole:]) {
		lines = lines[:whole]
	}
	files, err := listFiles(dir)
	if err != nil || len(files) == 0 && len(lines) == 0 {
		return err
	}
	var current eventFile
	if len(files) > 0 {
		current = files[len(files)-1]
	}
	done, continues := current.covered(lines)
	if continues && done == len(lines) {
		return empty(files[:len(files)-1])
	}
	records, err := metrics.Read(bytes.NewReader(lines[done:]))
	if err != nil {
		return fmt.Errorf("%s, after byte %d: %w", metrics.FileName, done, err)
	}
	var events []byte
	if continues {
		files = files[:len(files)-1]
	} else {
		current = current.successor(dir, records)
		events = opening(float64(current.start))
	}
	for _, r := range records {
		events = appendEvent(events, float64(current.start)+r.Seconds, r.Steps, eventSummary, summary(r))
	}
	if err := current.append(append(events, current.bookmark(lines)...)); err != nil {
		return err
	}
	return empty(files)
}

type eventFile struct {
	path  string
	start int64
}

// listFiles returns this package's files in a folder, oldest first.
func listFiles(dir string) ([]eventFile, error) {
	entries, err := os.ReadDir(dir)
	var files []eventFile
	for _, entry := range entries {
		if match := namePattern.FindStringSubmatch(entry.Name()); match != nil {
			start, _ := strconv.ParseInt(match[1], 10, 64) // ten digits always fit
			files = append(files, eventFile{filepath.Join(dir, entry.Name()), start})
		}
	}
	return files, err
}

func (f eventFile) successor(dir string, records []metrics.Record) eventFile {
	now := time.Now().Unix()
	start := now
	if len(records) > 0 {
		start = min(now-int64(records[len(records)-1].Seconds), now)
	}
	start = max(start, f.start+1)
	return eventFile{filepath.Join(dir, fmt.Sprintf(nameFormat, start)), start}
}

const bookmarkPrefix = "metrics/1 "

// bookmark ends every write. It is a log message of fixed size, which
// TensorBoard ignores, with the length and checksum of the metrics so far.
func (f eventFile) bookmark(lines []byte) []byte {
	text := fmt.Appendf(nil, bookmarkPrefix+"%016x %08x", len(lines), crc32.ChecksumIEEE(lines))
	return appendEvent(nil, float64(f.start), 0, eventLogMessage, appendBytes(nil, logMessageText, text))
}

// covered returns how many bytes of the metrics the file holds. It reports
// false if the file is missing or torn, or holds something else.
func (f eventFile) covered(lines []byte) (int, bool) {
	tail := f.tail(len(f.bookmark(nil)))
	_, text, _ := bytes.Cut(tail, []byte(bookmarkPrefix))
	var n uint64
	_, err := fmt.Sscanf(string(text), "%16x", &n)
	if err != nil || n > uint64(len(lines)) || !bytes.Equal(tail, f.bookmark(lines[:n])) {
		return 0, false
	}
	return int(n), true
}

// tail returns the file's last n bytes, or nil.
func (f eventFile) tail(n int) []byte {
	file, err := os.Open(f.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	tail := make([]byte, n)
	info, err := file.Stat()
	if err == nil {
		_, err = file.ReadAt(tail, info.Size()-int64(n))
	}
	if err != nil {
		return nil
	}
	return tail
}

func (f eventFile) append(events []byte) error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(events)
	return errors.Join(err, file.Close())
}

func empty(files []eventFile) error {
	for _, f := range files {
		if info, err := os.Stat(f.path); err == nil && info.Size() > 0 {
			if err := os.Truncate(f.path, 0); err != nil {
				return err
			}
		}
	}
	return nil
}
