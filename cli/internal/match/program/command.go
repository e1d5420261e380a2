// Package program readies outside bots: it splits commands, builds source files
// and notices when a bot's files change.
package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/google/shlex"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/internal/setting"
)

// Split splits a command into words as a shell would, and expands ~/ in those that name files.
func Split(command string) ([]string, error) {
	text := command
	if runtime.GOOS == "windows" {
		text = strings.ReplaceAll(text, `\`, `\\`) // there it separates folders
	}
	words, err := shlex.Split(text)
	if err != nil {
		return nil, games.Usagef("the command %q has an unfinished quote or escape", command)
	}
	if len(words) == 0 {
		return nil, games.Usagef("a bot's command is empty")
	}
	for i, word := range words {
		// Quotes are gone by now, so a word that is no file here may be meant for another machine.
		if path := setting.Path(word); path != word {
			if _, err := os.Stat(path); err == nil || i == 0 {
				words[i] = path
			}
		}
	}
	return words, nil
}

var plainWord = regexp.MustCompile(`^[\w,=:./+@-]+$`)

// Quote writes a word so that this system's shell passes it on as it is.
func Quote(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"` // no file's name there has a quote
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Find returns the file that a command's first word names. Unlike exec.LookPath
// it accepts one in the current folder, where Windows looks first: the user chose the name.
func Find(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err == nil || errors.Is(err, exec.ErrDot) {
		return path, nil
	}
	if here := "." + string(filepath.Separator) + name; errors.Is(err, exec.ErrNotFound) && isFile(here) {
		return "", fmt.Errorf("%w: for the one in this folder, write %s", err, here)
	}
	return "", err
}

// Cmd is exec.Command for a program as Find finds it.
func Cmd(words []string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil
	}
	return cmd
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
