package viewer

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/replay"
)

// Everyone stands for a player who sees everything.
const Everyone = drawing.Everyone

// Text shows a terminal the game as it stood before a turn, as a player or
// Everyone knew it, and then the answers that were given.
func Text(r *replay.Replay, game env.Game, turn, player int) string {
	var out strings.Builder
	whose := Printable(r.Names[max(player, 0)])
	if player == Everyone {
		fmt.Fprintf(&out, "Turn %d of %d, from the side of player 0, %s\n", turn, len(r.Turns), whose)
	} else {
		fmt.Fprintf(&out, "Turn %d of %d, as known to player %d, %s\n", turn, len(r.Turns), player, whose)
	}
	out.WriteString(drawingOf(r.Row).Picture(game, player))
	for p, answer := range r.Turns[turn-1].Answers {
		fmt.Fprintf(&out, "\nplayer %d, %s, answered:\n", p, Printable(r.Names[p]))
		for _, line := range answer {
			fmt.Fprintf(&out, "  %s\n", Printable(strings.TrimSpace(line)))
		}
		if turn == len(r.Turns) && r.Faults[p] != "" {
			fmt.Fprintf(&out, "  (forfeits: %s)\n", Printable(r.Faults[p]))
		}
	}
	return out.String()
}

// plainPicture is the game's own picture if it has one, and otherwise the player's input.
func plainPicture(game env.Game, player int) string {
	player = max(player, 0)
	if board, ok := game.Seat(player).(env.Board); ok {
		return string(board.AppendPicture(nil))
	}
	return string(game.AppendInput(nil, player))
}

// Printable replaces the characters with which a line from a file could command a terminal.
func Printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, line)
}
