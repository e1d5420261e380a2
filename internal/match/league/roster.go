package league

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/arena"
)

// Enter readies the league's earlier players and adds the named ones. Players
// are known by what they are, not by name: one whose model, source or program
// has changed or gone retires with its results, and a new version starts afresh.
func (l *League) Enter(ctx context.Context, game *games.Game, names []string, log io.Writer) error {
	names, err := expandRuns(game, names)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := l.enter(ctx, game, name, log); err != nil {
			return err
		}
	}
	for _, entrant := range l.Entrants {
		if l.players[entrant.Fingerprint] != nil {
			continue
		}
		player, id, err := identify(ctx, game, entrant.Name, nil)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			_, _ = fmt.Fprintf(log, "%s plays no more: %v\n", entrant.Name, err)
		case id != entrant.Fingerprint:
			player.Close()
			if l.players[id] == nil {
				_, _ = fmt.Fprintf(log, "%s has changed and plays no more: name it to enter the new version\n", entrant.Name)
			}
		default:
			l.players[id] = player
		}
	}
	return nil
}

func (l *League) enter(ctx context.Context, game *games.Game, name string, log io.Writer) error {
	player, id, err := identify(ctx, game, name, log)
	if err != nil {
		return err
	}
	if twin := l.players[id]; twin != nil {
		player.Close()
		_, _ = fmt.Fprintf(log, "%s is the same player as %s\n", name, twin.Name)
		return nil
	}
	l.players[id] = player
	i := slices.IndexFunc(l.Entrants, func(e Entrant) bool { return e.Fingerprint == id })
	switch {
	case i >= 0:
		l.Entrants[i].Name = name
	case len(l.Entrants) == MaxEntrants:
		return fmt.Errorf("a league has at most %d players", MaxEntrants)
	default:
		l.Results = append(l.Results, make([]Result, len(l.Entrants)))
		l.Entrants = append(l.Entrants, Entrant{Name: name, Fingerprint: id})
	}
	return nil
}

// Drop removes the entrants that have this name, in full or as the table shows
// it, and their games. Call it before Enter.
func (l *League) Drop(name string) error {
	before := len(l.Entrants)
	for i := before - 1; i >= 0; i-- {
		if e := l.Entrants[i]; name == e.Name || name == e.retiredName() {
			l.Entrants, l.Results = slices.Delete(l.Entrants, i, i+1), slices.Delete(l.Results, i, i+1)
			for j := i; j < len(l.Results); j++ {
				l.Results[j] = slices.Delete(l.Results[j], i, i+1)
			}
		}
	}
	if len(l.Entrants) == before {
		return games.Usagef("%s has no player %q", l.path, name)
	}
	return nil
}

func (e Entrant) retiredName() string { return fmt.Sprintf("%s (retired %.6s)", e.Name, e.Fingerprint) }

// expandRuns replaces each agent whose model is a run folder with one agent for each checkpoint in it.
func expandRuns(game *games.Game, names []string) ([]string, error) {
	var all []string
	for _, name := range names {
		items := strings.Split(name, ",")
		at := max(0, slices.IndexFunc(items, func(item string) bool { return strings.HasPrefix(item, "model=") }))
		dir, isSetting := strings.CutPrefix(items[at], "model=")
		entries, err := os.ReadDir(dir)
		reserved := game.AgentNames() // a folder that happens to have such a name is not meant
		if isSetting {
			reserved = []string{"builtin", "none"}
		}
		if err != nil || games.IsOutside(name) || slices.Contains(reserved, dir) {
			all = append(all, name)
			continue
		}
		prefix, before := strings.TrimSuffix(items[at], dir), len(all)
		for _, pattern := range []string{"checkpoint-*.msgpack", "best.msgpack"} {
			for _, entry := range entries {
				if matches, _ := filepath.Match(pattern, entry.Name()); matches {
					items[at] = prefix + filepath.Join(dir, entry.Name())
					all = append(all, strings.Join(items, ","))
				}
			}
		}
		if len(all) == before {
			return nil, fmt.Errorf("the folder %s has no checkpoints", dir)
		}
	}
	return all, nil
}

// identify resolves an agent string, and fingerprints what decides its play.
func identify(ctx context.Context, game *games.Game, name string, log io.Writer) (*arena.Player, string, error) {
	player, err := arena.NewPlayer(ctx, game, name, log)
	if err != nil {
		return nil, "", err
	}
	hash := sha256.New()
	var files []string
	switch {
	case player.Recipe != nil:
		_, _ = fmt.Fprint(hash, player.Recipe.Name, player.Recipe.Config)
		if model := player.Recipe.Model; model != nil {
			_, _ = fmt.Fprint(hash, model.Pack())
		}
	case player.Build != nil:
		hash.Write(player.Build.Source)
	default:
		_, _ = fmt.Fprintf(hash, "%q", player.Command)
		program, _ := exec.LookPath(player.Command[0]) // NewPlayer found it
		files = append([]string{program}, player.Command[1:]...)
	}
	for _, path := range files {
		copyIfFile(hash, path)
	}
	return player, fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
}

// copyIfFile skips what is not a readable file, as most of a command's words are not.
func copyIfFile(w io.Writer, path string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(w, file)
		_ = file.Close()
	}
}
