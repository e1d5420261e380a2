package command

import (
	"io"
	"strings"

	"github.com/broadside/broadside/cli/internal/training"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/train"
)

func runTrain(c *call) error {
	c.stdout, c.stderr = printable{c.stdout}, printable{c.stderr} // settings and run folders may come from anyone
	var r training.Request
	c.flags.StringVar(&r.Out, "out", "", "the run `folder` (default runs/GAME); a run that is there is continued")
	c.flags.StringVar(&r.Init, "init", "", "start a new run from this `model`: a checkpoint, or builtin")
	c.flags.StringVar(&r.Teacher, "teacher", "", "learn to play as this `model` does, whatever its size and feature set")
	c.flags.StringVar(&r.Config, "config", "", "a TOML `file` of settings; flags override it")
	for _, field := range new(train.Settings).Fields() {
		c.flags.Func(flagName(field), field.Help, func(text string) error { return r.Flags.Set(field.Key, text) })
	}
	shareTraining := c.natsTrainingFlags()
	// As flags of its own, these let a -game that follows them be read too.
	help := c.flags.Bool("h", false, "")
	c.flags.BoolVar(help, "help", false, "")
	_, err := c.operands(0, 0)
	if *help {
		return c.printTrainHelp(r.Flags)
	} else if err != nil {
		return err
	}
	plan, err := training.NewPlan(c.table, r, c.stderr)
	if err != nil {
		return err
	}
	leave, err := shareTraining(&plan.Job)
	if err != nil {
		return err
	}
	defer leave()
	summary, err := plan.Run(c.context())
	if err != nil {
		return err
	}
	c.printf("%sEvaluate it, then export it:\n", plan.Describe(summary))
	for _, command := range []string{"eval", "export"} {
		c.printf("  %s\n", c.nextCommand(command, &plan.Job.Settings, summary.BestPath))
	}
	return nil
}

func flagName(field setting.Field) string { return strings.ReplaceAll(field.Key, "_", "-") }

// printable passes on whole lines without the characters that could command a terminal.
type printable struct{ io.Writer }

func (w printable) Write(text []byte) (int, error) {
	_, err := io.WriteString(w.Writer, terminal.PrintableLines(string(text)))
	return len(text), err
}
