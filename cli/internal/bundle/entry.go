package bundle

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/rollout"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/models/nn"
)

const envPath = broadside.Module + "/env"

// weightsPerLine keeps editors responsive, for a tenth of a percent of the size.
const weightsPerLine = 1000

// bot is an agent at a game's table.
type bot struct {
	*games.Recipe
	league  int
	sources sources
	network nn.Compressed // zero without a model
	hidden  bool          // whether the file has a build constraint
}

func newBot(game *games.Game, league int, recipe *games.Recipe) bot {
	b := bot{Recipe: recipe, league: league, hidden: true}
	agent := game.Agents[slices.Index(game.AgentNames(), recipe.Name)]
	own := agent.Sources
	if script := recipe.Script(); script != nil {
		own = slices.Concat(own, game.Agents[slices.Index(game.AgentNames(), script.Name)].Sources)
	}
	b.sources = withLibrary(own, game.Sources)
	if recipe.Model != nil {
		b.network = nn.Compress(recipe.Model.Pack())
		var wrapped strings.Builder
		for line := range slices.Chunk([]rune(b.network.Weights), weightsPerLine) {
			wrapped.WriteString("\n" + string(line))
		}
		b.network.Weights = wrapped.String()
	}
	return b
}

// entry returns the source of a main package that plays the bot by importing what it needs.
func (b bot) entry() (string, error) {
	w := &entryWriter{sources: b.sources, imports: map[string]string{}}
	types := w.typeName(b.Spec.State) + ", " + w.typeName(b.Spec.Order)
	var setup, arguments, data string
	if b.TakesControls {
		setup = fmt.Sprintf("controls := %s[%s, %s](%s)\n", w.qualified(envPath, "NewControls"),
			types, w.typeName(b.Set.Encoder), w.literal(reflect.ValueOf(b.Set.Traits)))
		arguments = "controls, "
	}
	switch {
	case b.Model != nil:
		setup += fmt.Sprintf("network, err := %s(packedNetwork)\nif err != nil {\npanic(err)\n}\n",
			w.function("", b.Model.Shape.Decompressor()))
		arguments += "network, "
		data = fmt.Sprintf("\n// packedNetwork is the network after %d steps of training, quantised.\n"+
			"var packedNetwork = %s\n", b.Model.Steps, w.literal(reflect.ValueOf(b.network)))
	case b.TakesNetwork:
		arguments += "nil, "
	}
	setup += fmt.Sprintf("config := %s\n", w.literal(reflect.ValueOf(b.Config)))
	if script := b.Script(); script != nil {
		setup += fmt.Sprintf("config.Script = %s(func() %s {\nreturn %s(%s)\n})\n", w.function("", rollout.Scripted),
			w.qualified(envPath, "Agent"), w.function("the agent's New", script.Constructor),
			w.literal(reflect.ValueOf(script.Config)))
	}
	agent := fmt.Sprintf("%s(%sconfig)", w.function("the agent's New", b.Constructor), arguments)
	seat := fmt.Sprintf("%s[%s](%d)", w.qualified(envPath, "NewSeat"), types, b.league)
	body := fmt.Sprintf("func main() {\n%s%s(%s, %s)\n}\n", setup, w.function("", agents.Main), seat, agent)
	head := "package main\n"
	for _, path := range slices.Sorted(maps.Keys(w.imports)) {
		head += fmt.Sprintf("import %s %q\n", w.imports[path], path)
	}
	return head + body + data, w.err
}
