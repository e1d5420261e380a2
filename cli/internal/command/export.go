package command

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/broadside/broadside/cli/internal/bundle"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/preflight"
	"github.com/broadside/broadside/internal/arena/clock"
	"github.com/broadside/broadside/internal/storage/atomicfile"
	"github.com/broadside/broadside/internal/terminal"
)

var exportedBot = atomicfile.Kind{Name: "an exported bot", Recognise: bundle.IsExport}

func runExport(c *call) error {
	c.gameFlag()
	c.seatLeagueFlag()
	output := c.flags.String("o", "submission.go", "the `file` to write, or - for standard output")
	operands, err := c.parse(0, 1)
	if err != nil {
		return err
	}
	if *output == "" {
		return usagef("-o needs a file's name, or - for standard output")
	}
	recipe, err := c.recipe(operands)
	if err != nil {
		return err
	}
	c.warnAboutModel(recipe)
	file, err := bundle.BuildFor(*output, c.game, c.seatLeague(), recipe)
	// A bot that does not fit needs the account most. One that cannot be measured has failed to build, too.
	room, measureErr := bundle.Measure(c.game, c.seatLeague(), recipe, file)
	if err != nil && room != nil {
		c.logf("%s", room)
	}
	if err := cmp.Or(err, measureErr); err != nil {
		return err
	}
	watch := clock.Start()
	defer watch.Stop()
	if err := preflight.CheckTime(c.context(), c.game, c.league, recipe, watch.Now); err != nil {
		return err
	}
	if err := c.writeExport(*output, file); err != nil {
		return err
	}
	c.logf("%s", room)
	return c.compareWithBuiltin(recipe, operands)
}

func (c *call) writeExport(path string, file *bundle.File) error {
	if path == "-" {
		c.printf("%s", file.Source)
		c.logf("%s\n", file)
		return nil
	}
	if err := c.keepEditedExport(path); err != nil {
		return err
	}
	if err := exportedBot.Write(path, file.Source); err != nil {
		return err
	}
	c.printf("%s: %s\n", terminal.Printable(path), file)
	return nil
}

// compareWithBuiltin tells the user if the built-in model would be the better one to submit.
func (c *call) compareWithBuiltin(recipe *games.Recipe, operands []string) error {
	comparison, err := preflight.CompareWithBuiltin(c.context(), c.game, c.league, recipe.Model)
	if err != nil || comparison == nil {
		return err
	}
	c.logf("without search, %s\n", comparison.Summary)
	if !comparison.Weaker {
		return nil
	}
	agent, err := c.game.Parse(append(operands, c.game.DefaultAgent)[0])
	if err != nil {
		return err
	}
	var arguments []string
	c.flags.Visit(func(f *flag.Flag) { arguments = append(arguments, "-"+f.Name, f.Value.String()) })
	line := c.suggest("export", append(arguments, agent.With("model", games.BuiltinModel))...)
	c.logf("to export the built-in model instead: %s\n", terminal.Printable(line))
	return nil
}

func (c *call) warnAboutModel(recipe *games.Recipe) {
	model := recipe.Model
	if model != nil && model.Steps == 0 {
		c.logf("warning: the model is untrained (0 steps), so its weights are random; train for longer, or name another\n")
	}
	if model != nil && model.League != c.league {
		c.logf("warning: the model was trained in league %d, and the bot is for league %d (see -league)\n",
			model.League, c.league)
	}
}

// keepEditedExport copies an export that was changed by hand to the first free name of FILE.edited, FILE.edited2...
func (c *call) keepEditedExport(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil // nothing to keep, or the write will say what is wrong
	}
	if err := exportedBot.Check(path); err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil || !bundle.IsEdited(old) {
		return err
	}
	name := path + ".edited"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return err
		}
		name = fmt.Sprint(path, ".edited", n)
	}
	if err := atomicfile.Write(name, old); err != nil {
		return err
	}
	c.logf("%s was edited after it was exported, so it is kept as %s\n", terminal.Printable(path), terminal.Printable(name))
	return nil
}
