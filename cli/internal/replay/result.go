package replay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Faulted reports whether a player forfeited.
func (r *Replay) Faulted() bool {
	return slices.ContainsFunc(r.Faults, func(fault string) bool { return fault != "" })
}

// FaultTurn is the turn on which a player forfeited, counted from 1, or 0 if it did not.
// That is the last on which it was asked: the game may go on for the others.
func (r *Replay) FaultTurn(player int) int {
	if r.Faults[player] == "" {
		return 0
	}
	for i, turn := range slices.Backward(r.Turns) {
		if turn.Moves(player) {
			return i + 1
		}
	}
	return len(r.Turns)
}

// Rank is how many players finished ahead of one, as recorded.
func (r *Replay) Rank(player int) (ahead int) {
	standing := func(p int) int {
		// Where the others can play on, the rules' scores or CodinGame's may say what the forfeit cost.
		scored := len(r.Scores) > 2 && r.Row.Spec.RanksForfeits || r.fromSite && r.FaultTurn(p) < len(r.Turns)
		if r.Faults[p] != "" && !scored {
			return math.MinInt + r.FaultTurn(p)
		}
		return r.Scores[p]
	}
	for other := range r.Scores {
		if standing(other) > standing(player) {
			ahead++
		}
	}
	return ahead
}

// Winners lists the players who finished first. A lone player has a score of 0 to beat.
func (r *Replay) Winners() (winners []int) {
	for player, score := range r.Scores {
		if r.Rank(player) == 0 && (len(r.Scores) > 1 || score > 0 && r.Faults[player] == "") {
			winners = append(winners, player)
		}
	}
	return winners
}

// Result is 1 if the player alone finished first, 0 if it shared that place, and otherwise -1.
func (r *Replay) Result(player int) int {
	switch winners := r.Winners(); {
	case !slices.Contains(winners, player):
		return -1
	case len(winners) > 1:
		return 0
	}
	return 1
}

// Share is the share of the others that a player outranks, with a tie as a half. A lone player's is 1 for a win.
func (r *Replay) Share(player int) float64 {
	if len(r.Scores) == 1 {
		return float64(r.Result(player)+1) / 2
	}
	lead := 0
	for other := range r.Scores {
		lead += cmp.Compare(r.Rank(other), r.Rank(player))
	}
	return 0.5 + float64(lead)/float64(2*len(r.Scores)-2)
}

// SeatName is a player's name, with its seat if another has the same.
func (r *Replay) SeatName(player int) string {
	name := r.Names[player]
	if slices.Contains(r.Names[:player], name) || slices.Contains(r.Names[player+1:], name) {
		return fmt.Sprintf("%s as player %d", name, player)
	}
	return name
}

// Outcome says who won, as recorded.
func (r *Replay) Outcome() string {
	var names []string
	for _, player := range r.Winners() {
		names = append(names, r.SeatName(player))
	}
	switch len(names) {
	case 0:
		return r.Names[0] + " loses"
	case 1:
		return names[0] + " wins"
	case len(r.Names):
		return "a draw"
	}
	return "a draw between " + strings.Join(names, " and ")
}
