// Package league plays every player against every other, and keeps the results
// in a file, so that a league can be interrupted, continued and joined.
package league

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/frame"
	"github.com/broadside/broadside/internal/stats"
)

// MaxEntrants bounds a league's players, retired ones included.
const MaxEntrants = 200

var format = frame.Format{Name: "league file", Magic: "BSLG", Version: 1, MaxSize: 8 << 20}

// Record is what a league file holds.
type Record struct {
	Game  string
	Rules int
	// Terms are those of every pairing's match, so all pairings play the same maps.
	Terms    arena.Terms
	Entrants []Entrant
	// Results[i][j], for j < i, is the tally of entrant i against entrant j.
	Results [][]stats.Tally
}

// Entrant is one version of a player.
type Entrant struct {
	Name        string // the agent string
	Fingerprint string
	Faults      int // games forfeited
}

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

func (r *Record) sound() bool {
	ok := len(r.Results) == len(r.Entrants) && len(r.Entrants) <= MaxEntrants &&
		r.Terms.Games > 0 && r.Terms.Games%2 == 0 && r.Terms.Timeout > 0
	for i, row := range r.Results {
		ok = ok && len(row) == i
		for _, t := range row {
			counts, pairs := append(t.Pairs[:], t.Wins, t.Draws, t.Losses), 0
			for _, n := range t.Pairs {
				pairs += n
			}
			ok = ok && slices.Min(counts) >= 0 && slices.Max(counts) < 1<<31-1 && t.Games() == 2*pairs
		}
	}
	return ok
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

// tally is entrant i's results against entrant j.
func (r *Record) tally(i, j int) stats.Tally {
	switch {
	case j < i:
		return r.Results[i][j]
	case i < j:
		return r.Results[j][i].Reversed()
	}
	return stats.Tally{}
}
