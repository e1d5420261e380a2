package command

import (
	"github.com/broadside/broadside/internal/bundle"
	"github.com/broadside/broadside/internal/storage/atomicfile"
)

func runExport(c *call) error {
	c.gameFlag()
	c.leagueFlag()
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
	if recipe.Model != nil && recipe.Model.League != c.league {
		c.logf("warning: the model was trained in league %d, and the bot is for league %d (see -league)\n", recipe.Model.League, c.league)
	}
	file, err := bundle.Build(c.game, c.league, recipe)
	if err != nil {
		return err
	}
	if *output == "-" {
		c.printf("%s", file.Source)
		c.logf("%s\n", file)
		return nil
	}
	if err := atomicfile.Write(*output, file.Source); err != nil {
		return err
	}
	c.printf("%s: %s\n", *output, file)
	return nil
}
