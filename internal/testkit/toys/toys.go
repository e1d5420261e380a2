// Package toys has small games for tests, one of each shape that the contracts allow. Each has a
// best play that random play lacks and a small network soon learns. They can be exported, so they keep to Go 1.18.
package toys

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
)

// All returns every game.
func All() []env.Spec { return []env.Spec{Knockout(), Swarm(), Market(), Darts(), Pig(), Stones()} }

// first returns a player's only order, or the fallback if it gave none.
func first[O any](orders []O, fallback O) O {
	if len(orders) == 0 {
		return fallback
	}
	return orders[0]
}

// number reads an integer from lo to hi.
func number(text string, lo, hi int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < lo || n > hi {
		return 0, fmt.Errorf("read %.40q, want an integer from %d to %d", text, lo, hi)
	}
	return n, nil
}

// pairs reads a line such as "1 2;3 4", of numbers from 0 to a limit for each place. "WAIT" has no pair.
func pairs(line string, mostA, mostB int) (list [][2]int, err error) {
	if strings.TrimSpace(line) == "WAIT" {
		return nil, nil
	}
	for _, part := range strings.Split(line, ";") {
		var pair [2]int
		a, b, _ := strings.Cut(strings.TrimSpace(part), " ")
		if pair[0], err = number(a, 0, mostA); err != nil {
			return nil, err
		}
		if pair[1], err = number(b, 0, mostB); err != nil {
			return nil, err
		}
		list = append(list, pair)
	}
	return list, nil
}

// writePairs writes what pairs reads.
func writePairs(out *env.Writer, count int, pair func(i int) (a, b int)) {
	if count == 0 {
		out.Word("WAIT")
	}
	for i := 0; i < count; i++ {
		if i > 0 {
			out.Raw(";")
		}
		out.Int(pair(i))
	}
	out.End()
}
