package trollfarm

import (
	"math"

	"github.com/broadside/broadside/env"
)

// Verb is a kind of order, or of errand.
type Verb uint8

// The verbs.
const (
	Wait Verb = iota
	Harvest
	Chop
	Plant
	Pick
	Drop
	Mine
	Move
	Train
)

var verbNames = [...]string{"WAIT", "HARVEST", "CHOP", "PLANT", "PICK", "DROP", "MINE", "MOVE", "TRAIN"}

// String is the verb's word in the protocol.
func (v Verb) String() string { return verbNames[v] }

// Order is one piece of an answer. What its verb does not use is 0.
type Order struct {
	Verb   Verb
	Troll  int
	X, Y   int    // for Move
	Good   Good   // for Plant and Pick
	Design Design // for Train
}

// Gap lets one MOVE of a troll stand for another, by how far apart they aim.
func (o Order) Gap(wanted Order) float64 {
	if o.Verb != Move || wanted.Verb != Move || o.Troll != wanted.Troll {
		return math.Inf(1)
	}
	return math.Abs(float64(o.X-wanted.X)) + math.Abs(float64(o.Y-wanted.Y))
}

// Lines is 1, however many trolls a player has.
func (s *State) Lines(int) int { return 1 }

// WriteOrders writes the orders with semicolons between them.
func (s *State) WriteOrders(out *env.Writer, _ int, orders []Order) {
	for i, o := range orders {
		if i > 0 {
			out.Raw(";")
		}
		out.Word(o.Verb.String())
		switch o.Verb {
		case Wait:
		case Train:
			out.Int(o.Design.Speed, o.Design.Capacity, o.Design.Harvest, o.Design.Chop)
		case Move:
			out.Int(o.Troll, o.X, o.Y)
		case Plant, Pick:
			out.Int(o.Troll).Word(goodNames[least(int(o.Good), int(Wood))]) // the rules treat all but fruit alike
		default:
			out.Int(o.Troll)
		}
	}
	if len(orders) == 0 {
		out.Word("WAIT")
	}
	out.End()
}
