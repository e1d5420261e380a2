package games

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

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

// LoadModel loads a checkpoint, a run folder's best model or "builtin", and
// checks that it fits the game. An empty ref means the default run's best model
// if there is one, else the built-in one. It tells log, unless nil, which it picked.
func (g *Game) LoadModel(ref string, log io.Writer) (*models.Model, error) {
	if ref = modelRef(ref, exists); ref == "" {
		ref = BuiltinModel
		if best := filepath.Join(g.RunFolder(), bestFile); exists(best) {
			ref = best
		}
	}
	var model *models.Model
	var err error
	if ref == BuiltinModel && g.Model == nil {
		err = fmt.Errorf("no model for %s is built in; train one first", g.Spec.Name)
	} else if ref == BuiltinModel {
		model, err = g.Model()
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
		_, _ = fmt.Fprintf(log, "model: %s (%d steps in league %d)\n", ref, model.Steps, model.League)
	}
	return model, nil
}
