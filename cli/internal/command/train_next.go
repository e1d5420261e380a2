package command

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train"
)

// nextCommand is a command line that uses the model, in the way that this program was started.
func (c *call) nextCommand(command string, settings *train.Settings, model string) string {
	words := []string{c.program(), command}
	started := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	switch goRun := strings.Contains(os.Args[0], "go-build"); {
	case c.program() != "broadside" && goRun:
		words[0] = "go run ."
	case c.program() != "broadside":
		words[0] = shellWord(filepath.ToSlash(os.Args[0]))
	case (goRun || started == "train") && command == "export":
		words = []string{"go run ./cmd/export"}
	case goRun || started == "train":
		words[0] = "go run ./cmd/broadside"
	}
	if settings.Game != c.table.Names()[0] {
		words = append(words, "-game", settings.Game)
	}
	if settings.League != env.DefaultLeague {
		words = append(words, "-league", fmt.Sprint(settings.League))
	}
	if strings.HasPrefix(model, "-") {
		model = "./" + model
	}
	return strings.Join(append(words, shellWord(filepath.ToSlash(model))), " ")
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
