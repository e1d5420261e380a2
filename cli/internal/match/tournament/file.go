// Package tournament plays every player against every other, and keeps the results
// in a file, so that a league can be interrupted, continued and joined.
package tournament

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/storage/frame"
)

// League is an open league file.
type League struct {
	Record
	path    string
	lock    *flock.Flock
	stored  []byte                    // the file's header, with its checksum, as this league last read or wrote it
	players map[string]*series.Player // by fingerprint; an entrant without one has retired
}

// Open locks and reads a league file. If there is none yet, the Record is empty.
func Open(path string) (*League, error) {
	l := &League{path: path, lock: flock.New(path + ".lock"), players: map[string]*series.Player{}}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a league file", path)
	}
	locked, err := false, os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		locked, err = l.lock.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep results in %s: %w", path, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another league", path)
	}
	if err = format.ReadFile(path, &l.Record); err == nil && !l.sound() {
		err = fmt.Errorf("%s: the league file is damaged: its contents do not agree", path)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.Close()
		return nil, err
	}
	if l.stored, err = readHeader(path); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// ErrDisplaced means that another file has taken the league's place, as when its folder is moved and made anew.
var ErrDisplaced = errors.New("was replaced by another file during play, and is left as it is")

// Save writes the league file. If that is displaced, it saves to a new file beside it and returns an ErrDisplaced.
func (l *League) Save() error {
	data, err := format.Marshal(&l.Record)
	if err != nil {
		return fmt.Errorf("%s: %w", l.path, err)
	}
	found, err := readHeader(l.path)
	if err != nil {
		return err
	}
	if len(found) > 0 && !bytes.Equal(found, l.stored) {
		return l.saveAside(data)
	}
	if err := atomicfile.Write(l.path, data); err != nil {
		return err
	}
	l.stored = bytes.Clone(data[:frame.HeaderSize])
	return nil
}

func (l *League) saveAside(data []byte) error {
	aside, err := os.CreateTemp(filepath.Dir(l.path), filepath.Base(l.path)+".saved-*")
	if err == nil {
		err = errors.Join(aside.Close(), atomicfile.Write(aside.Name(), data))
	}
	if err != nil {
		return fmt.Errorf("%s %w; the results could not be saved beside it: %w", l.path, ErrDisplaced, err)
	}
	return fmt.Errorf("%s %w; continue this league with -results %s", l.path, ErrDisplaced, aside.Name())
}

// readHeader returns nothing for a file that is not there.
func readHeader(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, frame.HeaderSize))
}

// Close releases the players and the file. It does not save.
func (l *League) Close() {
	for _, player := range l.players {
		player.Close()
	}
	_ = l.lock.Close() // the lock ends with the process in any case
}
