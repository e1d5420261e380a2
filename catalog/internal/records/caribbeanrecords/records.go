// Package caribbeanrecords reads what is particular to Coders of the Caribbean in the site's replays and a bot's input.
package caribbeanrecords

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

// Readers are the game's.
func Readers() records.Readers { return records.Readers{Keyframes: keyframes, Recall: recall} }

// keyframes reads the start, and then the view of player 1's frame in each turn.
func keyframes(views []string) (setup env.Setup, all []records.Keyframe, err error) {
	const heading = 4 // the frame's number, the game, the players and the map
	first := strings.SplitN(views[0], "\n", heading+1)
	if len(first) <= heading || strings.TrimSpace(first[1]) != "CodersOfTheCaribbean" {
		return setup, nil, nil
	}
	var ships, ignored int
	_, err = fmt.Sscan(first[3], &ignored, &ignored, &ships, &ignored, &setup.Seed)
	if err != nil || ships < 1 || ships > caribbean.FleetSize {
		return setup, nil, fmt.Errorf("frame 0: its view describes the map as %.60q", first[3])
	}
	for i := 0; i < len(views); i += 2 {
		_, view, _ := strings.Cut(views[i], "\n")
		if i == 0 {
			view = first[heading]
		}
		k, err := parseKeyframe(view, ships)
		switch {
		case err != nil && i > 0 && i == len(views)-1: // a turn that ends in a forfeit need not have a position
			return setup, all, nil
		case err != nil:
			return setup, nil, fmt.Errorf("frame %d: %w", i, err)
		case i == 0:
			setup.Options = []env.Option{
				{Name: caribbean.OptionShips, Value: ships},
				{Name: caribbean.OptionMines, Value: len(k.mines)},
				{Name: caribbean.OptionBarrels, Value: len(k.barrels)},
			}
		}
		all = append(all, records.Keyframe{Inputs: k.inputs(), Difference: k.unseenDifference})
	}
	return setup, all, nil
}
