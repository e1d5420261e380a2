package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

const (
	// searchIters replaces a search's time, so that a game can be repeated.
	searchIters = 4
	// answerLimit is generous, because no agent's speed is being judged.
	answerLimit = time.Minute
)

type players []*series.Player

func (c *Check) newPlayers(ctx context.Context) (all players, err error) {
	texts := c.Agents
	if len(texts) == 0 {
		texts = c.defaultAgents()
	}
	for _, text := range texts {
		player := &series.Player{Name: strings.ToLower(text)}
		if ownAgents[player.Name] == nil || slices.Contains(c.Game.AgentNames(), player.Name) {
			if player, err = series.NewPlayer(ctx, c.Game, text, c.Log); err != nil {
				all.close()
				return nil, err
			}
		}
		if player.Recipe != nil && games.WatchesClock(player.Recipe.Config) {
			player.Recipe = player.Recipe.WithIters(searchIters)
		}
		all = append(all, player)
	}
	return all, nil
}

// defaultAgents are those that need no network. A forfeit is added only if players read what follows one.
func (c *Check) defaultAgents() []string {
	names := []string{recklessAgent}
	for _, name := range c.Game.AgentNames() {
		if recipe, err := c.Game.WithModel(name, nil); err == nil && !recipe.TakesNetwork {
			names = append(names, name)
		}
	}
	if game := c.Game.Spec.NewGame(); game.Reset(env.Setup{Seed: c.Seed, League: c.League, Options: c.Options}) == nil {
		game.Forfeit(0)
		game.Step()
		if !game.Done() {
			names = append(names, forfeitAgent)
		}
	}
	return names
}

func (all players) close() {
	for _, player := range all {
		player.Close()
	}
}

// seating seats the players in their order in game 0, and over later games pairs each with every other.
func (all players) seating(game, seats int) (seated players) {
	for seat := range seats {
		seated = append(seated, all[(game+seat*(1+game/len(all)))%len(all)])
	}
	return seated
}

// playPort plays a game by the port's rules. Only the seed and the seating decide it.
func (c *Check) playPort(ctx context.Context, seed int64, seated players) (*series.Outcome, error) {
	table := &arena.Table{
		Spec: c.Game.Spec, Setup: env.Setup{Seed: seed, League: c.League, Options: c.Options}, Record: true,
		Limits: arena.Limits{FirstTurn: answerLimit, Turn: answerLimit},
	}
	for seat, player := range seated {
		table.Players = append(table.Players, c.sit(player, uint64(seed)*env.MaxPlayers+uint64(seat)))
	}
	game, err := series.Play(ctx, c.Game, table)
	if err != nil {
		return nil, err
	}
	for seat, fault := range game.Faults {
		if fault != "" && len(game.Turns[game.FaultTurn(seat)-1].Answers[seat]) == 0 {
			return nil, fmt.Errorf("%s gave no answer on %s", game.Names[seat], fault)
		}
	}
	return game, nil
}

func (c *Check) sit(player *series.Player, seed uint64) arena.Player {
	switch {
	case player.Recipe != nil:
		return arena.Player{Name: player.Name, Agent: player.Recipe.Reseeded(seed).New, Untimed: true}
	case player.IsOutside():
		return arena.Player{Name: player.Name, Bot: player.NewProcess()}
	}
	return ownAgents[player.Name](c.Game.Spec, c.League, seed)
}
