// Package opening keeps the games of a match apart: it draws the seeded random
// openings that they start from, and tells a repeated game from a new one.
package opening

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// MaxTurns bounds an opening's length.
const MaxTurns = 1000

// attempts is how many openings may end the game before Draw gives up.
const attempts = 200

// Opening holds the action of each active unit, by turn and player.
type Opening [][env.MaxPlayers][env.MaxUnits]uint16

// Draw returns so many turns of random legal actions, after which the game is
// not over. The setup alone determines them, so both games of a pair get the same.
func Draw(spec env.Spec, setup env.Setup, turns int) (Opening, error) {
	if turns < 0 || turns > MaxTurns {
		return nil, fmt.Errorf("an opening has from 0 to %d moves, not %d", MaxTurns, turns)
	}
	if turns == 0 {
		return nil, nil
	}
	game, rng := spec.NewGame(), env.Rand(^setup.Seed) // not the stream that a game would seed for its map
	for range attempts {
		if err := game.Reset(setup); err != nil {
			return nil, err
		}
		if o := playAtRandom(game, spec.Players, turns, &rng); !game.Done() {
			return o, nil
		}
	}
	return nil, fmt.Errorf("an opening of %d moves is too long: random games of %s are over by then", turns, spec.Name)
}

func playAtRandom(game env.Game, players, turns int, rng *env.Rand) Opening {
	o := make(Opening, turns)
	var obs env.Observation
	var legal []uint16
	for turn := 0; turn < turns && !game.Done(); turn++ {
		for player := range players {
			seat := game.Seat(player)
			for unit := range env.MaxUnits {
				if seat.Active(unit) {
					seat.Observe(unit, &obs)
					legal = obs.AppendLegal(legal[:0])
					o[turn][player][unit] = legal[rng.Intn(len(legal))]
					seat.Choose(unit, int(o[turn][player][unit]))
				}
			}
		}
		game.Step()
	}
	return o
}

// Choose sets a player's actions for a turn of the opening, counted from 0, on
// one of the game's own seats. It does nothing for a player who waits.
func (o Opening) Choose(turn, player int, seat env.Seat) {
	for unit, action := range o[turn][player] {
		if seat.Active(unit) {
			seat.Choose(unit, int(action))
		}
	}
}
