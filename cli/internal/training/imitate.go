package training

import (
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/train"
)

const (
	onlyWinner     = "winner"
	maxPlayerNames = 12
)

// savedGames reads the folder that a run imitates.
type savedGames struct {
	reader       replay.Reader
	folder, only string
	rating       float64
	run          string // the run's folder, which may be inside

	mu      sync.Mutex
	others  map[string]bool // some of the players who are not the one named
	matched bool
	rated   bool    // whether any player has been held to the rating
	highest float64 // of their ratings
}

func (p *Plan) savedGames() (*savedGames, error) {
	s := &p.Job.Settings
	if _, err := os.Stat(s.Imitate); err != nil {
		return nil, fmt.Errorf("cannot read the games to imitate: %w; if they have moved, give their folder with -imitate", err)
	}
	reader := replay.Reader{Table: p.Table, Game: p.Game, League: &s.League}
	return &savedGames{
		reader: reader, folder: s.Imitate, only: s.ImitateOnly, rating: s.ImitateRating, run: p.Job.Dir, others: map[string]bool{},
	}, nil
}

// all yields a way to open each file in the folder and below it, by name. Hidden ones are passed over.
func (g *savedGames) all() iter.Seq[func() (train.Recording, error)] {
	return func(yield func(func() (train.Recording, error)) bool) {
		root := g.folder
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // or a link to a folder would not be entered
		}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // which yields its errors
			passed := path != root && (strings.HasPrefix(entry.Name(), ".") || entry.IsDir() && g.isRun(path))
			switch {
			case passed && entry.IsDir():
				return fs.SkipDir
			case passed || err == nil && entry.IsDir():
			case !yield(func() (train.Recording, error) { return g.open(path, err) }):
				return fs.SkipAll
			}
			return nil
		})
	}
}

func (g *savedGames) isRun(path string) bool {
	run, runErr := os.Stat(g.run)
	info, err := os.Stat(path)
	return err == nil && runErr == nil && os.SameFile(run, info)
}

func (g *savedGames) open(path string, err error) (recording train.Recording, _ error) {
	if err != nil {
		return recording, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return recording, fmt.Errorf("%s: not a file", path) // a pipe would block
	}
	r, err := g.reader.Load(path)
	if err != nil {
		return recording, err
	}
	if league := *g.reader.League; r.Setup.League != league {
		return recording, fmt.Errorf("%s: it was played in league %d, and the run is in league %d (see -league)",
			path, r.Setup.League, league)
	}
	_, err = r.Play(func(turn int, game env.Game) error {
		if turn == 1 {
			recording.Start = game.Clone()
		}
		return nil
	})
	if err != nil {
		return recording, fmt.Errorf("%s: %w", path, err)
	}
	for player, name := range r.Names {
		if g.wants(name, r.Result(player)) && g.isStrong(r.Ratings[player]) && recording.Start != nil {
			recording.Players = append(recording.Players, player)
		}
	}
	recording.Answers, recording.Opening, recording.Seed = answersOf(r), r.Opening, r.Setup.Seed
	return recording, nil
}

// answersOf leaves out the answers that forfeited. With fewer than three players, that turn was never played.
func answersOf(r *replay.Replay) (answers [][][]string) {
	for _, turn := range r.Turns {
		answers = append(answers, turn.Answers)
	}
	if len(r.Names) < 3 && r.Faulted() {
		return answers[:max(len(answers)-1, 0)]
	}
	for player := range r.Names {
		if turn := r.FaultTurn(player); turn > 0 {
			answers[turn-1][player] = nil
		}
	}
	return answers
}

func (g *savedGames) wants(name string, result int) bool {
	if g.only == "" || strings.EqualFold(g.only, onlyWinner) {
		return g.only == "" || result > 0
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	wanted := strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(g.only))
	g.matched = g.matched || wanted
	if !wanted && len(g.others) < maxPlayerNames {
		g.others[fmt.Sprintf("%.80q", terminal.Printable(name))] = true
	}
	return wanted
}

func (g *savedGames) isStrong(rating float64) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rated, g.highest = true, max(g.highest, rating)
	return g.rating == 0 || rating >= g.rating
}

// explain adds the players' names or ratings to the error of a run that found no game of those asked for.
func (g *savedGames) explain(err error) error {
	switch {
	case g == nil:
	case !g.matched && len(g.others) > 0:
		return fmt.Errorf("%w: no player is called %q, but there are %s",
			err, g.only, strings.Join(slices.Sorted(maps.Keys(g.others)), ", "))
	case !g.rated:
	case g.rating > 0 && g.highest == 0:
		return fmt.Errorf("%w: imitate_rating needs replays from the site's arena, since no other file has ratings", err)
	case g.rating > g.highest:
		return fmt.Errorf("%w: imitate_rating is %v, and the highest rating is %v", err, g.rating, g.highest)
	}
	return err
}
