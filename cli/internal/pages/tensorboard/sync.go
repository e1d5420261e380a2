// Package tensorboard mirrors a run's metrics in a TensorBoard event file.
//
// A running TensorBoard reads each file once, from front to back, and then
// moves on to one with a later name. So a file only grows. When the metrics
// have been cut back, a later file takes over, and the old one is emptied
// rather than removed, which would stall TensorBoard's Python reader.
package tensorboard

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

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
	files, err := listFiles(dir)
	if err != nil {
		return err
	}
	var current eventFile
	if len(files) > 0 {
		current = files[len(files)-1]
	}
	path := filepath.Join(dir, metrics.FileName)
	done, marked := current.lastBookmark()
	whole, found, err := measure(path, done)
	if err != nil || len(files) == 0 && whole.size == 0 {
		return err
	}
	continues := marked && found
	if continues {
		files = files[:len(files)-1]
	} else {
		done = prefix{}
	}
	if continues && done == whole {
		return empty(files)
	}
	// A first reading finds any damage before anything is written.
	var seconds float64
	if err := scan(path, done, whole, func(r metrics.Record) { seconds = r.Seconds }); err != nil {
		return err
	}
	if !continues {
		current = current.successor(dir, seconds)
	}
	err = current.append(func(w io.Writer) error {
		if !continues {
			_, _ = w.Write(opening(float64(current.start)))
		}
		err := scan(path, done, whole, func(r metrics.Record) {
			_, _ = w.Write(appendEvent(nil, float64(current.start)+r.Seconds, r.Steps, eventSummary, summary(r)))
		})
		if err == nil {
			_, err = w.Write(current.bookmark(whole))
		}
		return err
	})
	if err != nil {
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

// successor is the file that takes over, for a run that has lasted so many seconds.
func (f eventFile) successor(dir string, seconds float64) eventFile {
	now := time.Now().Unix()
	start := max(min(now-int64(seconds), now), f.start+1)
	return eventFile{filepath.Join(dir, fmt.Sprintf(nameFormat, start)), start}
}

const bookmarkPrefix = "metrics/1 "

// bookmark ends every write. It is a log message of fixed size, which
// TensorBoard ignores, with the length and checksum of the metrics so far.
func (f eventFile) bookmark(done prefix) []byte {
	text := fmt.Appendf(nil, bookmarkPrefix+"%016x %08x", done.size, done.checksum)
	return appendEvent(nil, float64(f.start), 0, eventLogMessage, appendBytes(nil, logMessageText, text))
}

// lastBookmark returns the part of the metrics that the file holds. It reports
// false if the file is missing or torn, or holds something else.
func (f eventFile) lastBookmark() (done prefix, ok bool) {
	tail := f.tail(len(f.bookmark(prefix{})))
	_, text, _ := bytes.Cut(tail, []byte(bookmarkPrefix))
	_, err := fmt.Sscanf(string(text), "%16x %8x", &done.size, &done.checksum)
	return done, err == nil && bytes.Equal(tail, f.bookmark(done))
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

// append gives write a buffered writer, which keeps its first error to the end.
func (f eventFile) append(write func(io.Writer) error) error {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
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
