package viewer

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/cli/internal/pages/analysis"
)

// marksOfAKind is how many turns are marked for each player and reason.
const marksOfAKind = 3

// mark is a turn worth looking at.
type mark struct {
	Kind   string `json:"kind"` // fall or disagreement
	Turn   int    `json:"turn"`
	Player int    `json:"player"`
	Text   string `json:"text"`
}

// markTurns marks where the player's value fell most, and where the asked agent disagrees with it most.
func (data *pageData) markTurns(player int, opinions []*analysis.Opinion) {
	falls := analysis.Falls(opinions)
	for _, fall := range falls[:min(len(falls), marksOfAKind)] {
		text := fmt.Sprintf("The value falls from %+.3f to %+.3f.", fall.From, fall.To)
		data.Marks = append(data.Marks, mark{"fall", fall.Turn, player, text})
	}
	on := func(turn int) analysis.Disagreement { return data.Frames[turn-1].Sides[player].disagreement }
	var turns []int
	for turn := data.Opening + 1; turn <= len(data.Frames); turn++ {
		if on(turn).Orders > 0 {
			turns = append(turns, turn)
		}
	}
	slices.SortStableFunc(turns, func(a, b int) int { return on(a).Compare(on(b)) })
	for _, turn := range turns[:min(len(turns), marksOfAKind)] {
		text := fmt.Sprintf("The asked agent would change %d of the orders", on(turn).Orders)
		if gap := on(turn).Gap; gap >= 0.005 {
			text += fmt.Sprintf(", and rates its own %.2f higher", gap)
		}
		data.Marks = append(data.Marks, mark{"disagreement", turn, player, text + "."})
	}
}
