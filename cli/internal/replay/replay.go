// Package replay saves games and plays them again. It also opens CodinGame's
// replays, the logs of its API, and the input that a bot echoed.
package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/games"
)

// Replay is the record of one game. Names, Faults and Scores have an entry for each player.
type Replay struct {
	Row   *games.Game // the game, as this program knows it
	Game  string
	Rules int
	Setup env.Setup
	Names []string
	Turns []Turn
	// Opening is how many of the first turns were played at random, before the players took over.
	Opening int
	// Faults says why a player forfeited, or is "". After a fault the last of
	// Turns is the one that was asked for and not played.
	Faults []string
	Scores []int
	// Assumed says that the file names no game or league, so these are the Reader's.
	Assumed bool

	fromSite  bool
	keyframes []keyframe // CodinGame's own record of each position, if the file has one
	dump      *dump
}

func newReplay(game *games.Game) *Replay {
	spec := game.Spec
	r := &Replay{
		Row: game, Game: spec.Name, Rules: spec.Rules, Setup: env.Setup{League: env.DefaultLeague},
		Faults: make([]string, spec.Players), Scores: make([]int, spec.Players),
	}
	for player := range spec.Players {
		r.Names = append(r.Names, fmt.Sprint("player ", player))
	}
	return r
}

// Turn is what each player read, and the lines that it wrote. A player
// who waits has an empty input and no lines.
type Turn struct {
	Inputs  []string   `json:"inputs"`
	Answers [][]string `json:"answers"`
	// Stderr has what each player wrote there, or is empty if none wrote anything.
	Stderr []string `json:"stderr,omitempty"`
}

func newTurn(players int) Turn {
	return Turn{Inputs: make([]string, players), Answers: make([][]string, players)}
}

// StderrOf returns what a player wrote to stderr.
func (t *Turn) StderrOf(player int) string {
	if len(t.Stderr) == 0 {
		return ""
	}
	return t.Stderr[player]
}

func (t *Turn) setStderr(player int, text string) {
	if text != "" {
		if t.Stderr == nil {
			t.Stderr = make([]string, len(t.Inputs))
		}
		t.Stderr[player] = strings.Join(lines(text), "\n") + "\n"
	}
}

// Moves reports whether a player was asked for an answer.
func (t *Turn) Moves(player int) bool { return t.Inputs[player] != "" || len(t.Answers[player]) > 0 }

// FromCodinGame reports whether the replay was read from one of CodinGame's replays or logs.
func (r *Replay) FromCodinGame() bool { return r.fromSite }

// Faulted reports whether a player forfeited.
func (r *Replay) Faulted() bool {
	return slices.ContainsFunc(r.Faults, func(fault string) bool { return fault != "" })
}

// Result is 1 if the player won, -1 if it lost and 0 for a draw, as recorded.
func (r *Replay) Result(player int) int {
	var standing [env.MaxPlayers]int
	for p, score := range r.Scores {
		if standing[p] = score; r.Faults[p] != "" {
			standing[p] = -1
		}
	}
	if len(r.Names) == 1 && standing[0] <= 0 { // a lone player has a score of 0 to beat
		return -1
	}
	return cmp.Compare(standing[player], standing[1-player])
}

// Outcome says who won, as recorded.
func (r *Replay) Outcome() string {
	switch result := r.Result(0); {
	case result > 0:
		return r.Names[0] + " wins"
	case len(r.Names) == 1:
		return r.Names[0] + " loses"
	case result < 0:
		return r.Names[1] + " wins"
	}
	return "a draw"
}

// Setting lists what determines the game.
func (r *Replay) Setting() string {
	items := []string{fmt.Sprintf("league %d", r.Setup.League)}
	if !r.IsDump() {
		items = append(items, fmt.Sprintf("seed %d", r.Setup.Seed))
	}
	for _, option := range r.Setup.Options {
		items = append(items, fmt.Sprintf("%s %d", option.Name, option.Value))
	}
	return strings.Join(items, ", ")
}

// lines splits text at line ends of either kind.
func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		all = append(all, strings.TrimRight(line, "\r\n"))
	}
	return all
}
