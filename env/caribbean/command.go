package caribbean

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/env/hex"
)

// Command is one line of a player's answer.
type Command struct {
	Action  Action // unless Move
	Move    bool
	X, Y    int    // for MOVE and FIRE; may be off the board
	Message string // cut as the arena shows it
}

const (
	whitespace   = " \t\n\v\f\r"
	messageLimit = 50
)

// ParseCommand reads a line as the referee does. An error forfeits the game.
func ParseCommand(line string) (Command, error) {
	text := strings.TrimRight(line, whitespace)
	word, rest := text, ""
	if i := strings.IndexAny(text, whitespace); i >= 0 {
		word, rest = text[:i], text[i:]
	}
	c := Command{Move: isWord(word, "MOVE")}
	ok := c.Move
	for a, name := range actionWords {
		if isWord(word, name) {
			c.Action, ok = Action(a), true
		}
	}
	if ok && (c.Move || c.Action == Fire) {
		c.X, rest, ok = cutCoordinate(strings.TrimPrefix(rest, " "))
		if ok {
			c.Y, rest, ok = cutCoordinate(strings.TrimLeft(rest, whitespace))
		}
	}
	if !ok {
		const want = "MOVE x y, FIRE x y, MINE, PORT, STARBOARD, FASTER, SLOWER or WAIT"
		return Command{}, fmt.Errorf("invalid order %q: want %s", shorten(line), want)
	}
	c.Message = shorten(strings.TrimLeft(rest, whitespace))
	return c, nil
}

// Order returns what the command means for a ship.
func (c Command) Order(ship *Ship) Order {
	switch {
	case c.Move:
		return Order{Action: ship.Steer(c.X, c.Y)}
	case c.Action == Fire && hex.Inside(c.X, c.Y):
		return Order{Fire, hex.At(c.X, c.Y)}
	case c.Action == Fire:
		return Order{}
	}
	return Order{Action: c.Action}
}

// isWord ignores case in ASCII only: letters that fold to ASCII ones are longer.
func isWord(word, name string) bool { return len(word) == len(name) && strings.EqualFold(word, name) }

// cutCoordinate reads an optional minus and 1 to 8 digits, up to whitespace or the end.
func cutCoordinate(text string) (n int, rest string, ok bool) {
	digits := strings.TrimPrefix(text, "-")
	count := 0
	for ; count < len(digits) && digits[count] >= '0' && digits[count] <= '9'; count++ {
		n = n*10 + int(digits[count]-'0')
	}
	if len(digits) < len(text) {
		n = -n
	}
	rest = digits[count:]
	return n, rest, count >= 1 && count <= 8 && (rest == "" || strings.IndexByte(whitespace, rest[0]) >= 0)
}

func shorten(message string) string {
	count := 0
	for i := range message {
		count++
		if count > messageLimit {
			return message[:i] + "..."
		}
	}
	return message
}
