// Package replay saves games and plays them again. It also opens CodinGame's
// replays, the logs of its API, and the input that a bot echoed.
package replay

import (
	"fmt"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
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
	// Faults says why a player forfeited, or is "". If that ended the game, the
	// last of Turns is the one that was asked for and not played.
	Faults []string
	Scores []int
	// Ratings has each player's rating in the arena. Only the site's replays give one, and otherwise it is 0.
	Ratings [env.MaxPlayers]float64

	fromSite  bool
	keyframes []records.Keyframe // CodinGame's own record of each position, if the file has one
	departure *Mismatch          // where the rules could not follow one of CodinGame's files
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
		t.Stderr[player] = strings.ReplaceAll(strings.TrimSuffix(text, "\n")+"\n", "\r\n", "\n")
	}
}

// Moves reports whether a player was asked for an answer.
func (t *Turn) Moves(player int) bool { return t.Inputs[player] != "" || len(t.Answers[player]) > 0 }

// FromCodinGame reports whether the replay was read from one of CodinGame's replays or logs.
func (r *Replay) FromCodinGame() bool { return r.fromSite }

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
func lines(text string) []string { return firstLines(text, len(text)) }

func firstLines(text string, most int) (all []string) {
	for line := range strings.Lines(text) {
		if len(all) == most {
			break
		}
		all = append(all, strings.TrimRight(line, "\r\n"))
	}
	return all
}
