// Package meanmaxrecords has what is particular to Mean Max in a bot's pasted input.
package meanmaxrecords

import (
	"iter"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/env"
)

// Readers spares "broadside replay" a search for the bot's own answers, on which no position depends.
func Readers() records.Readers { return records.Readers{Recall: recall} }

func recall(seats iter.Seq[env.Seat]) (answers []records.Answer, doubts []string) {
	for range seats {
		answers = append(answers, func(env.Seat) {})
	}
	return answers[:max(len(answers)-1, 0)],
		[]string{"the input does not number its turns, so the numbers are too low if it starts in mid-game or skips a turn"}
}
