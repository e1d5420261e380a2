package replay

import (
	"errors"

	"github.com/broadside/broadside/env"
)

// Positions returns the game before each turn, and then as it ends. If a forfeit
// ended it, that is as it stood when the answer failed. With a *Mismatch it still
// returns the positions that agree with the record.
func (r *Replay) Positions() ([]env.Game, error) {
	var positions []env.Game
	end, err := r.Play(func(_ int, game env.Game) error {
		positions = append(positions, game.Clone())
		return nil
	})
	if last := len(positions) - 1; end != nil && last >= 0 && r.Faulted() && end.Turn() == positions[last].Turn() {
		end = positions[last].Clone()
	}
	if end != nil {
		positions = append(positions, end)
	}
	return positions, err
}

// SeatVisitor is shown a player's seat before a turn, counted from 1. It may
// choose moves there: the recorded ones replace them. It may return ErrStop.
type SeatVisitor func(turn int, seat env.Seat) error

// Follow shows visit the player's seat on each turn on which it moves. It is
// one seat throughout, as an agent with a memory expects.
func (r *Replay) Follow(player int, visit SeatVisitor) error {
	if r.IsDump() {
		if player != 0 {
			return nil
		}
		return unlessStopped(r.dump.follow(r.dump.answers, func(c *cursor) error { return visit(c.turn, c.seat) }))
	}
	_, err := r.Play(func(turn int, game env.Game) error {
		if game.Lines(player) == 0 {
			return nil
		}
		return visit(turn, game.Seat(player))
	})
	return err
}

func unlessStopped(err error) error {
	if errors.Is(err, ErrStop) {
		return nil
	}
	return err
}
