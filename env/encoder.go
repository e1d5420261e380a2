package env

// Encoder shows a State to a network as a sequence of decisions, and turns its actions into orders.
//
// Each player has its own Encoder, which starts a game as a zero value. Its
// fields are that player's memory, such as each unit's errand or the parts of
// an unfinished order. Assignment copies it, unless it is a Copier.
type Encoder[S, O any] interface {
	// Next returns the key of the next decision that is due, or false when the answer is whole. Keys are not
	// negative, differ within a turn, and mean the same from turn to turn, as a unit's number does.
	// Next may add orders that need no decision.
	Next(s *S, plan *Plan[O]) (key int, due bool)
	// Observe adds the features of the decision plan.Key to an empty observation, and at least one action.
	Observe(s *S, plan *Plan[O], obs *Observation)
	// Choose carries out one of those actions. It may add orders, but not change earlier ones.
	Choose(s *S, plan *Plan[O], action int)
}

// Plan is a player's answer so far.
type Plan[O any] struct {
	Player int
	Key    int // of the latest decision, or NoKey before the first of the turn
	Orders []O
}

// NoKey is a Plan's Key before its first decision.
const NoKey = -1

// Add gives an order.
func (p *Plan[O]) Add(order O) { p.Orders = append(p.Orders, order) }

// Each is the whole of a Next whose turns have a decision for each key from 0 to count-1.
func (p *Plan[O]) Each(count int) (key int, due bool) { return p.Key + 1, p.Key+1 < count }

// Positioner is an Encoder that can make tree search faster and surer. It has
// no memory, and takes one decision a turn, whose key is 0.
type Positioner[S any] interface {
	// Position returns a Position that plays on s itself.
	Position(s *S) Position
}

// Position is a turn-based game as tree search needs it. Its results are player 0's: 1, 0 or -1.
type Position interface {
	// Mover is the player whose turn it is.
	Mover() int
	// AppendMoves appends the mover's legal actions, of which it may leave out
	// those that are certain to be no better than one that it keeps.
	AppendMoves(dst []int32) []int32
	// Play is Choose, and then Step.
	Play(action int)
	// Verdict is the result with best play, if that is plain to see. It is always known once the game is over.
	Verdict() (result int, known bool)
	// Playout finishes the game with random moves.
	Playout(dice *Rand) (result int)
	// Key is a hash of all that matters to the rest of the game.
	Key() uint64
}

// Parted is a Position whose features come in parts, of which a move changes few. A shallow
// network keeps the sum of each part's rows, so a part costs no more than one feature.
type Parted interface {
	// AppendParts appends the parts that the mover sees, each at the same place as in other positions. None is 0.
	// The two that change most often should come last.
	AppendParts(dst []uint64) []uint64
	// AppendFeatures appends a part's features, which depend on nothing else. Together they are what Observe gives.
	AppendFeatures(dst []uint16, part uint64) []uint16
}

// encoderPointer lets generic code make an Encoder and call its methods.
type encoderPointer[S, O, E any] interface {
	*E
	Encoder[S, O]
}
