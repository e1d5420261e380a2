package replay

import (
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// filter is how closely a line must resemble one of a game's to be taken for input.
type filter int

const (
	byWords filter = iota // the same words, with any numbers
	byKinds               // words and numbers in the same places
	anyLine
	filters // how many there are
)

// shapes has, for each filter, the forms of the lines that a few random games gave.
type shapes [filters]map[string]bool

func shapesOf(spec env.Spec, league int) (s shapes) {
	for f := range s {
		s[f] = map[string]bool{}
	}
	sampleGames(spec, league, 40, func(game env.Game, player int, _ bool) {
		for text := range strings.Lines(inputOf(game, player)) {
			for f := range filters {
				s[f][f.shape(text)] = true
			}
		}
	})
	return s
}

func (f filter) shape(text string) string {
	if f == anyLine {
		return ""
	}
	var shape strings.Builder
	for word := range strings.FieldsSeq(text) {
		if strings.Trim(word, "-.0123456789") == "" && strings.ContainsAny(word, "0123456789") {
			word = "0"
		} else if f == byKinds {
			word = "a"
		}
		shape.WriteString(word)
		shape.WriteByte(' ')
	}
	return shape.String()
}

func (s shapes) keep(lines []line, f filter) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !s[f][f.shape(l.text)] })
}
