package envtest

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// checkBoard checks what the gym takes from a Picture and a Board. It draws seats that wait, and the end, too.
func checkBoard(t *trial) error {
	inspect := func(g *table) error {
		for player := range t.spec.Players {
			if err := t.checkDrawings(g, player); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		return nil
	}
	return inspect(t.play(inspect))
}

func (t *trial) checkDrawings(g *table, player int) error {
	board, seat := t.spec.Board, g.Seat(player)
	if t.spec.Picture != nil {
		t.spec.Picture(seat)
	}
	if board == nil {
		return nil
	}
	if err := checkMarks(board, board.AppendMarks(nil, seat)); err != nil || !seat.Moves() {
		return err
	}
	if full := board.FullActions; full.Encoder != nil {
		controls, seat, dice := full.NewControls(), seat.Clone(), g.dice
		controls.Begin(seat)
		(&trial{set: full}).decide(controls, &dice)
		if err := submit(g.Clone(), player, seat); err != nil {
			return fmt.Errorf("with the Board's FullActions, %w", err)
		}
	}
	if board.Reflect == nil {
		return nil
	}
	return t.checkMirror(g, player)
}

func checkMarks(board *env.Board, marks []env.Mark) error {
	marked := make([]bool, len(board.Planes)*board.Height*board.Width)
	for _, mark := range marks {
		switch inRange := mark.Value >= 0 && mark.Value <= 1; {
		case int64(mark.Index) >= int64(len(marked)):
			return fmt.Errorf("AppendMarks gives the index %d, but the Board's planes have %d cells", mark.Index, len(marked))
		case !inRange:
			return fmt.Errorf("AppendMarks gives cell %d the value %v, want 0 to 1", mark.Index, mark.Value)
		case marked[mark.Index]:
			return fmt.Errorf("AppendMarks lists cell %d twice", mark.Index)
		}
		marked[mark.Index] = true
	}
	return nil
}

// checkMirror checks that a seat is the image of its image, and that its answer is too.
func (t *trial) checkMirror(g *table, player int) error {
	board := t.spec.Board
	controls, seat := g.borrow(player)
	image, back, dice, again := seat.Clone(), seat.Clone(), g.dice, g.dice
	board.Reflect(seat, image)
	board.Reflect(image, back)
	seen, twin := describe(t.decide(controls, &dice)), g.controls[player].Clone()
	twin.Begin(back)
	if err := same("Reflect, applied twice, gives another seat", describe(t.decide(twin, &again)), seen); err != nil {
		return err
	}
	board.Follow(image, seat)
	board.Follow(back, image)
	return same("Follow, applied twice, gives another answer", answerOf(back), answerOf(seat))
}
