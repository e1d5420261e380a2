package uttt

// A player's grip on a small board.
const (
	gripNone   = iota // every line is blocked
	gripFar           // three marks away
	gripNear          // two marks away
	gripThreat        // one mark away
	gripDouble        // one mark away, in several ways
	grips
)

// What a small board would do for a player on the large one.
const (
	roleNone     = iota // no line through it is possible
	roleLine            // some line is
	rolePair            // it would make two in a possible line
	roleDeciding        // it would complete a line
	roles
)

// sight is what a small board holds for one player.
type sight struct {
	grip     uint8
	building grid // the empty cells that would make a threat
}

// ternary reads a set's bits as digits in base 3, so that two sets that share no square index one small table.
var ternary = func() (table [512]uint16) {
	for set := 1; set < len(table); set++ {
		table[set] = 3*table[set/2] + uint16(set&1)
	}
	return table
}()

var sights = func() (table [19683]sight) {
	for mine := grid(0); mine <= wholeGrid; mine++ {
		for yours := grid(0); yours <= wholeGrid; yours++ {
			if mine&yours == 0 {
				table[ternary[mine]+2*ternary[yours]] = newSight(mine, yours)
			}
		}
	}
	return table
}()

func newSight(mine, yours grid) (s sight) {
	for _, line := range lines {
		if line&yours == 0 && about(line&mine).count == 1 {
			s.building |= line &^ mine
		}
	}
	switch winning := about(about(mine).completing &^ yours).count; {
	case winning > 1:
		s.grip = gripDouble
	case winning == 1:
		s.grip = gripThreat
	case s.building != 0:
		s.grip = gripNear
	case about(^yours).lined != 0:
		s.grip = gripFar
	}
	return s
}

func sightOf(mine, yours grid) sight {
	return sights[ternary[mine&wholeGrid]+2*ternary[yours&wholeGrid]]
}

// outlook has the small boards that reach each role or a higher one, for a player.
type outlook struct{ line, pair, deciding grid }

func (s *State) outlook(player int) outlook {
	won, possible := s.won[player&1], s.won[player&1]|s.winnable[player&1]
	o := outlook{line: about(possible).lined, deciding: about(won).completing & possible}
	o.pair = sightOf(won, wholeGrid&^possible).building | o.deciding
	return o
}

func (o outlook) role(board int) int {
	board &= 15
	return int(o.line>>board&1 + o.pair>>board&1 + o.deciding>>board&1)
}
