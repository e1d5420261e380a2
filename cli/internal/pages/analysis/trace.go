package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// Trace is an answer, taken apart into the decisions of a feature set.
type Trace struct {
	Decisions []Decision
	// Rest has the orders that belong to no decision, such as those of a choice made on an earlier turn.
	Rest []string
}

// Decision is one step of an answer.
type Decision struct {
	Key int
	// Order is what the answer gave here, such as PORT for a MOVE. It need not be among the Choices.
	Order string
	Seen  env.Observation
	// Choices has an entry for each of Seen.Actions, and so has Chances if there is a model.
	Choices []Choice
	Chances []float64
	// Weighed has the candidates of a search that was asked, if its answer came to the same decision.
	Weighed []Candidate

	value float64
	taken Choice // the nearest to the answer
	exact bool
}

// Find returns the decision with a key, or an empty one.
func (t Trace) Find(key int) Decision {
	if i := slices.IndexFunc(t.Decisions, func(d Decision) bool { return d.Key == key }); i >= 0 {
		return t.Decisions[i]
	}
	return Decision{Key: key}
}

// tracer takes one player's answers through a feature set, so that the encoder remembers them.
type tracer struct {
	set      env.FeatureSet
	controls env.Controls
	net      *nn.Evaluator // may be nil

	seat  env.Seat
	blank []string // its answer before any order is given
}

// begin starts a turn.
func (t *tracer) begin(seat env.Seat) {
	t.controls.Begin(seat)
	t.seat, t.blank = seat, ordersOn(seat)
}

// trace replaces the turn's choices by those that come nearest to an answer. If that
// is unknown or invalid, it makes the model's own.
func (t *tracer) trace(lines []string) (trace Trace) {
	t.controls.Rewind()
	answer, orders := t.seat.Clone(), slices.Clone(lines)
	if len(lines) > 0 && answer.ReadAnswer(lines) == nil {
		orders = ordersOn(answer)
	} else {
		answer = nil
	}
	missing := func(guess bool) int {
		trace.Decisions = t.follow(answer, guess)
		return len(without(orders, ordersOn(t.seat)))
	}
	// Guesses are made one at a time, so together they can stray from an order that the answer has.
	guessed := missing(true)
	if guessed > 0 && t.net != nil && !t.set.Traits.Independent && missing(false) >= guessed {
		missing(true)
	}
	trace.deal(orders, t.set.Traits.Independent)
	if slices.Equal(orders, t.blank) && len(trace.Decisions) > 0 { // it only says that there are no orders
		trace.Rest = nil
	}
	return trace
}

// follow takes the turn's decisions afresh. The answer may be nil.
func (t *tracer) follow(answer env.Seat, guess bool) (decisions []Decision) {
	t.controls.Rewind()
	for key, due := t.controls.Next(); due; key, due = t.controls.Next() {
		d := t.look(key)
		place := d.ranked()[0]
		if answer != nil {
			place, d.exact = t.nearest(&d, answer, guess)
			d.taken = d.Choices[place]
		}
		t.controls.Choose(int(d.Seen.Actions[place]))
		decisions = append(decisions, d)
	}
	return decisions
}

// look describes the present decision.
func (t *tracer) look(key int) Decision {
	d := Decision{Key: key}
	t.controls.Observe(&d.Seen)
	d.Choices = t.choices(key, &d.Seen)
	if t.net != nil {
		t.net.Run(&d.Seen)
		d.value, d.Chances = float64(t.net.Value()), Chances(t.net, len(d.Choices))
	}
	return d
}

// Chances returns the probabilities of the last Run's actions, without the rounding that makes ties of close ones.
func Chances(net *nn.Evaluator, actions int) []float64 {
	chances, total := make([]float64, actions), 0.0
	for i := range chances {
		chances[i] = math.Exp(float64(net.Logit(i)))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// ranked lists the places of the actions, the likeliest first.
func (d *Decision) ranked() []int {
	places := make([]int, len(d.Choices))
	for i := range places {
		places[i] = i
	}
	if d.Chances != nil {
		slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(d.Chances[b], d.Chances[a]) })
	}
	return places
}

// nearest returns the place of the action that an answer took. The answer cannot tell apart two errands
// that start with the same order, so of those it is the model's favourite. With guess, so it is of choices that give no order.
func (t *tracer) nearest(d *Decision, answer env.Seat, guess bool) (place int, exact bool) {
	action, exact := t.controls.Nearest(&d.Seen, answer)
	place = d.Seen.Index(action)
	if d.Chances == nil {
		return place, exact
	}
	for _, i := range d.ranked() {
		if d.Choices[i] == d.Choices[place] {
			return i, exact
		}
		if guess && d.Choices[i].Order == "" && d.Choices[place].Order == "" {
			if _, fits := t.controls.Nearest(&env.Observation{Actions: d.Seen.Actions[i : i+1]}, answer); fits {
				return i, true
			}
		}
	}
	return place, exact
}

// deal hands an answer's orders to its decisions.
func (t *Trace) deal(orders []string, independent bool) {
	inPlace := len(orders) == len(t.Decisions)
	for i, d := range t.Decisions {
		inPlace = inPlace && (d.taken.Order == orders[i] && d.taken.whole || !d.exact && independent)
	}
	if inPlace {
		for i, order := range orders {
			t.Decisions[i].Order = order
		}
		return
	}
	for i, d := range t.Decisions {
		own := split(d.taken.Order)
		switch left := without(orders, own); {
		case !d.taken.whole && d.exact:
			t.Decisions[i].Order = d.taken.String()
		case d.taken.whole && len(left)+len(own) == len(orders):
			t.Decisions[i].Order, orders = d.taken.Order, left
		}
	}
	// An order that no action gives goes to the decision whose nearest one starts most like it.
	for i, d := range t.Decisions {
		if d.Order != "" || !d.taken.whole || len(orders) == 0 {
			continue
		}
		likeness := func(order string) int { return sharedWords(order, d.taken.Order) }
		best := slices.MaxFunc(orders, func(a, b string) int { return likeness(a) - likeness(b) })
		if likeness(best) > 0 {
			t.Decisions[i].Order, orders = best, without(orders, []string{best})
		}
	}
	t.Rest = orders
}
