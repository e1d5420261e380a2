package series

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Archive is a folder of replays. A nil *Archive keeps nothing.
type Archive struct {
	dir        string
	lossesOnly bool
}

// OpenArchive makes the folder, and checks that it can be written before any game is played.
func OpenArchive(dir string, lossesOnly bool) (*Archive, error) {
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		var probe string
		if probe, err = os.MkdirTemp(dir, ".probe-"); err == nil {
			err = os.Remove(probe)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot save games in %s: %w", dir, err)
	}
	return &Archive{dir, lossesOnly}, nil
}

// Keep saves a game if it is wanted.
func (a *Archive) Keep(name string, game *Outcome, lost bool) error {
	if a == nil || a.lossesOnly && !lost {
		return nil
	}
	_, err := a.Save(name, game)
	return err
}

// Save saves a game, and returns its path. It never overwrites a file, even one that another process is saving.
func (a *Archive) Save(name string, game *Outcome) (string, error) {
	path := filepath.Join(a.dir, name+".json")
	for n := 2; ; n++ {
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(a.dir, fmt.Sprintf("%s-%d.json", name, n))
			continue
		}
		if err == nil {
			if err = errors.Join(claim.Close(), game.Save(path)); err == nil {
				return path, nil
			}
			_ = os.Remove(path) // the first error is the one to report
		}
		return "", fmt.Errorf("cannot save a game: %w", err)
	}
}
