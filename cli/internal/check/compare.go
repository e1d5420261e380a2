package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// transcript is what a referee did with a script.
type transcript struct {
	seats  [][]request // each ends with the first that departs from the script
	scores []int       // the current mode's result
	ranks  []int       // the old mode's
	// failure says why there is no result.
	failure error
	stderr  string // the line of it that is most likely to matter
}

// request is one turn of a player's, as the referee gave it.
type request struct {
	input  []string
	wanted int // the lines of the answer, or 0 if the referee does not say
}

func (r request) follows(e exchange) bool {
	return slices.Equal(r.input, e.Input) && (r.wanted == 0 || r.wanted == len(e.Answer))
}

// departs reports whether a player was asked something that the script has no answer for.
func (t *transcript) departs(s script, seat int) bool {
	last := len(t.seats[seat]) - 1
	return last >= len(s.seats[seat]) || last >= 0 && !t.seats[seat][last].follows(s.seats[seat][last])
}

// The kinds of difference.
const (
	kindInput   = "input"   // a line that a player reads
	kindAnswer  = "answer"  // the number of lines that it must write
	kindUnasked = "unasked" // only the port asks the player
	kindAsked   = "asked"   // only the referee does
	kindScores  = "scores"
	kindRanks   = "ranks"
)

// nobody is the Player of a difference that is not one player's.
const nobody = -1

// spot is where a referee departs from the port, and how. It is zero if they agree.
type spot struct {
	Kind   string `json:"kind"`
	Turn   int    `json:"turn"`           // from 1
	Player int    `json:"player"`         // from 0
	Line   int    `json:"line,omitempty"` // of the input, from 1
	// What each has there. A line that is missing is "".
	Referee string `json:"referee"`
	Port    string `json:"port"`
}

// compare finds the first difference. With it comes the input that the referee gave there, if any.
func compare(s script, t *transcript) (spot, []string) {
	turns := len(s.game.Turns)
	for turn := 1; turn <= turns+1; turn++ {
		unasked := nobody
		for seat, exchanges := range s.seats {
			i := s.before(seat, turn)
			switch {
			case i == s.before(seat, turn+1):
			case i >= len(t.seats[seat]) && unasked == nobody:
				unasked = seat
			case i < len(t.seats[seat]) && !t.seats[seat][i].follows(exchanges[i]):
				return compareRequest(seat, t.seats[seat][i], exchanges[i]), t.seats[seat][i].input
			}
		}
		// When players take turns, one who is asked too often is asked in place of another, or after the end.
		if !s.game.Row.Spec.TurnBased || unasked != nobody || turn > turns {
			for seat, exchanges := range s.seats {
				if last := len(exchanges); s.before(seat, turn) == last && len(t.seats[seat]) > last {
					return spot{Kind: kindAsked, Turn: turn, Player: seat}, t.seats[seat][last].input
				}
			}
		}
		// This comes last, because a referee may stop asking once a bot has stopped answering.
		if unasked != nobody {
			return spot{Kind: kindUnasked, Turn: turn, Player: unasked}, nil
		}
	}
	return compareResult(s, t), nil
}

func compareRequest(seat int, r request, e exchange) spot {
	found := spot{Kind: kindInput, Turn: e.Turn, Player: seat}
	if slices.Equal(r.input, e.Input) {
		found.Kind, found.Referee, found.Port = kindAnswer, strconv.Itoa(r.wanted), strconv.Itoa(len(e.Answer))
		return found
	}
	same := 0
	for same < min(len(r.input), len(e.Input)) && r.input[same] == e.Input[same] {
		same++
	}
	found.Line = same + 1
	if same < len(r.input) {
		found.Referee = r.input[same]
	}
	if same < len(e.Input) {
		found.Port = e.Input[same]
	}
	return found
}

func compareResult(s script, t *transcript) spot {
	found := spot{Turn: len(s.game.Turns), Player: nobody}
	if t.ranks != nil {
		var ranks []int
		for _, place := range s.game.Places {
			ranks = append(ranks, min(place.Above, len(s.seats)-1)) // a lone player is first, even if it fails
		}
		found.Kind, found.Referee, found.Port = kindRanks, endLine(t.ranks), endLine(ranks)
	} else {
		scores := slices.Clone(s.game.Scores)
		for seat, score := range t.scores {
			if score < 0 && s.game.Faults[seat] != "" { // referees mark a forfeit with any negative score
				scores[seat] = score
			}
		}
		found.Kind, found.Referee, found.Port = kindScores, spaced(t.scores), spaced(scores)
	}
	if found.Referee == found.Port {
		return spot{}
	}
	return found
}

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// endLine lists the seats as the old mode does: best first, with those that tie written together.
func endLine(ranks []int) string {
	tiers := make([]string, len(ranks))
	for seat, rank := range ranks {
		tiers[rank] += strconv.Itoa(seat)
	}
	return strings.Join(strings.Fields("###End "+strings.Join(tiers, " ")), " ")
}
