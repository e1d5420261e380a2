package uttt

func (partedPosition) AppendFeatures(dst []uint16, part uint64) []uint16 {
	switch place := int(part>>tagShift) - 1; {
	case place < largePart:
		return appendBoard(dst, place, part)
	case place == largePart:
		return appendLarge(dst, &State{won: [2]grid{field(part, 0), field(part, 1)}, winnable: [2]grid{field(part, 3), field(part, 4)}})
	case place == threatPart:
		return appendThreats(dst, part)
	case place == targetPart+anyBoard:
		return append(dst, uint16(f2FreeMove)+field(part, 0)*threatLevels+field(part, 1))
	default:
		return appendTarget(dst, place-targetPart, part)
	}
}

// level counts the grids, among the three that are packed lowest, that have a square.
func level(grids uint64, square int) int {
	grids >>= square & 15
	return int(grids&1 + grids>>9&1 + grids>>18&1)
}

// tally counts a set's squares, up to one less than a limit.
func tally(set grid, limit int) int {
	if count := int(about(set).count); count < limit {
		return count
	}
	return limit - 1
}

func gripPair(own, other grid) int {
	return int(sightOf(own, other).grip*grips + sightOf(other, own).grip)
}

// useGrids has the cells that would at least make a threat, and those that would win.
func useGrids(own, other grid) uint64 {
	wins := about(own).completing
	return pack(sightOf(own, other).building|wins, wins, 0)
}

func appendBoard(dst []uint16, board int, part uint64) []uint16 {
	own, other := field(part, 0), field(part, 1)
	empty := wholeGrid ^ own ^ other
	if won := flag(about(own).lined) + 2*flag(about(other).lined); won != 0 || empty == 0 {
		return append(dst, uint16(f2Board+board*boardStates+grips*grips)+won)
	}
	pair := gripPair(own, other)
	dst = append(dst, uint16(f2Board+board*boardStates+pair), uint16(f2Stake+int(field(part, 2))*grips*grips+pair))
	mine, yours := useGrids(own, other), useGrids(other, own)
	for ; empty != 0; empty &= empty - 1 {
		cell := first(empty)
		use := level(mine, cell)*uses + level(yours, cell)
		dst = append(dst, uint16(f2Cell+(9*board+cell)*uses*uses+use))
		if level(part>>half, cell) > 0 {
			dst = append(dst, uint16(f2Exit+use*exitKinds)+field(part, 4)>>cell&1+field(part, 5)>>cell&1*2)
		}
	}
	return dst
}

func appendThreats(dst []uint16, part uint64) []uint16 {
	for boards := field(part, 0) | field(part, 3); boards != 0; boards &= boards - 1 {
		board := first(boards)
		dst = append(dst, uint16(f2Threat+(board*threatLevels+level(part, board))*threatLevels+level(part>>half, board)))
	}
	for side := 0; side < 2; side++ {
		all, pair, deciding := field(part, 3*side), field(part, 3*side+1), field(part, 3*side+2)
		dst = append(dst, uint16(f2Threats+((side*several+tally(all, several))*few+tally(pair, few))*few+tally(deciding, few)))
	}
	return dst
}

var gripUrgency = [grips]int{gripNear: 1, gripThreat: 2, gripDouble: 2}

func appendTarget(dst []uint16, board int, part uint64) []uint16 {
	own, other := field(part, 0), field(part, 1)
	urgency := gripUrgency[sightOf(own, other).grip]*urgencies + gripUrgency[sightOf(other, own).grip]
	dst = append(dst, uint16(f2Target+board), uint16(f2TargetGrips+gripPair(own, other)),
		uint16(f2TargetRole+int(field(part, 2))*urgencies*urgencies+urgency))
	wins := about(own).completing
	blocks := about(other).completing | wins
	effect := pack(sightOf(own, other).building|blocks, blocks, wins)
	for cells := wholeGrid ^ own ^ other; cells != 0; cells &= cells - 1 {
		cell := first(cells)
		offer := field(part, 3)>>cell&1 + field(part, 4)>>cell&1*2 + field(part, 5)>>cell&1*3
		dst = append(dst, uint16(f2Move+(cell*effects+level(effect, cell))*offers)+offer)
	}
	return dst
}

// appendLarge describes the large board for player 0.
func appendLarge(dst []uint16, s *State) []uint16 {
	progress := func(player int, line grid) int {
		if won := int(about(line & s.won[player]).count); line&^(s.won[player]|s.winnable[player]) == 0 {
			return 1 + won - won/3
		}
		return 0
	}
	for i, line := range &lines {
		dst = append(dst, uint16(f2Line+(i*lineStates+progress(0, line))*lineStates+progress(1, line)))
	}
	mine, yours, left := s.outlook(0), s.outlook(1), s.winnable[0]|s.winnable[1]
	for boards := left; boards != 0; boards &= boards - 1 {
		board := first(boards)
		dst = append(dst, uint16(f2Role+(board*roles+mine.role(board))*roles+yours.role(board)))
	}
	return append(dst, uint16(f2Lead+leadState(s.won[0], s.won[1], mine, yours)),
		uint16(f2Reach+(tally(s.won[0], several)*several+tally(s.won[1], several))*10+int(about(left).count)))
}
