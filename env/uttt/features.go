package uttt

import (
	"math/bits"

	"github.com/broadside/broadside/env"
)

// Encoder is the feature set uttt/1. The action 9*row+col marks that cell.
type Encoder struct{}

// Next asks for one decision a turn.
func (*Encoder) Next(_ *Match, plan *env.Plan[int]) (int, bool) { return 0, plan.Key == env.NoKey }

// Observe gives the features of the position, and the moves that are offered.
func (*Encoder) Observe(m *Match, _ *env.Plan[int], obs *env.Observation) {
	m.observe(obs)
	m.offer(obs)
}

func (m *Match) offer(obs *env.Observation) {
	offered := m.offered()
	obs.AllowBits(0, offered[0])
	obs.AllowBits(64, offered[1])
}

// Choose makes the move.
func (*Encoder) Choose(_ *Match, plan *env.Plan[int], action int) { plan.Add(action) }

// linesThrough has 1 in byte i if a square is on line i, so one sum totals all eight lines.
var linesThrough = func() (table [16]uint64) {
	for i, line := range lines {
		for ; line != 0; line &= line - 1 {
			table[first(line)] |= 1 << (8 * i)
		}
	}
	return table
}()

var (
	marksNeeded = [8]uint64{gripNone: 16, gripFar: 3, gripNear: 2, gripThreat: 1, gripDouble: 1}
	urgency     = [8]int{gripNear: 1, gripThreat: 2, gripDouble: 2}
)

// observe describes the position for the mover.
func (s *State) observe(obs *env.Observation) {
	if cap(obs.Features) < 256 {
		obs.Features = make([]uint16, 256)
	}
	list, n := (*[256]uint16)(obs.Features[:256]), uint8(0) // n cannot pass the end, which spares bounds checks
	add := func(feature int) {
		list[n] = uint16(feature)
		n++
	}
	addCells := func(block int, cells grid) {
		for ; cells != 0; cells &= cells - 1 {
			add(block + first(cells))
		}
	}
	me, you := s.turn&1, ^s.turn&1
	mine, yours := s.outlook(int(me)), s.outlook(int(you))
	var costs [2]uint64
	for board := 0; board < 9; board++ {
		own, other := s.marks[me][board], s.marks[you][board]
		if s.open>>board&1 == 0 {
			iWon, youWon := s.won[me]>>board&1, s.won[you]>>board&1
			add(fBoard + board*boardStates + grips*grips + int(iWon+2*youWon))
			costs[0] += linesThrough[board] * marksNeeded[gripNone] * uint64(1-iWon)
			costs[1] += linesThrough[board] * marksNeeded[gripNone] * uint64(1-youWon)
			continue
		}
		addCells(fMark+9*board, own)
		addCells(fMark+Cells+9*board, other)
		addCells(fWinningCell+9*board, about(own).completing&^other)
		addCells(fWinningCell+Cells+9*board, about(other).completing&^own)
		myGrip, yourGrip := sightOf(own, other).grip&7, sightOf(other, own).grip&7
		add(fBoard + board*boardStates + int(myGrip*grips+yourGrip))
		add(fRole + (mine.role(board)*roles+yours.role(board))*9 + urgency[myGrip]*3 + urgency[yourGrip])
		costs[0] += linesThrough[board] * marksNeeded[myGrip]
		costs[1] += linesThrough[board] * marksNeeded[yourGrip]
	}
	for player, cost := range costs {
		// Adding 127-lineCosts sets a byte's top bit just if it is over lineCosts.
		const ones = 0x0101010101010101
		for cheap := ^(cost + (127-lineCosts)*ones) & (128 * ones); cheap != 0; cheap &= cheap - 1 {
			line := bits.TrailingZeros64(cheap) / 8
			add(fLine + (player*8+line)*lineCosts + int(cost>>(8*line)&127) - 1)
		}
	}
	if board := first(s.target); s.target == 1<<board {
		add(fTarget + board)
		own, other := s.marks[me][board], s.marks[you][board]
		wins := about(own).completing
		blocks := about(other).completing | wins
		builds := sightOf(own, other).building | blocks
		for cells := s.empty(board); cells != 0; cells &= cells - 1 {
			cell := first(cells) & 15
			offer := int(s.threats[me]>>cell&1 + ^s.open>>cell&1*2)
			if s.threats[you]>>cell&1 != 0 {
				offer = 3 + yours.role(cell)
			}
			add(fMove + (cell*effects+int(builds>>cell&1+blocks>>cell&1+wins>>cell&1))*offers + offer)
		}
	} else {
		add(fFreeMove)
	}
	add(fLead + leadState(s.won[me], s.won[you], mine, yours))
	obs.Features = list[:n]
}

// leadState numbers the lead in small boards, and whether each player can still make a line.
func leadState(myBoards, yourBoards grid, mine, yours outlook) int {
	lead := int(about(myBoards).count) - int(about(yourBoards).count)
	return int(leadBuckets[lead+9])*4 + int(flag(mine.line)*2+flag(yours.line))
}

var leadBuckets = [19]uint8{0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 8, 8}
