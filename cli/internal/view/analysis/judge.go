package analysis

import (
	"cmp"
	"errors"
	"slices"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// Judge asks a model about positions.
type Judge struct {
	spec env.Spec // with the model's feature set
	net  *nn.Evaluator
}

// Opinion is what a model makes of a position, knowing only what the player knew.
type Opinion struct {
	Value   float64
	Options [env.MaxUnits][]Option // the likeliest first
}

// Option is an order that a unit might give. Several actions can come to the
// same one, as shots do that aim at one cell.
type Option struct {
	Choice
	Chance  float64
	Actions []int
}

// NewJudge checks that the model fits the game.
func NewJudge(spec env.Spec, model *models.Model) (*Judge, error) {
	spec, err := model.Fit(spec)
	if err != nil {
		return nil, err
	}
	net, err := model.Network()
	if err != nil {
		return nil, err
	}
	return &Judge{spec, net.NewEvaluator()}, nil
}

// Actions names the model's actions.
func (j *Judge) Actions() []string { return j.spec.Actions }

// Opinions has an entry for each turn, which is nil if the player waits or the game has departed from its record.
func (j *Judge) Opinions(r *replay.Replay, player int) ([]*Opinion, error) {
	opinions := make([]*Opinion, len(r.Turns))
	err := r.Follow(player, func(turn int, seat env.Seat) error {
		opinions[turn-1] = j.opinion(j.spec.View(seat))
		return nil
	})
	if errors.As(err, new(*replay.Mismatch)) {
		err = nil
	}
	return opinions, err
}

func (j *Judge) opinion(view env.Seat) *Opinion {
	var o Opinion
	var obs env.Observation
	units, unset := activeUnits(view), ordersOn(view)
	for _, unit := range units {
		view.Observe(unit, &obs)
		legal := obs.AppendLegal(nil)
		chances := make([]float32, len(legal))
		j.net.RunFor(obs.Features, legal)
		j.net.ProbabilitiesOf(legal, chances)
		o.Value += float64(j.net.Value()) / float64(len(units))
		o.Options[unit] = merge(legal, chances, choicesOf(view, j.spec.Actions, unit, legal, unset[unit]))
	}
	return &o
}

func merge(legal []uint16, chances []float32, choices map[int]Choice) (options []Option) {
	index := map[Choice]int{}
	for n, action := range legal {
		choice := choices[int(action)]
		i, ok := index[choice]
		if !ok {
			i, index[choice], options = len(options), len(options), append(options, Option{Choice: choice})
		}
		options[i].Chance += float64(chances[n])
		options[i].Actions = append(options[i].Actions, int(action))
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Chance, a.Chance) })
	return options
}
