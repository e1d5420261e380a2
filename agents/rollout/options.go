package rollout

import (
	"math"

	"github.com/broadside/broadside/env"
)

// doubt is how many imaginary rollouts, no better or worse than the first leader's, every action starts with.
const doubt = 3

// decision is one of those that a player takes this turn.
type decision struct {
	key     int
	options []option
	odds    float32 // the sum of its options'
	leader  *option
	planned *option // for the rollout under way, or nil to leave it to the dice
}

// option is an action that a decision might take.
type option struct {
	action     int
	gap        float32 // its logit, less the highest
	odds       float32 // e to the power of that
	prior      float32
	sum, tries float32 // of its results, measured from the first leader's
	squares    float32 // the sum of their squared distances from the mean
	rollouts   int
	scenario   uint64 // the last that it was tried on
}

func (o *option) mean() float32  { return o.sum / o.tries }
func (o *option) merit() float32 { return o.mean() + o.prior }

func (o *option) add(result float32) {
	o.sum, o.tries, o.rollouts = o.sum+result, o.tries+1, o.rollouts+1
	miss := result - o.mean()
	o.squares += miss * miss
}

// draw returns an action as the policy would, without running it again.
func (d *decision) draw(roll env.Rand) int {
	i, rest := 0, d.odds*float32(roll>>40)/(1<<24)
	for ; i < len(d.options)-1 && rest >= d.options[i].odds; i++ {
		rest -= d.options[i].odds
	}
	return d.options[i].action
}

// promote makes o the leader if it has overtaken the old one.
func (d *decision) promote(o *option) bool {
	old := d.leader
	if o.merit() <= old.merit() {
		return false
	}
	// The gap between the two is known as well as the challenger's results are.
	old.sum, old.tries, old.squares = old.mean()*o.tries, o.tries, o.squares
	d.leader = o
	return true
}

// list takes a player's decisions in turn, each by its leader, and lists their options.
// For the agent's own player, that sets the answer on the seat.
func (a *agent) list(player int) {
	var side env.Side = a.controls
	if player == a.own {
		a.controls.Rewind()
	} else {
		side = a.controls.Imagine(a.rng).Side(player)
	}
	answer, count := a.answers[player], 0
	for ; side != nil; count++ {
		key, due := side.Next()
		if !due {
			break
		}
		answer = bringForward(answer, count, key)
		side.Observe(&a.obs)
		a.rng = a.dice.For(&a.obs)
		a.listOptions(&answer[count], player)
		side.Choose(answer[count].leader.action)
	}
	a.answers[player] = answer[:count]
}

// bringForward moves the decision with a key to a place in an answer. It adds one if there is none.
func bringForward(answer []decision, place, key int) []decision {
	i := place
	for i < len(answer) && answer[i].key != key {
		i++
	}
	if i == len(answer) {
		if i == cap(answer) {
			answer = append(answer, decision{})
		}
		answer = answer[:i+1]
		answer[i] = decision{key: key, options: answer[i].options[:0]}
	}
	answer[place], answer[i] = answer[i], answer[place]
	return answer
}

// listOptions gives a decision the actions of a.obs. What is known of them is kept if they are the same as before.
func (a *agent) listOptions(d *decision, player int) {
	same := len(d.options) == len(a.obs.Actions)
	for i := 0; same && i < len(d.options); i++ {
		same = d.options[i].action == int(a.obs.Actions[i])
	}
	if same {
		return
	}
	former := -1
	if d.leader != nil {
		former = a.obs.Index(d.leader.action)
	}
	if a.net != nil {
		a.net.Run(&a.obs)
	}
	d.options = d.options[:0]
	for i, action := range a.obs.Actions {
		d.options = append(d.options, option{action: int(action), tries: doubt})
		if a.net != nil {
			d.options[i].gap = a.net.Logit(i)
		}
	}
	if a.coach != nil && player == a.own {
		a.coach.favour(&a.player, d)
	}
	best := 0
	d.odds = 0
	for i := range d.options {
		o := &d.options[i]
		o.odds = float32(math.Exp(float64(o.gap)))
		d.odds += o.odds
		// The floor lets rollouts overrule a policy that is sure of itself.
		o.prior = float32(a.Prior * math.Max(float64(o.gap), -10))
		if o.gap > d.options[best].gap {
			best = i
		}
	}
	if former >= 0 {
		best = former
	}
	d.leader = &d.options[best]
}
