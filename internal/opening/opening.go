// Package opening keeps the games of a match apart: it draws the seeded random
// openings that they start from, and tells a repeated game from a new one.
package opening

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// MaxTurns bounds an opening's length.
const MaxTurns = 1000

// Draw tries far more openings than Check does, so a length that passes is seldom cut short on another map.
const checkAttempts, drawAttempts = 200, 5000

// Opening holds the action of each active unit, by turn and player.
type Opening [][env.MaxPlayers][env.MaxUnits]uint16

// Check says what is wrong with a length, such as that random games from the setup seldom outlast it.
func Check(spec env.Spec, setup env.Setup, turns int) error {
	o, err := draw(spec, setup, turns, checkAttempts)
	if err == nil && len(o) < turns {
		return fmt.Errorf("an opening of %d moves is too long: random games of %s are over by then", turns, spec.Name)
	}
	return err
}

// Draw returns so many turns of random legal actions, after which the game is not over. On a map whose games end
// sooner, it returns the longest that it finds. The setup alone determines them, so all games of a pair get the same.
func Draw(spec env.Spec, setup env.Setup, turns int) (Opening, error) {
	return draw(spec, setup, turns, drawAttempts)
}

func draw(spec env.Spec, setup env.Setup, turns, attempts int) (longest Opening, err error) {
	if turns < 0 || turns > MaxTurns {
		return nil, fmt.Errorf("an opening has from 0 to %d moves, not %d", MaxTurns, turns)
	}
	if turns == 0 {
		return nil, nil
	}
	game, rng := spec.NewGame(), env.Rand(^setup.Seed) // not the stream that a game would seed for its map
	for ; attempts > 0 && len(longest) < turns; attempts-- {
		if err := game.Reset(setup); err != nil {
			return nil, err
		}
		if o := playAtRandom(game, spec.Players, turns, &rng); len(o) > len(longest) {
			longest = o
		}
	}
	return longest, nil
}

// playAtRandom leaves out a turn that ends the game.
func playAtRandom(game env.Game, players, turns int, rng *env.Rand) Opening {
	o := make(Opening, turns)
	var obs env.Observation
	var legal []uint16
	for turn := range turns {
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
		if game.Done() {
			return o[:turn]
		}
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
