// Package bundle turns an agent into a CodinGame submission: one Go file made
// of those parts of the game's, the agent's and the library's source that the agent can reach.
//
// It writes a main package (entry.go), loads what that imports (sources.go, load.go),
// finds what is reachable (reach.go, methods.go, fields.go, effects.go), gives each
// declaration a name that is safe in one package (names.go, members.go), refuses what
// Go 1.18 cannot build or would run otherwise (faults.go, inference.go, drift.go),
// and copies the text with its edits (print.go, order.go, loops.go).
package bundle

import (
	"fmt"
	"unicode/utf16"

	"github.com/broadside/broadside/cli/internal/games"
)

// Limit is the most that CodinGame accepts, in UTF-16 code units.
const Limit = 100_000

// File is a submission.
type File struct {
	Source   []byte
	Size     int  // in UTF-16 code units
	Weights  int  // the part of Size that the weights take
	Comments bool // whether there was room for the comments
	Spaces   bool // whether there was room for all the spaces that gofmt writes
	Indents  bool // whether there was room to indent the lines
	Names    bool // whether there was room for the full names of what is private to Broadside's own code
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
	if !f.Indents {
		text += ", and so were the spaces and indents that gofmt can put back"
	} else if !f.Spaces {
		text += ", and so were the spaces that gofmt can put back"
	}
	if !f.Names {
		text += "; Broadside's own private names were shortened"
	}
	return text
}

// Build returns an agent's submission, which may lie in any folder, or an error if it would exceed Limit.
func Build(game *games.Game, league int, recipe *games.Recipe) (*File, error) {
	return newBot(game, league, recipe).build(Limit)
}

// BuildFor is Build for a file at path. It has a build constraint only if it needs one there.
func BuildFor(path string, game *games.Game, league int, recipe *games.Recipe) (*File, error) {
	b := newBot(game, league, recipe)
	b.hidden = joinsAPackage(path)
	return b.build(Limit)
}

func (b bot) build(limit int) (*File, error) {
	linked, err := b.link()
	if err != nil {
		return nil, err
	}
	var file File
	for _, file = range []File{
		{Comments: true, Spaces: true, Indents: true, Names: true},
		{Spaces: true, Indents: true, Names: true},
		{Indents: true, Names: true},
		{Names: true},
		{},
	} {
		if !file.Names {
			linked.shortenNames()
		}
		if file.Source, err = linked.print(b.heading(), file.Comments); err != nil {
			return nil, err
		}
		if !file.Spaces {
			file.Source = squeeze(file.Source, file.Indents)
		}
		file.Size, file.Weights = units(string(file.Source)), units(b.network.Weights)
		if file.Size <= limit {
			seal(file.Source)
			return &file, checkBundled(file.Source)
		}
	}
	advice := ""
	if file.Weights > 0 {
		advice = "; train a narrower network, or round it more coarsely with round_bits"
	}
	return nil, fmt.Errorf("the bot does not fit: it takes %d characters (%d of weights, %d of code without comments), "+
		"%d over CodinGame's limit of %d%s",
		file.Size, file.Weights, file.Size-file.Weights, file.Size-limit, limit, advice)
}

func (b bot) link() (*linked, error) {
	entry, err := b.entry()
	if err != nil {
		return nil, err
	}
	return link(b.sources, entry)
}

// linked is a program, with what it keeps and what that is to be called.
type linked struct {
	*program
	*reach
	renamed renames
}

func link(sources sources, entry string) (*linked, error) {
	p, err := load(sources, entry)
	if err != nil {
		return nil, err
	}
	r := reachable(p)
	l := &linked{p, r, chooseNames(p, r)}
	if err := l.checkKept(); err != nil {
		return nil, err
	}
	return l, nil
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }
