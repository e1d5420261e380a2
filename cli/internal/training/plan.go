package training

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
	"github.com/broadside/broadside/train/settings"
)

// Request is what a user has typed.
type Request struct {
	Out, Init, Teacher, Config string // paths, or ""
	Flags                      settings.Layer
}

// NewPlan finds the game, the run and the models that a request means, and resolves its settings.
func NewPlan(table games.Table, r Request, log io.Writer) (*Plan, error) {
	file, err := readConfig(r.Config)
	if err != nil {
		return nil, err
	}
	named := cmp.Or(r.Flags.Game(), file.Game())
	game, err := table.Lookup(cmp.Or(named, table[0].Spec.Name))
	if err != nil {
		if r.Flags.Game() == "" {
			err = fmt.Errorf("%s: %w", r.Config, err)
		}
		return nil, err
	}
	job := train.Job{Dir: cmp.Or(r.Out, game.RunFolder())}
	recorded, continuing, err := train.RecordedSettings(job.Dir)
	if err == nil && continuing && named == "" {
		game, err = table.Lookup(recorded.Game)
	}
	if err != nil {
		return nil, err
	}
	if job.Init, err = optionalModel(game, r.Init, log); err != nil {
		return nil, err
	}
	if job.Teacher, err = optionalModel(game, r.Teacher, log); err != nil {
		return nil, err
	}
	layers, err := gameLayers(game)
	if err != nil {
		return nil, err
	}
	layers.Teacher, layers.Init, layers.File, layers.Flags = job.Teacher, job.Init, file, r.Flags
	if continuing && recorded.Game == game.Spec.Name {
		layers.Run = &recorded
	}
	job.Spec, job.Settings = game.Spec, layers.Resolve()
	if err := job.Check(); err != nil {
		return nil, games.Usagef("%v", err)
	}
	return &Plan{Table: table, Game: game, Job: job, Log: log}, nil
}

// Defaults returns the settings of a new run in the game and the league that the flags name.
func Defaults(table games.Table, flags settings.Layer) (train.Settings, error) {
	game, err := table.Lookup(cmp.Or(flags.Game(), table[0].Spec.Name))
	if err != nil {
		return train.Settings{}, err
	}
	layers, err := gameLayers(game)
	layers.Flags = flags.Only("league")
	return layers.Resolve(), err
}

func gameLayers(game *games.Game) (layers settings.Layers, err error) {
	layers = settings.Layers{Spec: game.Spec, Pool: game.Pool, Yardstick: game.Yardstick, Openings: game.OpeningMoves}
	if layers.Game, err = settings.ReadLayer(strings.NewReader(game.Training)); err != nil {
		err = fmt.Errorf("the catalog's Training for %s: %w", game.Spec.Name, err)
	}
	return layers, err
}

func readConfig(path string) (layer settings.Layer, err error) {
	if path == "" {
		return layer, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return layer, fmt.Errorf("cannot read the settings: %w", err)
	}
	defer func() { _ = file.Close() }()
	if layer, err = settings.ReadLayer(file); err != nil {
		err = games.Usagef("%s: %v", path, err)
	}
	return layer, err
}

func optionalModel(game *games.Game, ref string, log io.Writer) (*models.Model, error) {
	if ref == "" {
		return nil, nil
	}
	return game.LoadModel(ref, log)
}
