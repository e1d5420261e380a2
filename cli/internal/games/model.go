package games

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/models"
)

// The values of the model key that are not paths.
const (
	BuiltinModel = "builtin"
	NoModel      = "none"
)

const (
	modelKey = "model"
	bestFile = "best.msgpack"
)

// RunFolder is where training goes by default, relative to the working directory.
func (g *Game) RunFolder() string { return filepath.Join("runs", g.Spec.Name) }

// cutBuiltin returns the SET of "builtin:SET", or "" for "builtin".
func cutBuiltin(ref string) (set string, ok bool) {
	name, set, _ := strings.Cut(ref, ":")
	return set, name == BuiltinModel
}

// Builtin returns the built-in model for a feature set, or for "" the one that "builtin" names.
func (g *Game) Builtin(set string) (*models.Model, error) {
	var sets []string
	for _, load := range g.Models {
		model, err := load()
		if err != nil || set == "" || strings.EqualFold(model.FeatureSet, set) {
			return model, err
		}
		sets = append(sets, model.FeatureSet)
	}
	if sets == nil {
		return nil, fmt.Errorf("no model for %s is built in; train one first", g.Spec.Name)
	}
	return nil, Usagef("no model for the feature set %.40q is built in: want %s", set, setting.Either(slices.Compact(sets)))
}

// LoadModel loads a checkpoint, a run folder's best model, "builtin" or "builtin:SET", and
// checks that it fits the game. An empty ref means the default run's best model
// if there is one, else the built-in one. It tells log, unless nil, which it picked.
func (g *Game) LoadModel(ref string, log io.Writer) (*models.Model, error) {
	ref = modelRef(ref, exists)
	if ref == "" {
		ref = BuiltinModel
		if best := filepath.Join(g.RunFolder(), bestFile); exists(best) {
			ref = best
		}
	}
	var model *models.Model
	var err error
	if set, ok := cutBuiltin(ref); ok {
		model, err = g.Builtin(set)
	} else {
		if info, err := os.Stat(ref); err == nil && info.IsDir() {
			ref = filepath.Join(ref, bestFile)
		}
		model, err = models.Load(ref)
	}
	if err != nil {
		return nil, err
	}
	if _, err := model.Fit(g.Spec); err != nil {
		return nil, fmt.Errorf("%s: %w", ref, err)
	}
	if log != nil {
		_, _ = fmt.Fprintf(log, "model: %s (%d steps in league %d)\n", terminal.Printable(ref), model.Steps, model.League)
	}
	return model, nil
}
