package uttt

import "github.com/broadside/broadside/env"

// Encoder2 is the feature set uttt/2, which suits a shallow network. Its decisions and actions are Encoder's.
type Encoder2 struct{}

// Next asks for one decision a turn.
func (*Encoder2) Next(_ *Match, plan *env.Plan[int]) (int, bool) { return 0, plan.Key == env.NoKey }

// Observe gives the features of all the position's parts, and the moves that are offered.
func (*Encoder2) Observe(m *Match, _ *env.Plan[int], obs *env.Observation) {
	var parts [targetPart + 1]uint64
	p := partedPosition{position{&m.State}}
	for _, part := range p.AppendParts(parts[:0]) {
		obs.Features = p.AppendFeatures(obs.Features, part)
	}
	m.offer(obs)
}

// Choose makes the move.
func (*Encoder2) Choose(_ *Match, plan *env.Plan[int], action int) { plan.Add(action) }

// Position implements env.Positioner.
func (*Encoder2) Position(m *Match) env.Position { return partedPosition{position{&m.State}} }

// partedPosition is an env.Parted. A part has six fields of nine bits, the mover's first wherever there is a pair, and then a tag.
type partedPosition struct{ position }

// The places of the parts. The nine small boards come first, each with its marks, its roles and the exits of its cells.
const (
	largePart  = 9  // the boards that each player has won, and those that each can win
	threatPart = 10 // the boards on which each has a threat, and how much those matter
	targetPart = 11 // the marks and roles of the board that the mover is sent to, and what each move there offers
)

// A part's tag is 1 more than its place. The target's has its board added, or anyBoard.
const (
	half     = 3 * 9
	tagShift = 2 * half
	anyBoard = 9
)

func tag(place int) uint64 { return uint64(place+1) << tagShift }

func pack(a, b, c grid) uint64 { return uint64(a) | uint64(b)<<9 | uint64(c)<<18 }

func field(part uint64, n int) grid { return grid(part>>(9*n&63)) & wholeGrid }

// eachField has the lowest bit of three fields. Multiplying by it repeats a grid in each.
const eachField = 1 | 1<<9 | 1<<18

// nibbles moves each square of a set to a group of four bits, so that nine numbers can be added at once.
var nibbles = func() (table [512]uint64) {
	for set := 1; set < len(table); set++ {
		table[set] = table[set/2]<<4 | uint64(set&1)
	}
	return table
}()

// roleNibbles has the role of each small board.
func (o outlook) roleNibbles() uint64 {
	return nibbles[o.line&wholeGrid] + nibbles[o.pair&wholeGrid] + nibbles[o.deciding&wholeGrid]
}

func (p partedPosition) AppendParts(dst []uint64) []uint64 {
	me, you := p.turn&1, ^p.turn&1
	own, other := &p.marks[me], &p.marks[you]
	mine, yours := p.outlook(int(me)), p.outlook(int(you))
	myThreats, yourThreats := p.threats[me], p.threats[you]
	rolePairs := mine.roleNibbles()*roles + yours.roleNibbles()
	exits := pack(wholeGrid&^p.open, myThreats&mine.deciding, yourThreats&yours.deciding) << half
	dst = append(dst, make([]uint64, targetPart+1)...)
	parts := (*[targetPart + 1]uint64)(dst[len(dst)-targetPart-1:])
	for board, open := 0, uint64(p.open); board < largePart; board, open, rolePairs = board+1, open>>1, rolePairs>>4 {
		a, b := uint64(own[board]), uint64(other[board])
		context := rolePairs&15<<18 | exits&^((a|b)*(eachField<<half))
		parts[board] = tag(board) | a | b<<9 | context&-(open&1) // a closed board has none, so that it never changes
	}
	parts[largePart] = tag(largePart) | pack(p.won[me], p.won[you], 0) | pack(p.winnable[me], p.winnable[you], 0)<<half
	parts[threatPart] = tag(threatPart) | mine.threatGrids(myThreats) | yours.threatGrids(yourThreats)<<half
	if board := first(p.target); p.target == 1<<board {
		// The two low bits of an offer: a role if the other player has a threat there, and otherwise a block or a free move.
		low := yourThreats&(yours.line^yours.pair^yours.deciding) | myThreats&^yourThreats
		high := yourThreats&yours.pair | wholeGrid&^p.open
		offers := pack(low, high, yourThreats) & (uint64(p.empty(board)) * eachField)
		parts[targetPart] = tag(targetPart+board) | parts[board]&(1<<half-1) | offers<<half
	} else {
		parts[targetPart] = tag(targetPart+anyBoard) | pack(mine.worst(myThreats), yours.worst(yourThreats), 0)
	}
	return dst
}

func (o outlook) threatGrids(threats grid) uint64 {
	return pack(threats, threats&o.pair, threats&o.deciding)
}

// worst is the highest level among some threats.
func (o outlook) worst(threats grid) grid {
	return flag(threats) + flag(threats&o.pair) + flag(threats&o.deciding)
}
