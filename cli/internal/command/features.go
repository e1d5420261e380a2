package command

import "github.com/broadside/broadside/cli/internal/features"

func runFeatures(c *call) error {
	c.gameFlag()
	games := c.flags.Int("games", 400, "the `number` of games to play for each group of features")
	asJSON := c.flags.Bool("json", false, "print the report as one JSON object")
	operands, err := c.parse(0, 1)
	if err != nil {
		return err
	}
	if *games < 20 || *games > 1_000_000 {
		return usagef("-games must be from 20 to 1000000")
	}
	model, err := c.game.LoadModel(append(operands, "")[0], c.stderr)
	if err != nil {
		return err
	}
	progress := c.progress()
	report, err := features.Measure(c.context(), c.game.Spec, model, *games, func(done, of int) {
		progress("measured %d of %d groups\n", done, of)
	})
	if err != nil {
		return err
	}
	if *asJSON {
		return c.printJSON(report)
	}
	c.printf("%s", report)
	return nil
}
