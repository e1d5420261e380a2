package uttt

import (
	"fmt"
	"regexp"
	"strconv"
	"unicode/utf16"

	"github.com/broadside/broadside/env"
)

// WriteInput writes the last move and the valid moves.
func (m *Match) WriteInput(out *env.Writer, _ int) {
	if last := m.Last(); last < 0 {
		out.Int(-1, -1).End()
	} else {
		out.Int(last/9, last%9).End()
	}
	out.Int(m.validCount()).End()
	for _, action := range m.shuffled[:m.validCount()] {
		out.Int(int(action/9), int(action%9)).End()
	}
}

// ReadInput plays the player's last answer and the other's reply. With env.AnyLeague it works the league out.
func (m *Match) ReadInput(in *env.Input[int]) int {
	switch {
	case in.Turn > 0:
		m.replay(in.Scanner, m.move(in.Last))
	case in.League == env.AnyLeague:
		m.State, m.doubt = NewState(1), doubt{open: true, full: NewState(env.DefaultLeague)}
	default:
		m.State = NewState(in.League)
	}
	edge := m.Size() - 1
	if m.doubt.open {
		edge = m.doubt.full.Size() - 1
	}
	row, col := in.Int(-1, edge), in.Int(-1, edge)
	if row >= 0 && col >= 0 {
		m.replay(in.Scanner, 9*row+col)
	} else if in.Turn > 0 || row != col {
		in.Fail(fmt.Errorf("read %d %d, want the other player's move", row, col))
	}
	m.listed = actionSet{}
	for n := in.Int(1, Cells); n > 0 && in.Err() == nil; n-- {
		action := 9*in.Int(0, edge) + in.Int(0, edge)
		m.listed.add(action)
		m.doubt.see(&m.State, action)
		if !m.Valid(action) {
			in.Fail(fmt.Errorf("%d %d is listed, but is not valid here: is the league right?", action/9, action%9))
		}
	}
	m.listedOn = m.turn + 1
	return m.Mover()
}

func (m *Match) replay(in *env.Scanner, action int) {
	m.doubt.see(&m.State, action)
	if m.Valid(action) {
		m.Play(action)
		m.doubt.play(action)
	} else {
		in.Fail(fmt.Errorf("%d %d cannot have been played: is the league right?", action/9, action%9))
	}
}

// Lines is 1: the mover names one cell.
func (m *Match) Lines(int) int { return 1 }

// WriteOrders names the move.
func (m *Match) WriteOrders(out *env.Writer, _ int, orders []int) {
	action := m.move(orders)
	out.Int(action/9, action%9).End()
}

// ReadOrders reads the move.
func (m *Match) ReadOrders(lines []string, _ int) ([]int, error) {
	row, col, _, err := ParseAnswer(lines[0])
	if err != nil {
		return nil, err
	}
	if row < 0 || col < 0 || col > 8 || !m.Valid(9*row+col) {
		return nil, fmt.Errorf("%d %d is not a valid move", row, col)
	}
	return []int{9*row + col}, nil
}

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
