// Package league plays every player against every other, and keeps the results
// in a file, so that a league can be interrupted, continued and joined.
package league

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/broadside/broadside/internal/match/arena"
)

// League is an open league file.
type League struct {
	Record
	path    string
	lock    *flock.Flock
	players map[string]*arena.Player // by fingerprint; an entrant without one has retired
}

// Open locks and reads a league file. If there is none yet, the Record is empty.
func Open(path string) (*League, error) {
	l := &League{path: path, lock: flock.New(path + ".lock"), players: map[string]*arena.Player{}}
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
	return l, nil
}

// Save writes the league file.
func (l *League) Save() error { return format.WriteFile(l.path, &l.Record) }

// Close releases the players and the file. It does not save.
func (l *League) Close() {
	for _, player := range l.players {
		player.Close()
	}
	_ = l.lock.Close() // the lock ends with the process in any case
}
