package bundle

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/models/nn"
)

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
	b.sources = withLibrary(agent.Sources, game.Sources)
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
func (b bot) entry(direct bool) (string, view, error) {
	w := &entryWriter{sources: b.sources, imports: map[string]string{}}
	var setup, network, data string
	switch {
	case b.Model != nil:
		setup = fmt.Sprintf("network, err := %s(packedNetwork)\nif err != nil {\npanic(err)\n}\n",
			w.function("", nn.Decompress))
		network = "network, "
		data = fmt.Sprintf("\n// packedNetwork is the network after %d steps of training, quantised.\n"+
			"var packedNetwork = %s\n", b.Model.Steps, w.literal(reflect.ValueOf(b.network)))
	case b.TakesNetwork:
		network = "nil, "
	}
	agent := fmt.Sprintf("%s(%s%s)", w.function("the agent's New", b.Constructor), network,
		w.literal(reflect.ValueOf(b.Config)))
	seat, view := b.throughView(w, fmt.Sprintf("%s(%d)", w.function("the Spec's NewSeat", b.Spec.NewSeat), b.league), direct)
	body := fmt.Sprintf("func main() {\n%s%s(%s, %s)\n}\n", setup, w.function("", agents.Main), seat, agent)
	head := "package main\n"
	for _, path := range slices.Sorted(maps.Keys(w.imports)) {
		head += fmt.Sprintf("import %s %q\n", w.imports[path], path)
	}
	return head + body + data, view, w.err
}

// throughView wraps the expression that makes the seat, if the agent's feature set is not the seat's own.
// If direct allows, one of the library's games is changed to call the set's functions instead, which takes less code.
func (b bot) throughView(w *entryWriter, seat string, direct bool) (string, view) {
	set, game := b.FeatureSet(), packageOf(b.Spec.NewSeat)
	v := view{agent: packageOf(b.Constructor), narrow: len(b.Spec.Actions) <= env.MaxActions}
	if set.Observe == nil && set.Choose == nil {
		return seat, v
	}
	if slices.Contains([]string{game, packageOf(set.Observe), packageOf(set.Choose)}, v.agent) {
		v.agent = ""
	}
	// A turn-based game's Position would go on playing the seat's own actions.
	if direct && within(game, broadside.Module) && !b.Spec.TurnBased &&
		packageOf(set.Observe) == game && packageOf(set.Choose) == game {
		v.replaced, v.direct = []string{"Observe", "Choose"}, map[string]any{"Observe": set.Observe, "Choose": set.Choose}
		return seat, v
	}
	arguments := []string{seat}
	for i, function := range []any{set.Observe, set.Choose} {
		name := []string{"Observe", "Choose"}[i]
		arguments = append(arguments, w.function("the feature set's "+name, function))
		if !reflect.ValueOf(function).IsNil() {
			v.replaced = append(v.replaced, name)
		}
	}
	return w.function("", env.NewView) + "(" + strings.Join(arguments, ", ") + ")", v
}
