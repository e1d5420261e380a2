package env

import "math"

// Approximate is an order that can say how far it is from another, such as a shot at the next cell.
// Without it, an action comes near an answer only by giving the very same order.
type Approximate[O any] interface {
	// Gap is above 0, and is +Inf if the order cannot stand for the wanted one at all.
	Gap(wanted O) float64
}

const (
	// lookAhead is the most decisions that Nearest takes in a row to see what order comes of them.
	lookAhead = 4
	unrelated = 1e12 // the gap of an order that is like none in the answer
)

// trial is the scratch space of one level of Nearest's search.
type trial[E any] struct {
	memory E
	obs    Observation
}

// miss is how far an action is from an answer. Of two with the same gap, the one whose order comes sooner is better.
type miss struct {
	gap   float64
	delay int
}

func (m miss) less(other miss) bool {
	return m.gap < other.gap || m.gap == other.gap && m.delay < other.delay
}

func (c *controls[S, O, E]) Nearest(obs *Observation, answer Seat) (action int, exact bool) {
	if c.trials == nil {
		c.trials = new([lookAhead]trial[E])
	}
	// The orders that have been given are struck from the wanted ones.
	var buffer [16]O
	wanted := append(buffer[:0], answer.(*SeatOf[S, O]).Orders...)
	for _, order := range c.seat.Orders {
		if i, gap := closest(order, wanted); gap < unrelated {
			wanted = append(wanted[:i], wanted[i+1:]...)
		}
	}
	action, least := c.try(obs, wanted, 0)
	return action, least.gap == 0
}

// try takes each action in turn, and takes it back.
func (c *controls[S, O, E]) try(obs *Observation, wanted []O, depth int) (best int, least miss) {
	plan, saved := &c.seat.Plan, &c.trials[depth].memory
	key, given := plan.Key, len(plan.Orders)
	c.copy(saved, &c.memory)
	least.gap = math.Inf(1)
	for _, action := range obs.Actions {
		c.Choose(int(action))
		if m := c.judge(given, wanted, depth); m.less(least) {
			best, least = int(action), m
		}
		plan.Key, plan.Orders = key, plan.Orders[:given]
		c.copy(&c.memory, saved)
		if least == (miss{}) { // nothing comes nearer
			break
		}
	}
	return best, least
}

// judge weighs the orders that a choice has added. If there are none yet, it looks at the decisions that follow.
func (c *controls[S, O, E]) judge(given int, wanted []O, depth int) (m miss) {
	due := true
	if !c.traits.Independent {
		_, due = c.Next()
	}
	added := c.seat.Orders[given:]
	for _, order := range added {
		i, gap := closest(order, wanted)
		m.gap, m.delay = m.gap+gap, m.delay+i
	}
	switch {
	case !due && len(wanted) > len(added):
		m.gap += unrelated / 2 * float64(len(wanted)-len(added))
	case !due || len(added) > 0:
	case c.traits.Independent || depth+1 == lookAhead:
		m.delay = math.MaxInt32
	default:
		next := &c.trials[depth].obs
		c.Observe(next)
		_, m = c.try(next, wanted, depth+1)
		m.delay += len(wanted)
	}
	return m
}

// closest finds the wanted order that one stands for best.
func closest[O comparable](order O, wanted []O) (index int, least float64) {
	least = unrelated
	for i, other := range wanted {
		if order == other {
			return i, 0
		}
	}
	if approximate, ok := any(order).(Approximate[O]); ok {
		for i, other := range wanted {
			if gap := approximate.Gap(other); gap < least {
				index, least = i, gap
			}
		}
	}
	return index, least
}
