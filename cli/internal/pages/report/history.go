package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/broadside/broadside/train/metrics"
)

// A chart has no room for more points than this.
const maxPoints = 300

const lineBuffer = 1 << 20

// The last record with each of these keys is always kept.
var landmarks = [...][]byte{[]byte(`"best"`), []byte(`"stretch"`)}

// readHistory returns records from all through the run, the first and the last among them.
// It thins the lines as it reads them, so the longest run needs no more memory than a short one.
func readHistory(path string) ([]metrics.Record, error) {
	file, err := metrics.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var updates, evaluations sieve
	var latest [len(landmarks)]line
	in := bufio.NewReaderSize(file, lineBuffer)
	for number := 0; err == nil; number++ {
		var text []byte
		switch text, err = in.ReadSlice('\n'); {
		case err != nil && !json.Valid(text): // a trainer may be writing the last line
		case len(bytes.TrimSpace(text)) == 0:
		case bytes.Count(text, []byte("{")) > 1: // scores are rare, so they are thinned on their own
			evaluations.add(number, text)
			for i, key := range landmarks {
				if bytes.Contains(text, key) {
					latest[i] = line{number, bytes.Clone(text)}
				}
			}
		default:
			updates.add(number, text)
		}
	}
	kept := map[int][]byte{}
	for _, l := range slices.Concat(latest[:], updates.lines(), evaluations.lines()) {
		if l.text != nil {
			kept[l.number] = l.text
		}
	}
	var text bytes.Buffer
	for _, number := range slices.Sorted(maps.Keys(kept)) {
		text.Write(kept[number])
	}
	records, parseErr := metrics.Read(&text)
	if err != io.EOF || parseErr != nil {
		err = metrics.ScanFile(path, func(metrics.Record) {}) // for the line's true number
		return records, err
	}
	return records, nil
}

type line struct {
	number int
	text   []byte
}

// sieve keeps evenly spaced lines of a stream whose length is unknown, and its last.
type sieve struct {
	kept           []line
	last           line
	seen, halvings int
}

func (s *sieve) add(number int, text []byte) {
	s.last = line{number, append(s.last.text[:0], text...)}
	if s.seen%(1<<s.halvings) == 0 {
		s.kept = append(s.kept, line{number, bytes.Clone(text)})
	}
	s.seen++
	if len(s.kept) == maxPoints {
		for i := range maxPoints / 2 {
			s.kept[i] = s.kept[2*i]
		}
		s.kept, s.halvings = s.kept[:maxPoints/2], s.halvings+1
	}
}

func (s *sieve) lines() []line {
	if s.seen == 0 {
		return nil
	}
	return append(s.kept, s.last)
}
