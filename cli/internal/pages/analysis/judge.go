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

// Judge goes through a game's decisions, and asks a model about them if it has one.
type Judge struct {
	Set env.FeatureSet
	net *nn.Evaluator
}

// NewJudge checks that the model fits the game. Without a model it uses the game's default feature set.
func NewJudge(spec env.Spec, model *models.Model) (*Judge, error) {
	if model == nil {
		return &Judge{Set: spec.FeatureSets[0]}, nil
	}
	set, err := model.Fit(spec)
	if err != nil {
		return nil, err
	}
	net, err := model.Network()
	if err != nil {
		return nil, err
	}
	return &Judge{set, net.NewEvaluator()}, nil
}

// Opinion is what a Judge makes of a turn, knowing only what the player knew.
type Opinion struct {
	// Value is the model's mean over the decisions. It is nil without a model, and on a turn that has none.
	Value         *float64
	Played, Asked Trace
}

// Decisions lists those that were played, and then any that only the asked answer has, with no Order.
func (o *Opinion) Decisions() []Decision {
	all := slices.Clone(o.Played.Decisions)
	for _, d := range o.Asked.Decisions {
		if o.Played.Find(d.Key).Choices == nil {
			d.Order = ""
			all = append(all, d)
		}
	}
	return all
}

// Opinions has an entry for each turn, which is nil if the player waits or the game has
// departed from its record. advice may be nil, and so may its entries.
func (j *Judge) Opinions(r *replay.Replay, player int, advice []*Advice) ([]*Opinion, error) {
	opinions := make([]*Opinion, len(r.Turns))
	t := tracer{set: j.Set, controls: j.Set.NewControls(), net: j.net}
	err := r.Follow(player, func(turn int, seat env.Seat) error {
		var o Opinion
		t.begin(seat.Clone())
		if turn <= len(advice) && advice[turn-1] != nil {
			o.Asked = t.trace(advice[turn-1].Answer)
		}
		o.Played = t.trace(r.Turns[turn-1].Answers[player]) // last, so that this is what the encoder remembers
		for i, asked := range o.Asked.Decisions {
			o.Asked.Decisions[i].Weighed = advice[turn-1].weighed(j.Set, asked.Key)
		}
		for i, played := range o.Played.Decisions {
			if asked := o.Asked.Find(played.Key); slices.Equal(asked.Choices, played.Choices) {
				o.Played.Decisions[i].Weighed = asked.Weighed
			}
		}
		if count := len(o.Played.Decisions); count > 0 && j.net != nil {
			o.Value = new(0.0)
			for _, d := range o.Played.Decisions {
				*o.Value += d.value / float64(count)
			}
		}
		opinions[turn-1] = &o
		return nil
	})
	if errors.As(err, new(*replay.Mismatch)) {
		err = nil
	}
	return opinions, err
}

// Option is an order that a decision might give. Several actions can come to the
// same one, as shots do that aim at one cell.
type Option struct {
	Choice
	Chance  float64
	Actions []int
}

// Options lists the model's options, the likeliest first. Without a model there are none.
func (d Decision) Options() (options []Option) {
	index := map[Choice]int{}
	for n, chance := range d.Chances {
		choice := d.Choices[n]
		if _, known := index[choice]; !known {
			index[choice], options = len(options), append(options, Option{Choice: choice})
		}
		o := &options[index[choice]]
		o.Chance, o.Actions = o.Chance+chance, append(o.Actions, int(d.Seen.Actions[n]))
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Chance, a.Chance) })
	return options
}
