package envtest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/broadside/broadside/env"
)

// checkBoard checks what the gym takes from a seat that is an env.Board.
func checkBoard(t *trial) error {
	blank, isBoard := t.spec.NewSeat(t.setup.League).(env.Board)
	if !isBoard {
		return nil
	}
	layout := blank.Layout()
	return t.play(func() error {
		game := t.game.Clone()
		for player := range t.spec.Players {
			board, ok := game.Seat(player).(env.Board)
			switch {
			case !ok:
				return errors.New("the seat from NewSeat is an env.Board, but the game's own is not")
			case t.turn == 0 && !reflect.DeepEqual(board.Layout(), layout):
				return errors.New("the game's seat has another Layout than one from NewSeat")
			}
			board.AppendPicture(nil)
			if err := checkMarks(board.AppendMarks(nil), layout); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
			if err := t.chooseFull(game, player, len(layout.Actions)); err != nil {
				return fmt.Errorf("player %d: %w", player, err)
			}
		}
		game.Step()
		t.step(t.game)
		return nil
	})
}

func checkMarks(marks []env.Mark, layout env.Layout) error {
	marked := make([]bool, len(layout.Planes)*layout.Height*layout.Width)
	for _, mark := range marks {
		switch inRange := mark.Value >= 0 && mark.Value <= 1; {
		case int64(mark.Index) >= int64(len(marked)):
			return fmt.Errorf("a mark has the index %d, but the Layout's planes have %d cells", mark.Index, len(marked))
		case !inRange:
			return fmt.Errorf("mark %d has the value %v, want 0 to 1", mark.Index, mark.Value)
		case marked[mark.Index]:
			return fmt.Errorf("mark %d is listed twice", mark.Index)
		}
		marked[mark.Index] = true
	}
	return nil
}

// chooseFull answers with random legal actions of the full set, which the referee must accept.
func (t *trial) chooseFull(game env.Game, player, actions int) error {
	seat := game.Seat(player)
	if actions == 0 || !env.Moves(seat) {
		return nil
	}
	for unit := range t.spec.Units {
		if !seat.Active(unit) {
			continue
		}
		words := make([]uint64, (actions+63)/64)
		seat.(env.Board).LegalFull(unit, words)
		legal := (&env.Observation{Legal: words[0], Wide: words[1:]}).AppendLegal(nil)
		if len(legal) == 0 || int(legal[len(legal)-1]) >= actions {
			return fmt.Errorf("LegalFull allows unit %d the actions %v, want some of the Layout's %d",
				unit, legal, actions)
		}
		seat.(env.Board).ChooseFull(unit, int(legal[t.rng.Intn(len(legal))]))
	}
	if err := game.Answer(player, lines(answer(seat))); err != nil {
		return fmt.Errorf("an action that LegalFull allows is refused: %w", err)
	}
	return nil
}

// checkMirror checks that a seat that is an env.Mirror is the image of its image, and that it follows with a valid answer.
func checkMirror(t *trial) error {
	return t.playMovers(func(player int) error {
		game := t.game.Clone()
		seat, image, back := game.Seat(player), t.spec.NewSeat(t.setup.League), t.spec.NewSeat(t.setup.League)
		mirror, ok := seat.(env.Mirror)
		if !ok {
			return nil
		}
		mirror.Reflect(image)
		t.choose(image)
		mirror.Follow(image)
		image.(env.Mirror).Reflect(back)
		return cmp.Or(
			same("reflecting twice gives another seat", describeSide(back)+answer(back), describeSide(seat)+answer(seat)),
			game.Answer(player, lines(answer(seat))),
		)
	})
}
