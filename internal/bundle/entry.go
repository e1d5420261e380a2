package bundle

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/models/nn"
)

// weightsPerLine keeps editors responsive, for half a percent of the size.
const weightsPerLine = 200

// bot is an agent at a game's table.
type bot struct {
	*games.Recipe
	spec    env.Spec
	league  int
	network nn.Packed // zero without a model
}

func newBot(game *games.Game, league int, recipe *games.Recipe) bot {
	b := bot{Recipe: recipe, spec: game.Spec, league: league}
	if recipe.Model != nil {
		b.network = recipe.Model.Pack()
		var wrapped strings.Builder
		for line := range slices.Chunk([]rune(b.network.Weights), weightsPerLine) {
			wrapped.WriteString("\n" + string(line))
		}
		b.network.Weights = wrapped.String()
	}
	return b
}

// heading starts the file. Its constraint holds for CodinGame's Go and fails
// for any Go that builds Broadside. A file named on the command line is exempt.
func (b bot) heading() string {
	return fmt.Sprintf(`//go:build !go1.26

// Broadside's %q bot for %s, league %d. MIT licence.
// Build it by name: go build FILE.go. The first line hides it from go build ./...
`, b.String(), b.spec.Name, b.league)
}

// entry returns the source of a main package that plays the bot by importing the library.
func (b bot) entry() (string, error) {
	w := entryWriter{imports: map[string]string{}}
	var setup, network, data string
	switch {
	case b.Model != nil:
		setup = fmt.Sprintf("network, err := %s(packedNetwork)\nif err != nil {\npanic(err)\n}\n", w.function(nn.Unpack))
		network = "network, "
		data = fmt.Sprintf("\n// packedNetwork is the network after %d steps of training, quantised.\nvar packedNetwork = %s\n",
			b.Model.Steps, w.literal(reflect.ValueOf(b.network)))
	case b.TakesNetwork:
		network = "nil, "
	}
	body := fmt.Sprintf("func main() {\n%s%s(%s(%d), %s(%s%s))\n}\n", setup, w.function(agents.Main),
		w.function(b.spec.NewSeat), b.league, w.function(b.Constructor), network, w.literal(reflect.ValueOf(b.Config)))
	head := "package main\n"
	for _, path := range slices.Sorted(maps.Keys(w.imports)) {
		head += fmt.Sprintf("import %s %q\n", w.imports[path], path)
	}
	return head + body + data, w.err
}

// entryWriter spells values as Go, and notes the imports that they need.
type entryWriter struct {
	imports map[string]string // from path to local name
	err     error
}

func (w *entryWriter) qualified(path, name string) string {
	if w.imports[path] == "" {
		w.imports[path] = fmt.Sprint("package", len(w.imports))
	}
	return w.imports[path] + "." + name
}

func (w *entryWriter) function(fn any) string {
	full := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
	dot := strings.LastIndex(full, "/") + 1
	dot += strings.Index(full[dot:], ".")
	if name := full[dot+1:]; !token.IsIdentifier(name) || !token.IsExported(name) {
		w.err = errors.Join(w.err, fmt.Errorf("a submission cannot call %s: it is not an exported top-level function", full))
	}
	return w.qualified(full[:dot], full[dot+1:])
}

func (w *entryWriter) typeName(t reflect.Type) string {
	switch {
	case t.PkgPath() != "":
		return w.qualified(t.PkgPath(), t.Name())
	case t.Kind() == reflect.Slice:
		return "[]" + w.typeName(t.Elem())
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.typeName(t.Elem()))
	}
	return t.String()
}

func (w *entryWriter) literal(v reflect.Value) string {
	var items []string
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			items = append(items, fmt.Sprintf("\n%s: %s,", field.Name, w.literal(value)))
		}
		return w.typeName(v.Type()) + "{" + strings.Join(items, "") + "\n}"
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			items = append(items, w.literal(v.Index(i)))
		}
		return w.typeName(v.Type()) + "{" + strings.Join(items, ", ") + "}"
	case kind == reflect.String:
		return quote(v.String())
	case kind == reflect.Bool || v.CanInt() || v.CanFloat():
		return fmt.Sprintf("%#v", v)
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	}
	w.err = errors.Join(w.err, fmt.Errorf("a setting of type %s cannot be written as a literal", v.Type()))
	return "nil"
}

// quote keeps the line breaks of a text that a raw string can hold.
func quote(text string) string {
	if strings.Contains(text, "\n") && strconv.CanBackquote(strings.ReplaceAll(text, "\n", "")) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
