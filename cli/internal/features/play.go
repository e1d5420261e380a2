package features

import (
	"context"
	"math"

	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// table plays a model against itself. Goroutines can share it.
type table struct {
	spec   env.Spec
	set    env.FeatureSet
	net    *nn.Network
	league int
}

func newTable(spec env.Spec, model *models.Model) (*table, error) {
	set, err := model.Fit(spec)
	if err != nil {
		return nil, err
	}
	net, err := model.Network()
	return &table{spec, set, net, model.League}, err
}

// scores has the share of the other players that each one outranks.
type scores [env.MaxPlayers]float64

// play shows see each observation before the network, and it may change it. The players draw their
// actions as in training, with dice that depend only on the seed, so a change that sways nothing gives the same game.
func (t *table) play(ctx context.Context, seed int, see func(player int, obs *env.Observation)) (result scores, _ error) {
	game, groups := t.spec.NewGame(), t.spec.Groups(t.league)
	if err := game.Reset(env.Setup{Seed: int64(seed), League: t.league, Options: groups[seed%len(groups)].Options}); err != nil {
		return result, err
	}
	var obs env.Observation
	var controls []env.Controls
	for range t.spec.Players {
		controls = append(controls, t.set.NewControls())
	}
	net, dice := t.net.NewEvaluator(), env.Rand(^seed)
	for ; !game.Done(); game.Step() {
		for player, c := range controls {
			if !game.Seat(player).Moves() {
				continue
			}
			c.Begin(game.Seat(player))
			for _, due := c.Next(); due; _, due = c.Next() {
				c.Observe(&obs)
				see(player, &obs)
				net.Run(&obs)
				c.Choose(net.Sample(uint32(dice.Uint64())))
			}
		}
	}
	for player := range controls {
		result[player] = float64(game.Outcome(player)+1) / 2
	}
	return result, ctx.Err()
}

// loss plays the survey's first maps again, once with the group shuffled for each
// player. It returns the mean score that this costs the player, and its standard error.
func (t *table) loss(ctx context.Context, s *survey, g group) (mean, deviation float64, _ error) {
	maps, dice := max(len(s.scores)/t.spec.Players, 2), env.Rand(1)
	var sum, squares float64
	for seed, plain := range s.scores[:maps] {
		lost := 0.0
		for seat := range t.spec.Players {
			shuffled, err := t.play(ctx, seed, func(player int, obs *env.Observation) {
				if player == seat {
					g.shuffle(obs, s.samples, &dice)
				}
			})
			if err != nil {
				return 0, 0, err
			}
			lost += (plain[seat] - shuffled[seat]) / float64(t.spec.Players)
		}
		sum, squares = sum+lost, squares+lost*lost
	}
	n := float64(maps)
	return sum / n, math.Sqrt(max(squares-sum*sum/n, 0) / (n - 1) / n), nil
}

// sway is the mean total variation distance between the policy and the policy with the group shuffled.
func (t *table) sway(s *survey, g group) (mean float64) {
	net, dice := t.net.NewEvaluator(), env.Rand(1)
	for i := range s.samples {
		obs := cloneObservation(&s.samples[i].Observation)
		net.Run(&obs)
		plain := analysis.Chances(net, len(obs.Actions))
		g.shuffle(&obs, s.samples, &dice)
		net.Run(&obs)
		for j, chance := range analysis.Chances(net, len(obs.Actions)) {
			mean += math.Abs(chance-plain[j]) / 2 / float64(len(s.samples))
		}
	}
	return mean
}
