// Package replay saves games, opens them and CodinGame's own replays, and plays
// them again.
package replay

import (
	"encoding/json"
	"os"

	"github.com/broadside/broadside/env"
)

// Replay is the record of one game. Names, Faults and Scores have an entry for each player.
type Replay struct {
	Game  string
	Rules int
	Setup env.Setup
	Names []string
	Turns []Turn
	// Faults says why a player forfeited, or is "". After a fault the last of
	// Turns is the one that was asked for and not played.
	Faults []string
	Scores []int
}

// Turn is what each player read, and the lines that it wrote.
type Turn struct {
	Inputs  []string   `json:"inputs"`
	Answers [][]string `json:"answers"`
}

const (
	formatName    = "broadside-replay"
	formatVersion = 1
)

// stored is a Replay as a file holds it.
type stored struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Rules   int    `json:"rules"`
	League  int    `json:"league"`
	// The seed is a string because many JSON tools round large numbers.
	Seed    int64          `json:"seed,string"`
	Options []storedOption `json:"options,omitempty"`
	Names   []string       `json:"names"`
	Scores  []int          `json:"scores"`
	Faults  []string       `json:"faults"`
	Turns   []Turn         `json:"turns"`
}

type storedOption struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Encode returns the contents of the replay's file.
func (r *Replay) Encode() ([]byte, error) {
	s := stored{
		Format: formatName, Version: formatVersion, Game: r.Game, Rules: r.Rules,
		League: r.Setup.League, Seed: r.Setup.Seed,
		Names: r.Names, Scores: r.Scores, Faults: r.Faults, Turns: r.Turns,
	}
	for _, option := range r.Setup.Options {
		s.Options = append(s.Options, storedOption(option))
	}
	data, err := json.Marshal(s)
	return append(data, '\n'), err
}

// Save writes the replay to a file.
func (r *Replay) Save(path string) error {
	data, err := r.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
