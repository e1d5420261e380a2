package server

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
)

// matcher finds the legal actions that come nearest to an agent's answer. It
// compares the text of answers, which is all that agents and games have in common.
type matcher struct {
	masks       gym.Sparse
	wanted, got []byte
	// known has the action that last gave a line, by player. A full set is too large to search each time.
	known [env.MaxPlayers]map[string]int
}

const maxKnown = 1 << 12

// match sets the adviser's choice from the answer on its seat, given the masks of all its units or else nil.
func (m *matcher) match(a *adviser, player, units int, masks []uint64, full bool) {
	if masks == nil {
		m.masks.Clear()
		a.controls.Observe(&m.masks)
		masks = m.masks.Legal
	}
	words, moving := len(masks)/units, 0
	for unit := range units {
		if !a.seat.Active(unit) {
			continue
		}
		if moving++; a.nearest != nil {
			a.actions[unit], a.exact[unit] = a.nearest.NearestAction(unit, masks[unit*words:][:words])
		}
	}
	if a.nearest != nil {
		return
	}
	if full && (m.known[player] == nil || len(m.known[player]) > maxKnown) {
		m.known[player] = map[string]int{}
	}
	m.wanted = a.seat.AppendAnswer(m.wanted[:0])
	byLine, line := bytes.Count(m.wanted, []byte{'\n'}) == moving, 0
	for unit := range units {
		if !a.seat.Active(unit) {
			continue
		}
		t := trial{matcher: m, adviser: a, unit: unit, line: -1}
		if byLine {
			t.line, line = line, line+1
		}
		a.actions[unit], a.exact[unit] = t.nearest(masks[unit*words:][:words], m.known[player])
	}
}

// trial tries actions for one unit.
type trial struct {
	*matcher
	adviser *adviser
	unit    int
	line    int // the unit's line, or -1 if units have no lines of their own
}

func (t *trial) nearest(legal []uint64, known map[string]int) (best int, exact bool) {
	wanted, least := t.part(t.wanted), math.Inf(1)
	if action, ok := known[string(wanted)]; ok && legal[action/64]>>(action%64)&1 != 0 {
		if bytes.Equal(t.try(action), wanted) {
			return action, true
		}
	}
	for i, word := range legal {
		for ; word != 0; word &= word - 1 { // clears the lowest bit that is set
			action := 64*i + bits.TrailingZeros64(word)
			got := t.try(action)
			if bytes.Equal(got, wanted) {
				if known != nil {
					known[string(wanted)] = action
				}
				return action, true
			}
			if d := distance(got, wanted); d < least {
				best, least = action, d
			}
		}
	}
	return best, false
}

// try returns the unit's part of the answer when it takes an action.
func (t *trial) try(action int) []byte {
	var actions [env.MaxUnits]int
	for unit := range t.unit {
		actions[unit] = -1
	}
	actions[t.unit] = action
	t.adviser.controls.Choose(actions[:t.unit+1])
	t.got = t.adviser.seat.AppendAnswer(t.got[:0])
	return t.part(t.got)
}

func (t *trial) part(answer []byte) []byte {
	if t.line < 0 {
		return answer
	}
	for range t.line {
		answer = answer[bytes.IndexByte(answer, '\n')+1:]
	}
	return answer[:bytes.IndexByte(answer, '\n')+1]
}

// otherWord outweighs any difference between numbers, so that a shot is matched with a shot.
const otherWord = math.MaxFloat64

// distance adds up the squared differences between the numbers of two answers, if their other words agree.
func distance(a, b []byte) (sum float64) {
	for len(a) > 0 || len(b) > 0 {
		var x, y []byte
		x, a = cutWord(a)
		y, b = cutWord(b)
		if bytes.Equal(x, y) {
			continue
		}
		m, okX := number(x)
		n, okY := number(y)
		if !okX || !okY {
			return otherWord
		}
		sum += (m - n) * (m - n)
	}
	return sum
}

func cutWord(text []byte) (word, rest []byte) {
	for i, c := range text {
		if c <= ' ' {
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

func number(word []byte) (float64, bool) {
	if len(word) == 0 || word[0] > '9' { // spares Atoi the making of an error
		return 0, false
	}
	n, err := strconv.Atoi(string(word))
	return float64(n), err == nil
}
