// Package replay saves games, opens them and CodinGame's own replays, and plays
// them again.
package replay

import (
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

	// keyframes has CodinGame's own record of each position, if the replay came from there.
	keyframes []keyframe
}

// Turn is what each player read, and the lines that it wrote. A player
// who waits has an empty input and no lines.
type Turn struct {
	Inputs  []string   `json:"inputs"`
	Answers [][]string `json:"answers"`
	// Stderr has what each player wrote there, or is empty if none wrote anything.
	Stderr []string `json:"stderr,omitempty"`
}

// FromCodinGame reports whether the replay was read from one of CodinGame's files.
func (r *Replay) FromCodinGame() bool { return r.keyframes != nil }

func (r *Replay) faulted() bool {
	return slices.ContainsFunc(r.Faults, func(fault string) bool { return fault != "" })
}

// Outcome says who won, as recorded.
func (r *Replay) Outcome() string {
	// A lone player has a score of 0 to beat.
	var standing [env.MaxPlayers]int
	for player, score := range r.Scores {
		if standing[player] = score; r.Faults[player] != "" {
			standing[player] = -1
		}
	}
	switch {
	case standing[0] > standing[1]:
		return r.Names[0] + " wins"
	case len(r.Names) == 1:
		return r.Names[0] + " loses"
	case standing[0] < standing[1]:
		return r.Names[1] + " wins"
	}
	return "a draw"
}

// Setting lists what determines the game.
func (r *Replay) Setting() string {
	items := []string{fmt.Sprintf("league %d", r.Setup.League), fmt.Sprintf("seed %d", r.Setup.Seed)}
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
