package tournament

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/proc"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/terminal"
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
	for i := range l.Entrants {
		if err := l.recall(ctx, game, &l.Entrants[i], log); err != nil {
			return err
		}
	}
	return nil
}

func (l *League) enter(ctx context.Context, game *games.Game, name string, log io.Writer) error {
	player, id, err := l.resolve(ctx, game, name, log)
	if err != nil {
		return err
	}
	if twin := l.players[id.fingerprint]; twin != nil {
		player.Close()
		note(log, "%s is the same player as %s", name, twin.Name)
		return nil
	}
	i := slices.IndexFunc(l.Entrants, func(e Entrant) bool { return e.Fingerprint == id.fingerprint })
	if i < 0 {
		i = slices.IndexFunc(l.Entrants, id.is)
	}
	if i < 0 {
		i = len(l.Entrants)
		if i == MaxEntrants {
			player.Close()
			return fmt.Errorf("a league has at most %d players", MaxEntrants)
		}
		l.Results, l.Entrants = append(l.Results, make([]Result, i)), append(l.Entrants, Entrant{})
	}
	l.seat(&l.Entrants[i], player, id, log)
	return nil
}

// recall readies an earlier entrant, if its name still stands for the same player.
func (l *League) recall(ctx context.Context, game *games.Game, e *Entrant, log io.Writer) error {
	if l.players[e.Fingerprint] != nil {
		return nil
	}
	player, id, err := l.resolve(ctx, game, e.Name, nil)
	switch {
	case ctx.Err() != nil && err != nil:
		return ctx.Err()
	case proc.IsShortage(err):
		return err
	case err != nil:
		note(log, "%s plays no more: %v", e.Name, err)
		return nil
	}
	taken := slices.ContainsFunc(l.Entrants, func(other Entrant) bool { return other.Fingerprint == id.fingerprint })
	if e.Fingerprint == id.fingerprint || !taken && id.is(*e) {
		l.seat(e, player, id, log)
		return nil
	}
	player.Close()
	if !taken {
		note(log, "%s has changed and plays no more: name it to enter the new version", e.Name)
	}
	return nil
}

// seat makes an entrant play, and brings its fingerprint up to date.
func (l *League) seat(e *Entrant, player *series.Player, id *identity, log io.Writer) {
	if id.undo != "" {
		note(log, "%s plays as it did when it entered, with %s", player.Name, id.undo)
	}
	*e = Entrant{Name: player.Name, Fingerprint: id.fingerprint, Keys: id.keys}
	l.players[id.fingerprint] = player
}

// resolve returns the player that a name stands for in this league. An entrant from before a setting
// was added goes on playing without it, so that a better default does not retire it.
func (l *League) resolve(ctx context.Context, game *games.Game, name string, log io.Writer) (*series.Player, *identity, error) {
	player, id, err := resolve(ctx, game, name, log)
	if err != nil {
		return nil, nil, err
	}
	tried := map[string]bool{"": true}
	for _, e := range l.Entrants {
		undo := id.undoAdded(e.Keys)
		if tried[undo] {
			continue
		}
		tried[undo] = true
		// A name that gives one of those settings itself is refused here, and so stands for the new player.
		earlier, earlierID, err := resolve(ctx, game, name+","+undo, nil)
		if err != nil {
			continue
		}
		if i := slices.IndexFunc(l.Entrants, earlierID.is); i >= 0 && id.undoAdded(l.Entrants[i].Keys) == undo {
			earlier.Name = name
			earlierID.fingerprint, earlierID.keys, earlierID.undo = l.Entrants[i].Fingerprint, l.Entrants[i].Keys, undo
			return earlier, earlierID, nil // both players are built in, so neither needs closing
		}
	}
	return player, id, nil
}

func resolve(ctx context.Context, game *games.Game, name string, log io.Writer) (*series.Player, *identity, error) {
	player, err := series.NewPlayer(ctx, game, name, log)
	if err != nil {
		return nil, nil, err
	}
	id, err := identify(game, player)
	if err != nil {
		player.Close()
		return nil, nil, err
	}
	return player, id, nil
}

// note logs a line, in which a name may come from someone else's file.
func note(log io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintln(log, terminal.Printable(fmt.Sprintf(format, args...)))
}

// HasOutside reports whether an outside program is among those who play.
func (l *League) HasOutside() bool {
	return slices.ContainsFunc(l.Entrants, func(e Entrant) bool {
		return l.players[e.Fingerprint] != nil && l.players[e.Fingerprint].IsOutside()
	})
}

// Drop removes the entrants that have this name, in full or as the table shows
// it, and their games. Call it before Enter.
func (l *League) Drop(name string) error {
	before := len(l.Entrants)
	for i := before - 1; i >= 0; i-- {
		if e := l.Entrants[i]; name == e.Name || name == e.retiredName() {
			l.remove(i)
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
		var entries []os.DirEntry
		agent, err := game.Parse(name) // whatever it refuses is for NewPlayer to judge
		if err == nil && agent.NamesFile() {
			entries, err = os.ReadDir(agent.Model)
		}
		if err != nil || !agent.NamesFile() {
			all = append(all, name)
			continue
		}
		before := len(all)
		for _, pattern := range []string{"checkpoint-*.msgpack", "best.msgpack"} {
			for _, entry := range entries {
				if matches, _ := filepath.Match(pattern, entry.Name()); matches {
					all = append(all, agent.With("model", filepath.Join(agent.Model, entry.Name())))
				}
			}
		}
		if len(all) == before {
			return nil, fmt.Errorf("the folder %s has no checkpoints", agent.Model)
		}
	}
	return all, nil
}
