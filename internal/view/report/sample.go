package report

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/replay"
	"github.com/broadside/broadside/internal/view/page"
	"github.com/broadside/broadside/internal/view/viewer"
	"github.com/broadside/broadside/models"
)

// sampleSeed is the same in every report, so that progress shows on one map.
const sampleSeed = 1

// sample is a game played by the run's best model.
type sample struct {
	Steps, Outcome, Page string

	game  *games.Game
	model []byte
}

// lastSample spares playing again at the many saves that bring no new best model.
var lastSample atomic.Pointer[sample]

func sampleGame(path string, game *games.Game) (*sample, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if last := lastSample.Load(); last != nil && last.game == game && bytes.Equal(last.model, data) {
		return last, nil
	}
	s, err := newSample(data, game)
	if err != nil {
		return nil, fmt.Errorf("no sample game: %s: %w", bestFile, err)
	}
	lastSample.Store(s)
	return s, nil
}

func newSample(data []byte, game *games.Game) (*sample, error) {
	model, err := models.Decode(data)
	if err != nil {
		return nil, err
	}
	r, err := play(game, model)
	if err != nil {
		return nil, err
	}
	html, err := viewer.Page(r, model)
	return &sample{Steps: page.Number(float64(model.Steps)), Outcome: r.Outcome(), Page: string(html), game: game, model: data}, err
}

// play records the bare policy against the yardstick, in the game's last and largest group.
func play(row *games.Game, model *models.Model) (*replay.Replay, error) {
	spec := row.Spec
	r := &replay.Replay{
		Row: row, Game: spec.Name, Rules: spec.Rules, Setup: env.Setup{Seed: sampleSeed, League: model.League},
		Names: []string{"policy", row.Yardstick}[:spec.Players], Faults: make([]string, spec.Players),
	}
	var players []agents.Agent
	for _, name := range r.Names {
		recipe, err := row.WithModel(name, model)
		if err != nil {
			return nil, err
		}
		players = append(players, recipe.New())
	}
	groups, game := spec.Groups(model.League), spec.NewGame()
	r.Setup.Options = groups[len(groups)-1].Options
	if err := game.Reset(r.Setup); err != nil {
		return nil, err
	}
	for !game.Done() {
		var turn replay.Turn
		for player, agent := range players {
			seat := game.Seat(player)
			agent.Decide(seat)
			turn.Inputs = append(turn.Inputs, string(game.AppendInput(nil, player)))
			turn.Answers = append(turn.Answers, strings.Split(strings.TrimSpace(string(seat.AppendAnswer(nil))), "\n"))
		}
		r.Turns = append(r.Turns, turn)
		game.Step()
	}
	for player := range players {
		r.Scores = append(r.Scores, game.Score(player))
	}
	return r, nil
}
