package meanmax

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

// Order is one line of an answer. Push, Accelerate and Cast make one, and Order{Looter: kind} waits.
type Order struct {
	Looter Kind
	Skill  bool
	Power  int
	Target plane.Vec // in whole numbers

	from plane.Vec // where the looter is, without which Gap could not tell the direction of a push
}

// Push is the order to drive toward a point, with a power of up to MaxPower.
func (p *Piece) Push(to plane.Vec, power int) Order {
	if power <= 0 {
		return Order{Looter: p.Kind}
	}
	if power > MaxPower {
		power = MaxPower
	}
	return Order{Looter: p.Kind, Power: power, Target: to.Round(), from: p.Pos}
}

// Accelerate is the order that comes nearest to a change of velocity. It aims at a point that is near enough to draw.
func (p *Piece) Accelerate(change plane.Vec) Order {
	return p.Push(p.Pos.Add(change.Unit().Scale(1500)), int(math.Round(change.Len()*p.Mass)))
}

// Steer is the order that makes for a point, and eases off so as to be there in about so many turns.
func (p *Piece) Steer(to plane.Vec, turns float64) Order {
	return p.Accelerate(p.Disc.Steer(to, turns, MaxPower/p.Mass))
}

// Cast is the order to use a looter's skill at a point.
func (p *Piece) Cast(at plane.Vec) Order {
	return Order{Looter: p.Kind, Skill: true, Target: at.Round()}
}

// force is the push that an order gives.
func (o Order) force() plane.Vec { return o.Target.Sub(o.from).Unit().Scale(float64(o.Power)) }

// Gap makes Order an env.Approximate. Pushes differ by their forces, and skills by their targets.
// A looter that casts does not push, so waiting is the push that comes nearest to a skill.
func (o Order) Gap(wanted Order) float64 {
	switch {
	case o.Looter != wanted.Looter || o.Skill && !wanted.Skill:
		return math.Inf(1)
	case o.Skill:
		return 1 + o.Target.Dist(wanted.Target)
	case wanted.Skill:
		return EffectRadius + float64(o.Power)
	}
	return 1 + o.force().Dist(wanted.force())
}

// answer has the order on each line, whatever the sequence that they were given in.
type answer [3]*Order

var idle Order

func lineUp(orders []Order) answer {
	lines := answer{&idle, &idle, &idle}
	for i := range orders {
		lines[orders[i].Looter] = &orders[i]
	}
	return lines
}

// Lines is 3 in every league: a line each for the reaper, the destroyer and the doof.
func (s *State) Lines(int) int { return 3 }

// WriteOrders writes a line for each looter. One that has no order waits.
func (s *State) WriteOrders(out *env.Writer, _ int, orders []Order) {
	for _, o := range lineUp(orders) {
		switch x, y := int(o.Target.X), int(o.Target.Y); {
		case o.Skill:
			out.Word("SKILL").Int(x, y).End()
		case o.Power > 0:
			out.Int(x, y, o.Power).End()
		default:
			out.Word("WAIT").End()
		}
	}
}

// orderPattern spells out SKILL's S and K, which (?i) would also match outside ASCII. An _ stands for white space.
var orderPattern = regexp.MustCompile(strings.NewReplacer("_", `[ \t\v\f\r]+`, "#", `(-?\d{1,9})`).Replace(
	`^(?:#_#_(\d{1,9})|[Ss][Kk](?i:ILL)_#_#|(?i:WAIT))(?:_([^\r\x{85}\x{2028}\x{2029}]+))?$`))

// ReadOrder reads a looter's line, with the message that may follow the order.
func (p *Piece) ReadOrder(line string) (order Order, message string, err error) {
	match := orderPattern.FindStringSubmatch(strings.TrimRight(line, " \t\v\f\r\n"))
	if match == nil {
		return order, "", fmt.Errorf("invalid order %.50q: want X Y POWER, SKILL X Y or WAIT", line)
	}
	number := func(group int) float64 {
		n, _ := strconv.Atoi(match[group]) // a group that took no part gives 0
		return float64(n)
	}
	if match[4] != "" {
		return p.Cast(plane.Vec{X: number(4), Y: number(5)}), match[6], nil
	}
	return p.Push(plane.Vec{X: number(1), Y: number(2)}, int(number(3))), match[6], nil
}

// ReadOrders ignores the line of a looter that the league lacks. The orders before a bad line still count.
func (s *State) ReadOrders(lines []string, player int) ([]Order, error) {
	orders := make([]Order, 0, len(lines))
	for kind, line := range lines[:s.Looters()] {
		order, _, err := s.Looter(player, Kind(kind)).ReadOrder(line)
		if err != nil {
			return orders, err
		}
		orders = append(orders, order)
	}
	return orders, nil
}
