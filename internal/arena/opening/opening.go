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

// Opening holds the answers, by turn and player, each on a seat of its own. A player who waits has none.
type Opening [][env.MaxPlayers]env.Seat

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
	best, reached := rng, 0
	for ; attempts > 0 && reached < turns; attempts-- {
		start := rng
		played, err := playAtRandom(spec, game, setup, turns, &rng, nil)
		if err != nil {
			return nil, err
		}
		if played > reached {
			best, reached = start, played
		}
	}
	longest = make(Opening, reached)
	_, err = playAtRandom(spec, game, setup, reached, &best, longest)
	return longest, err
}

// playAtRandom returns how many turns it played, not counting one that ends the game. It fills in answers unless that is nil.
func playAtRandom(spec env.Spec, game env.Game, setup env.Setup, turns int, rng *env.Rand, answers Opening) (int, error) {
	if err := game.Reset(setup); err != nil {
		return 0, err
	}
	controls := make([]env.Controls, spec.Players)
	for player := range controls {
		controls[player] = spec.FeatureSets[0].NewControls()
	}
	var obs env.Observation
	for turn := range turns {
		for player, c := range controls {
			seat := game.Seat(player)
			if !seat.Moves() {
				continue
			}
			c.Begin(seat)
			for _, due := c.Next(); due; _, due = c.Next() {
				c.Observe(&obs)
				c.Choose(obs.Draw(rng))
			}
			if answers != nil {
				answers[turn][player] = seat.Clone()
			}
		}
		game.Step()
		if game.Done() {
			return turn, nil
		}
	}
	return turns, nil
}

// Choose sets a player's answer for a turn of the opening, counted from 0. It does nothing for a player who waits.
func (o Opening) Choose(turn, player int, seat env.Seat) {
	if answer := o[turn][player]; answer != nil {
		seat.Follow(answer)
	}
}
