package bundle

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// Room says what takes the characters of a submission.
type Room struct {
	Code, Weights []Part // by package, the largest first, and by layer
	// Hidden1 is the network's width, or 0 if there is none. Widest is the most that
	// would fit, at this network's cost for each weight, or 0 if nothing would.
	Hidden1, Widest int
	// LeastCode is what the code takes once all that can be left out has been.
	LeastCode int
}

// Part is a package or a layer.
type Part struct {
	Name string
	Size int
}

// Measure takes an agent's file apart. If that is nil, as for a bot that does not fit, it measures the tightest form.
func Measure(game *games.Game, league int, recipe *games.Recipe, file *File) (*Room, error) {
	b := newBot(game, league, recipe)
	linked, err := b.link()
	if err != nil {
		return nil, err
	}
	linked.shortenNames()
	source, err := linked.print(b.heading(), false)
	if err != nil {
		return nil, err
	}
	source = squeeze(source, false)
	weights := units(b.network.Weights)
	room := &Room{LeastCode: units(string(source)) - weights}
	if file != nil {
		source = file.Source
	}
	room.Code = byPackage(string(source), weights)
	if recipe.Model != nil {
		room.Weights, room.Hidden1 = byLayer(recipe.Model, weights), recipe.Model.Shape.Hidden1
		room.Widest = room.widest()
	}
	return room, nil
}

// section matches the comments that start a package, and main's data after the last.
var section = regexp.MustCompile(`(?m)^// (?:---- (\S+) ----$|packedNetwork is )`)

func byPackage(source string, weights int) (parts []Part) {
	sizes, name, start := map[string]int{"main": -weights}, "main", 0
	for _, at := range section.FindAllStringSubmatchIndex(source, -1) {
		sizes[name] += units(source[start:at[0]])
		name, start = "main", at[0]
		if at[2] >= 0 {
			name = source[at[2]:at[3]]
		}
	}
	sizes[name] += units(source[start:])
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		parts = append(parts, Part{name, sizes[name]})
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return b.Size - a.Size })
	return parts
}

// byLayer measures the first layer, which is coded in a way of its own. The others share the rest by their sizes.
func byLayer(m *models.Model, total int) []Part {
	layers := models.Layers(m.Shape, m.Weights)
	first := layers[models.Embedding]
	left := WeightsWithout(m, models.Embedding, 0, first.Inputs)
	parts, weights := []Part{{first.Name, total - left}}, len(m.Weights)-len(first.Matrix)-len(first.Bias)
	for _, layer := range layers[models.Hidden:] {
		own := len(layer.Matrix) + len(layer.Bias)
		size := left * own / weights
		parts, left, weights = append(parts, Part{layer.Name, size}), left-size, weights-own
	}
	return parts
}

// WeightsWithout is the characters that a model's weights would take without some rows of
// its Embedding or Candidate layer. There the binary features come first, and then the real values.
func WeightsWithout(m *models.Model, layer, start, rows int) int {
	less, layers := *m, models.Layers(m.Shape, m.Weights)
	features, values := &less.Shape.Features, &less.Shape.Values
	if layer == models.Candidate {
		features, values = &less.Shape.CandidateFeatures, &less.Shape.CandidateValues
	}
	binary := min(max(*features-start, 0), rows)
	*features, *values = *features-binary, *values-(rows-binary)
	at := start * layers[layer].Outputs
	for _, earlier := range layers[:layer] {
		at += len(earlier.Matrix) + len(earlier.Bias)
	}
	less.Weights = slices.Concat(m.Weights[:at], m.Weights[at+rows*layers[layer].Outputs:])
	digits := units(nn.Compress(less.Pack()).Weights)
	return digits + (digits+weightsPerLine-1)/weightsPerLine
}

// widest scales the two layers that grow with Hidden1.
func (r *Room) widest() int {
	const step = 32
	free := Limit - r.LeastCode
	for _, part := range r.Weights[models.Output:] {
		free -= part.Size
	}
	width := free * r.Hidden1 / (r.Weights[models.Embedding].Size + r.Weights[models.Hidden].Size)
	return min(max(width, 0), nn.MaxHidden) / step * step
}

// String is a table, and what follows from it.
func (r *Room) String() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for i, parts := range [][]Part{r.Code, r.Weights} {
		kind := []string{"code", "weights"}[i]
		for _, part := range parts {
			_, _ = fmt.Fprintf(table, "  %s\t%s\t%6d\n", kind, part.Name, part.Size)
			kind = ""
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	fmt.Fprintf(&out, "At its tightest the code takes %d characters.", r.LeastCode)
	if r.Hidden1 > 0 {
		fits := "no width would fit"
		if r.Widest > 0 {
			fits = fmt.Sprintf("a width of up to %d would fit", r.Widest)
		}
		fmt.Fprintf(&out, " The network has hidden1=%d, and at its cost for each weight %s.", r.Hidden1, fits)
	}
	return out.String() + "\n"
}
