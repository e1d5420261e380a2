// Package bundle turns an agent into a CodinGame submission: one Go file made
// of those parts of the library's own source that the agent can reach.
//
// It writes a main package (entry.go), loads what that imports (load.go), finds
// what is reachable (reach.go), gives each declaration a name that is safe in
// one package (names.go), and copies the text with those edits (print.go).
package bundle

import (
	"fmt"
	"io/fs"
	"unicode/utf16"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/internal/games"
)

// Limit is the most that CodinGame accepts, in UTF-16 code units.
const Limit = 100_000

// File is a submission.
type File struct {
	Source   []byte
	Size     int  // in UTF-16 code units
	Weights  int  // the part of Size that the weights take
	Comments bool // whether there was room for the library's comments
}

// String says how much of the limit the file takes.
func (f *File) String() string {
	text := fmt.Sprintf("%d of %d characters", f.Size, Limit)
	if f.Weights > 0 {
		text += fmt.Sprintf(", %d of them weights", f.Weights)
	}
	if !f.Comments {
		text += "; comments were left out to fit"
	}
	return text
}

// Build returns an agent's submission, or an error if it would exceed Limit.
func Build(game *games.Game, league int, recipe *games.Recipe) (*File, error) {
	return newBot(game, league, recipe).build(Limit)
}

func (b bot) build(limit int) (*File, error) {
	entry, err := b.entry()
	if err != nil {
		return nil, err
	}
	linked, err := link(broadside.Sources(), entry)
	if err != nil {
		return nil, err
	}
	file := &File{Weights: units(b.network.Weights)}
	for _, comments := range []bool{true, false} {
		if file.Source, err = linked.print(b.heading(), comments); err != nil {
			return nil, err
		}
		if file.Size, file.Comments = units(string(file.Source)), comments; file.Size <= limit {
			return file, nil
		}
	}
	advice := ""
	if file.Weights > 0 {
		advice = "; train a narrower network"
	}
	return nil, fmt.Errorf("the bot does not fit: it takes %d characters (%d of weights, %d of code without comments), %d over CodinGame's limit of %d%s",
		file.Size, file.Weights, file.Size-file.Weights, file.Size-limit, limit, advice)
}

// linked is a program, with what it keeps and what that is to be called.
type linked struct {
	*program
	*reach
	renamed renames
}

func link(sources fs.FS, entry string) (*linked, error) {
	p, err := load(sources, entry)
	if err != nil {
		return nil, err
	}
	r := reachable(p)
	renamed, err := chooseNames(p, r)
	return &linked{p, r, renamed}, err
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }
