package viewer

import (
	"cmp"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// Less likely actions are left out of the page.
const leastChance = 0.002

// judge asks a model about positions.
type judge struct {
	actions []string
	net     *nn.Evaluator
	obs     env.Observation
	chances []float32
}

// opinion is what a model makes of a position, knowing only what the player knew.
type opinion struct {
	Value   float64                `json:"value"`
	Choices [env.MaxUnits][]choice `json:"choices"` // the likeliest first
}

// choice is an order. Several actions can come to the same one, as shots do that aim at one cell.
type choice struct {
	Order   string   `json:"order"`
	Chance  float64  `json:"chance"`
	Actions []string `json:"actions"`
}

// newJudge returns nil if there is no model.
func newJudge(spec env.Spec, model *models.Model) (*judge, error) {
	if model == nil {
		return nil, nil
	}
	if err := model.Check(spec); err != nil {
		return nil, err
	}
	net, err := model.Network()
	if err != nil {
		return nil, err
	}
	return &judge{actions: spec.Actions, net: net.NewEvaluator(), chances: make([]float32, len(spec.Actions))}, nil
}

// opinion spoils the seat's answer.
func (j *judge) opinion(seat env.Seat) *opinion {
	var o opinion
	units := 0
	for unit := range o.Choices {
		if seat.Active(unit) {
			seat.Observe(unit, &j.obs)
			j.net.Run(j.obs.Features)
			o.Value += float64(j.net.Value())
			o.Choices[unit] = j.choices(seat, unit)
			units++
		}
	}
	o.Value = rounded(o.Value / float64(max(units, 1)))
	return &o
}

func (j *judge) choices(seat env.Seat, unit int) (all []choice) {
	j.net.Probabilities(j.obs.Legal, j.chances)
	for action, chance := range j.chances {
		if chance < leastChance {
			continue
		}
		seat.Choose(unit, action)
		order := orders(seat)[unit]
		i := slices.IndexFunc(all, func(c choice) bool { return c.Order == order })
		if i < 0 {
			i, all = len(all), append(all, choice{Order: order})
		}
		all[i].Chance = rounded(all[i].Chance + float64(chance))
		all[i].Actions = append(all[i].Actions, j.actions[action])
	}
	slices.SortStableFunc(all, func(a, b choice) int { return cmp.Compare(b.Chance, a.Chance) })
	return all
}

// rounded keeps the page small.
func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }
