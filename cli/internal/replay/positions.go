package replay

import (
	"errors"

	"github.com/broadside/broadside/env"
)

// Positions returns the game before each turn, and then as it ends. After a
// forfeit that is as it stood when the answer failed. With a *Mismatch it still
// returns the positions that agree with the record.
func (r *Replay) Positions() ([]env.Game, error) {
	var positions []env.Game
	end, err := r.Play(func(_ int, game env.Game) error {
		positions = append(positions, game.Clone())
		return nil
	})
	if end != nil && r.Faulted() && len(positions) == len(r.Turns) && len(positions) > 0 {
		end = positions[len(positions)-1].Clone()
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
		_, err := r.dump.follow(r.dump.answers, len(r.Turns), visit)
		return unlessStopped(err)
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
