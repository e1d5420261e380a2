package uttt

import (
	"fmt"

	"github.com/broadside/broadside/env/features"
)

// What a move does where it is made, and what it offers the other player.
const (
	effects = 4 // nothing, a threat, a block, a win
	offers  = 7 // a quiet board, one to block on, a free move, or a board to win, in each of the roles
)

const (
	boardStates = grips*grips + 3 // or won, lost or full
	lineCosts   = 6               // lines that need more marks are left out
)

var (
	sideAxis   = features.Labels("own", "enemy") // the mover comes first wherever there is a pair
	roleAxis   = features.Labels("none", "line", "pair", "deciding")
	squareAxis = features.Axis{Size: 9, Turn: turnSquare}
	// cellAxis runs through one small board after another.
	cellAxis = features.Axis{
		Size:  Cells,
		Label: func(i int) string { return cellName(actionAt(i/9, i%9)) },
		Turn:  func(symmetry, i int) int { return 9*turnSquare(symmetry, i/9) + turnSquare(symmetry, i%9) },
	}
	lineAxis = features.Axis{
		Size: len(lines), Turn: turnLine, Label: func(i int) string { return fmt.Sprintf("%d", about(lines[i]).squares[:3]) },
	}
	effectAxis = features.Labels("is quiet", "threatens", "blocks", "wins")
	offerAxis  = features.Labels(
		"a quiet board", "a block", "a free move", "a spare board", "a line's board", "a pair", "the game")
	leadAxis = features.Axis{Size: 9, Label: func(i int) string { return fmt.Sprintf("%+d", i-4) }}

	boardAxis  = features.Axis{Size: boardStates, Label: boardStateName}
	actionAxis = features.Axis{Size: Cells, Label: cellName, Turn: turnAction}
)

const leadName = "lead %s with lines possible %s/%s"

var layout = features.Layout{Name: "uttt/1", Units: 1, Symmetries: 8, Actions: actionAxis}

// Where each group of features starts.
var (
	fMark        = layout.Flags("mark", sideAxis, cellAxis).Named("%s mark %s").Most(Cells).Start
	fWinningCell = layout.Flags("winning cell", sideAxis, cellAxis).Named("%s winning cell %s").Most(Cells).Start
	fBoard       = layout.Flags("board", squareAxis, boardAxis).Named("board %s %s").Start
	fRole        = layout.Flags("role", roleAxis, roleAxis, features.Count(3), features.Count(3)).
			Named("a board with roles %s/%s and urgency %s/%s").Counting(9).Start
	fLine = layout.Flags("line", sideAxis, lineAxis, features.Range(1, lineCosts)).Named("%s line %s needs %s").Start
	fMove = layout.Flags("move", squareAxis, effectAxis, offerAxis).Named("cell %s %s and offers %s").Most(9).Start

	fTarget   = layout.Flags("target", squareAxis).Named("sent to board %s").Start
	fFreeMove = layout.Flags("free move").Start
	fLead     = layout.Flags("lead", leadAxis, features.Count(2), features.Count(2)).Named(leadName).Most(1).Start
)

func cellName(action int) string { return fmt.Sprint(action/9, " ", action%9) }

func boardStateName(state int) string {
	if state >= grips*grips {
		return []string{"full", "won", "lost"}[state-grips*grips]
	}
	names := []string{"none", "far", "near", "threat", "double"}
	return "grips " + names[state/grips] + "/" + names[state%grips]
}

// turnSquare applies one of the square's eight symmetries. Its bits flip the rows, flip the columns, and swap the two.
func turnSquare(symmetry, square int) int {
	row, col := square/3, square%3
	if symmetry&1 != 0 {
		row = 2 - row
	}
	if symmetry&2 != 0 {
		col = 2 - col
	}
	if symmetry&4 != 0 {
		row, col = col, row
	}
	return 3*row + col
}

func turnAction(symmetry, action int) int {
	return actionAt(turnSquare(symmetry, int(places[action].board)), turnSquare(symmetry, int(places[action].cell)))
}

func turnLine(symmetry, line int) (turned int) {
	var squares grid
	for _, square := range about(lines[line]).squares[:3] {
		squares |= 1 << turnSquare(symmetry, int(square))
	}
	for lines[turned] != squares {
		turned++
	}
	return turned
}
