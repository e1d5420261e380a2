package command

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/internal/terminal"
)

// summariseFolder prints the results of a folder's games. When interrupted it prints those that it has read.
func (c *replayCall) summariseFolder(dir string) error {
	for _, flag := range []string{"o", "turn", "stdin", "history", "ask", "explain", "features"} {
		if c.given(flag) {
			return usagef("-%s needs one game, and %s is a folder", flag, dir)
		}
	}
	summary := analysis.Summary{Seat: -1}
	if c.given("player") {
		summary.Seat = c.player
	}
	report := c.logf
	if c.verify { // the games that differ are then what was asked for
		report = c.printf
	}
	judges, found, differ := map[*games.Game]*analysis.Judge{}, 0, 0
	err := c.eachFile(dir, func(path string) error {
		r, err := c.reader().Load(path)
		if errors.Is(err, replay.ErrNotAGame) {
			c.logf("skipped %s\n", terminal.Printable(err.Error()))
			return nil
		}
		found++
		if err == nil {
			err = verifyFile(path, r)
		}
		if err != nil {
			report("%s\n", terminal.Printable(err.Error()))
			differ++
		}
		switch {
		case r == nil:
			return nil
		case c.given("player") && (c.player < 0 || c.player >= len(r.Names)):
			return usagef("there is no player %d: want 0 to %d", c.player, len(r.Names)-1)
		case c.verify && !c.given("model") && !c.given("player"): // only those flags ask for the summary too
			return nil
		}
		if _, known := judges[r.Row]; !known {
			judges[r.Row], err = c.judgeFor(r.Row, len(judges) == 0)
			if err != nil {
				return err
			}
		}
		summary.Add(filepath.Base(path), r, judges[r.Row])
		return nil
	})
	if err != nil {
		return err
	}
	c.printf("%s", summary.String())
	switch {
	case c.context().Err() != nil:
		return c.context().Err()
	case found == 0:
		return fmt.Errorf("%s holds no saved game", dir)
	case !c.verify && summary.Games() == 0:
		return fmt.Errorf("%s holds no saved game that opens", dir)
	case !c.verify:
		return nil
	case differ > 0:
		return fmt.Errorf("%d of the %d games do not verify", differ, found)
	}
	c.printf("verified: the rules give the same %d games\n", found)
	return nil
}

// eachFile visits a folder's own files, other than hidden ones, until it is interrupted.
func (c *replayCall) eachFile(dir string, visit func(path string) error) error {
	entries, err := os.ReadDir(dir)
	progress := c.progress()
	for i := 0; i < len(entries) && err == nil && c.context().Err() == nil; i++ {
		progress("reading file %d of %d\n", i+1, len(entries))
		path := filepath.Join(dir, entries[i].Name())
		switch info, _ := os.Stat(path); { // visit reports a file that cannot be examined
		case strings.HasPrefix(entries[i].Name(), "."):
		case info != nil && !info.Mode().IsRegular(): // a pipe would never end
			c.logf("skipped %s: not a file\n", terminal.Printable(path))
		default:
			err = visit(path)
		}
	}
	return err
}

func verifyFile(path string, r *replay.Replay) error {
	if _, err := r.Play(nil); err != nil {
		return fmt.Errorf("%s does not verify: %w", path, err)
	}
	return nil
}

// judgeFor returns nil if the game has no model. That is an error only if -model does not fit the folder's first game.
func (c *replayCall) judgeFor(game *games.Game, first bool) (*analysis.Judge, error) {
	model, err := game.LoadModel(c.model, c.stderr)
	if err == nil {
		return analysis.NewJudge(game.Spec, model)
	} else if first && c.model != "" {
		return nil, err
	}
	c.logf("the losses in %s get no turning point: %s\n", game.Spec.Name, terminal.Printable(err.Error()))
	return nil, nil
}
