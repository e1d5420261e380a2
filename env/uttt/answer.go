package uttt

import (
	"fmt"
	"regexp"
	"strconv"
	"unicode/utf16"
)

// answerPattern spells out what Java means by white space and by any character.
var answerPattern = regexp.MustCompile(`^(-?\d)[\s\v]+(-?\d)(?:[\s\v]+([^\n\r\x{85}\x{2028}\x{2029}]+))?$`)

// ParseAnswer reads a player's line as the referee does. The message is as the referee shows it.
func ParseAnswer(line string) (row, col int, message string, err error) {
	parts := answerPattern.FindStringSubmatch(line)
	if parts == nil {
		return 0, 0, "", fmt.Errorf("unreadable answer %.50q: want ROW COL, and optionally a message", line)
	}
	if units := utf16.Encode([]rune(parts[3])); len(units) >= 20 {
		parts[3] = string(utf16.Decode(units[:17])) + "..."
	}
	row, _ = strconv.Atoi(parts[1]) // the pattern has passed both
	col, _ = strconv.Atoi(parts[2])
	return row, col, parts[3], nil
}
