package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// Choice is what one of a network's actions comes to in a position.
type Choice struct {
	// Order is empty if the action gives none, and has gaps if it only starts one.
	Order string
	// Name is the action's, where Order does not say enough: it is not whole, or the action is not meant
	// to do nothing and yet does, as a shot with no cell in range.
	Name string

	whole bool
}

func (c Choice) String() string {
	if c.Name != "" && c.Order != "" {
		return c.Name + " → " + c.Order
	}
	return c.Name + c.Order
}

// effect is what an action does to the answer.
type effect struct {
	orders   []string // that the action gives
	idle     bool     // whether those are what the answer would have had anyway
	later    []string // that follow before the next decision
	next     int      // that decision's key, or NoKey
	possible string   // what the next decisions can make of it
}

// choices returns what each action of the present decision comes to.
func (t *tracer) choices(key int, obs *env.Observation) []Choice {
	effects, before := make([]effect, len(obs.Actions)), ordersOn(t.seat)
	idle, byNext := 0, map[int][]*effect{}
	for i, action := range obs.Actions {
		e := &effects[i]
		*e = t.effectOf(int(action), before)
		byNext[e.next] = append(byNext[e.next], e)
		if e.idle {
			idle++
		}
	}
	for _, rivals := range byNext {
		credit(rivals)
	}
	choices := make([]Choice, len(effects))
	for i, e := range effects {
		c := Choice{Order: cmp.Or(join(e.orders), e.possible), whole: len(e.orders) > 0}
		if !c.whole || e.idle && idle > 1 && len(obs.Candidates) == 0 && !strings.EqualFold(ActionName(t.set, obs, i), c.Order) {
			c.Name = t.name(key, obs, i)
		}
		choices[i] = c
	}
	return choices
}

func (t *tracer) name(key int, obs *env.Observation, i int) (name string) {
	if t.set.CandidateName != nil {
		name = t.set.CandidateName(key, int(obs.Actions[i]))
	}
	return cmp.Or(name, ActionName(t.set, obs, i))
}

func (t *tracer) effectOf(action int, before []string) (e effect) {
	e.next = env.NoKey
	t.controls.Try(action, func(had, has int) {
		now := ordersOn(t.seat)
		e.orders = added(before, now)
		if len(e.orders) == 0 && has > had && had < len(t.blank) && slices.Contains(now, t.blank[had]) {
			e.orders, e.idle = t.blank[had:had+1], true
		}
		if t.set.Traits.Independent {
			return
		}
		key, due := t.controls.Next()
		e.later = added(now, ordersOn(t.seat))
		if due {
			e.next = key
		}
		if due && has == had {
			e.possible = t.possibleOrder(mostParts)
		}
	})
	return e
}

// credit compares actions that lead to the same decision. What follows them all alike is another unit's doing.
// The rest is their own, as when Choose only notes an errand and Next gives the order.
func credit(rivals []*effect) {
	common, differ, parts := rivals[0].later, false, true
	for _, e := range rivals {
		common = without(common, without(common, e.later))
		differ = differ || e.possible != rivals[0].possible
	}
	for _, e := range rivals {
		if len(e.orders) == 0 {
			e.orders = without(e.later, common)
		}
		// The next decision is a part of this order only if every rival leaves one that is begun and not ended.
		parts = parts && len(e.orders) == 0 && strings.Index(e.possible, unknown) > 0
	}
	for _, e := range rivals {
		if !differ || !parts {
			e.possible = ""
		}
	}
}

// How many decisions possibleOrder looks ahead, and how many actions it tries in each.
const mostParts, samples = 3, 5

// possibleOrder returns the words that the next order has, whichever way its remaining decisions go.
func (t *tracer) possibleOrder(parts int) (order string) {
	var obs env.Observation
	t.controls.Observe(&obs)
	before, tries := ordersOn(t.seat), min(len(obs.Actions), samples)
	for i := range tries {
		t.controls.Try(int(obs.Actions[i*(len(obs.Actions)-1)/max(tries-1, 1)]), func(had, has int) {
			due := false
			if has == had {
				_, due = t.controls.Next()
			}
			found := cmp.Or(added(before, ordersOn(t.seat))...)
			if found == "" && due && parts > 1 {
				found = t.possibleOrder(parts - 1)
			}
			order = blend(cmp.Or(order, found), cmp.Or(found, order))
		})
	}
	return order
}
