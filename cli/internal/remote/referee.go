package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
)

const cachedPlayers = 32

// referee plays the pairs that a worker is sent.
type referee struct {
	game    *games.Game
	recipes cluster.Cache[*games.Recipe]
}

func newReferee(game *games.Game) *referee {
	return &referee{game: game, recipes: cluster.Cache[*games.Recipe]{Size: cachedPlayers}}
}

func (r *referee) play(ctx context.Context, data []byte, attachments map[string][]byte) ([]byte, error) {
	var o order
	if err := orderFormat.Unmarshal(data, &o); err != nil {
		return nil, err
	}
	if frame.Version(data) < version {
		return nil, errors.New("an order is from an older Broadside: run the same release on every machine")
	}
	m, err := r.match(o, attachments)
	if err != nil {
		return nil, err
	}
	pair, outcomes, err := m.PlayGames(ctx, o.Pair, o.Record)
	if err != nil {
		return nil, err
	}
	answer := result{Pair: pair}
	for _, outcome := range outcomes {
		if o.Record {
			answer.Records = append(answer.Records, record{outcome.Turns, outcome.Faults, outcome.Scores})
		}
	}
	return resultFormat.Marshal(answer)
}

func (r *referee) match(o order, attachments map[string][]byte) (*series.Match, error) {
	if len(o.Players) == 0 || (len(o.Players) == 1) != (r.game.Spec.Players == 1) {
		return nil, fmt.Errorf("an order has %d players, and the game has %d", len(o.Players), r.game.Spec.Players)
	}
	m := &series.Match{
		Game:  r.game,
		Terms: series.Terms{League: o.League, Seed: o.Seed, Games: o.Games, Timeout: o.Timeout, Openings: o.Openings},
	}
	for _, p := range o.Players {
		recipe, err := r.recipe(p, attachments)
		if err != nil {
			return nil, err
		}
		m.Players = append(m.Players, &series.Player{Name: p.Agent, Recipe: recipe})
	}
	if o.Games < 1 || o.Pair < 0 || o.Pair >= m.Pairs() {
		return nil, errors.New("an order is for a pair that its match lacks")
	}
	if err := r.game.CheckLeague(o.League); err != nil || o.Group == "" {
		return m, err
	}
	return m, m.SetGroup(o.Group)
}

// recipe shares one network between the settings of an agent, of which a tuning sends thousands.
func (r *referee) recipe(p player, attachments map[string][]byte) (*games.Recipe, error) {
	s, err := parseSent(r.game, p.Agent)
	if err != nil {
		return nil, err
	}
	recipe, err := r.recipes.Get(fmt.Sprintf("%q %q %q", s.Agent.Name, s.Model, p.Model), func() (*games.Recipe, error) {
		if p.Model == "" {
			return s.WithModel(nil)
		}
		model, err := models.Decode(attachments[p.Model])
		if err != nil {
			return nil, err
		}
		return s.WithModel(model)
	})
	if err != nil {
		return nil, err
	}
	return recipe.WithSettings(s), nil
}
