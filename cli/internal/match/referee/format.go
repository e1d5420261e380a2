package referee

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/broadside/broadside/internal/storage/atomicfile"
)

// Formats names what Format can write. The first is the default.
func Formats() []string { return []string{"brutaltester", "psyleague", "cgarena"} }

// Format writes the result as one of the Formats.
func (r *Result) Format(name string) ([]byte, error) {
	switch name {
	case "psyleague":
		game, players := r.metadata()
		return jsonLine(map[string]any{
			"ranks": r.ranks(), "errors": r.errors(), "test_data": game, "player_data": players,
		})
	case "cgarena":
		return jsonLine(map[string]any{"ranks": r.ranks(), "errors": r.errors(), "attributes": r.attributes()})
	}
	var text []byte
	for seat := range r.Scores {
		text = fmt.Appendln(text, r.score(seat))
	}
	return fmt.Appendf(text, "seed=%d\n", r.Setup.Seed), nil
}

// Log is the part of CodinGame's game log that the testers' stock scripts read.
func (r *Result) Log() ([]byte, error) {
	scores, stderr := map[int]int{}, map[int][]*string{}
	for seat, turns := range r.Stderr {
		scores[seat], stderr[seat] = r.score(seat), make([]*string, len(turns))
		for turn, text := range turns {
			if text != "" {
				stderr[seat][turn] = &text
			}
		}
	}
	return jsonLine(map[string]any{
		"scores": scores, "errors": stderr, "faults": r.Faults, "seed": strconv.FormatInt(r.Setup.Seed, 10),
	})
}

// LogFile is the kind of file that holds a Log.
var LogFile = atomicfile.Kind{Name: "a log of broadside referee", Recognise: func(old []byte) bool {
	var log struct{ Scores, Errors, Faults, Seed json.RawMessage }
	return json.Unmarshal(old, &log) == nil &&
		log.Scores != nil && log.Errors != nil && log.Faults != nil && log.Seed != nil
}}

func jsonLine(v any) ([]byte, error) {
	data, err := json.Marshal(v)
	return append(data, '\n'), err
}

// score is negative for a fault. Testers rank by it, so if the game's own scores
// would give other ranks, it is the number of players that the seat outranked.
func (r *Result) score(seat int) int {
	if r.Faults[seat] != "" {
		return -1
	}
	ranks := r.ranks()
	for a := range ranks {
		for b := range a {
			if r.Faults[a]+r.Faults[b] == "" && cmp.Compare(r.Scores[a], r.Scores[b]) != cmp.Compare(ranks[b], ranks[a]) {
				return r.Places[seat].Below
			}
		}
	}
	return r.Scores[seat]
}

// ranks counts the players above each seat.
func (r *Result) ranks() (ranks []int) {
	for _, place := range r.Places {
		ranks = append(ranks, min(place.Above, len(r.Places)-1)) // a lone player is first, even if it fails
	}
	return ranks
}

func (r *Result) errors() (errors []int) {
	for _, fault := range r.Faults {
		errors = append(errors, min(1, len(fault)))
	}
	return errors
}
