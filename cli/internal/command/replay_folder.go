package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/cli/internal/view/analysis"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/terminal"
)

// summariseFolder prints the results of a folder's games. When interrupted it prints those that it has read.
func (c *replayCall) summariseFolder(dir string) error {
	for _, flag := range []string{"o", "turn", "stdin", "history", "ask", "explain"} {
		if c.given(flag) {
			return usagef("-%s needs one game, and %s is a folder", flag, dir)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	summary := analysis.Summary{Seat: -1}
	if c.given("player") {
		summary.Seat = c.player
	}
	judges, progress, differ := map[*games.Game]*analysis.Judge{}, c.progress(), 0
	for i, entry := range entries {
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || c.context().Err() != nil {
			continue
		}
		progress("reading file %d of %d\n", i+1, len(entries))
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe would never end
			continue
		}
		r, err := c.reader().Load(path)
		if err != nil {
			c.logf("skipped %s\n", terminal.Printable(err.Error()))
			continue
		}
		if c.given("player") && (c.player < 0 || c.player >= len(r.Names)) {
			return usagef("there is no player %d: want 0 to %d", c.player, len(r.Names)-1)
		}
		if _, known := judges[r.Row]; !known {
			if judges[r.Row], err = c.judgeFor(r.Row, len(judges) == 0); err != nil {
				return err
			}
		}
		if _, err := r.Play(nil); err != nil {
			c.logf("%s\n", terminal.Printable(fmt.Sprintf("%s does not verify: %v", path, err)))
			differ++
		}
		summary.Add(entry.Name(), r, judges[r.Row])
	}
	if summary.Games() == 0 && c.context().Err() == nil {
		return fmt.Errorf("%s holds no saved game", dir)
	}
	c.printf("%s", summary.String())
	switch {
	case c.context().Err() != nil || !c.verify:
		return c.context().Err()
	case differ > 0:
		return fmt.Errorf("%d of the %d games do not verify", differ, summary.Games())
	}
	c.printf("\nverified: the rules give the same %d games\n", summary.Games())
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
