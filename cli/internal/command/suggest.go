package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train"
)

// suggest writes a command line that can be pasted, in the way that this program was started.
func (c *call) suggest(command string, arguments ...string) string {
	words := []string{c.program(), command}
	started := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	goRun := strings.Contains(os.Args[0], "go-build")
	switch {
	case c.program() != "broadside" && goRun:
		words[0] = "go run ."
	case c.program() != "broadside":
		words[0] = program.Quote(filepath.ToSlash(os.Args[0]))
	case (goRun || started == "train") && command == "export":
		words = []string{"go run ./cmd/export"}
	case goRun || started == "train":
		words[0] = "go run ./cmd/broadside"
	}
	for _, argument := range arguments {
		words = append(words, program.Quote(argument))
	}
	return strings.Join(words, " ")
}

// nextCommand is a command line that uses a run's model.
func (c *call) nextCommand(command string, settings *train.Settings, model string) string {
	var arguments []string
	if settings.Game != c.table.Names()[0] {
		arguments = append(arguments, "-game", settings.Game)
	}
	if settings.League != env.DefaultLeague {
		arguments = append(arguments, "-league", fmt.Sprint(settings.League))
	}
	if strings.HasPrefix(model, "-") {
		model = "./" + model
	}
	return c.suggest(command, append(arguments, filepath.ToSlash(model))...)
}
