package replay

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/atomicfile"
)

const (
	formatName    = "broadside-replay"
	formatVersion = 1
)

// stored is a Replay as Broadside's own files hold it.
type stored struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Rules   int    `json:"rules"`
	League  int    `json:"league"`
	// The seed is a string because many JSON tools round large numbers.
	Seed    int64              `json:"seed,string"`
	Options list[storedOption] `json:"options,omitempty"`
	Names   list[string]       `json:"names"`
	Scores  list[int]          `json:"scores"`
	Faults  list[string]       `json:"faults"`
	Opening int                `json:"opening,omitempty"`
	Turns   list[Turn]         `json:"turns"`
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
		Names: r.Names, Scores: r.Scores, Faults: r.Faults, Opening: r.Opening, Turns: r.Turns,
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
	return atomicfile.Write(path, data)
}

func decodeStored(data []byte, table games.Table) (*Replay, error) {
	var s stored
	if err := unmarshal(data, &s); err != nil {
		return nil, err
	}
	r := &Replay{
		Game: s.Game, Rules: s.Rules, Setup: env.Setup{Seed: s.Seed, League: s.League},
		Names: s.Names, Scores: s.Scores, Faults: s.Faults, Opening: s.Opening, Turns: s.Turns,
	}
	for _, option := range s.Options {
		r.Setup.Options = append(r.Setup.Options, env.Option(option))
	}
	var err error
	if r.Row, err = findGame(table, r.Game); err != nil {
		return nil, err
	}
	if _, _, err := r.start(); err != nil {
		return nil, err
	}
	return r, nil
}

func findGame(table games.Table, name string) (*games.Game, error) {
	game, err := table.Lookup(name)
	if err != nil {
		return nil, errors.New(err.Error()) // the file is at fault, not the command line
	}
	return game, nil
}

// start checks that the record has the shape of a known game, and sets that game up.
func (r *Replay) start() (env.Game, env.Spec, error) {
	row := r.Row
	if r.IsDump() {
		return nil, row.Spec, errors.New("one bot's input is not a whole game: it has no orders or result to check")
	}
	players := row.Spec.Players
	if len(r.Names) != players || len(r.Scores) != players || len(r.Faults) != players {
		return nil, row.Spec, fmt.Errorf("names, scores and faults must each have %d entries in %s", players, r.Game)
	}
	for i, turn := range r.Turns {
		if len(turn.Inputs) != players || len(turn.Answers) != players {
			return nil, row.Spec, fmt.Errorf("turn %d must have %d inputs and %d answers", i+1, players, players)
		}
		if len(turn.Stderr) != 0 && len(turn.Stderr) != players {
			return nil, row.Spec, fmt.Errorf("turn %d must have %d entries in stderr, or none", i+1, players)
		}
	}
	if r.Opening < 0 || r.Opening > len(r.Turns) {
		return nil, row.Spec, fmt.Errorf("the opening has %d turns, and the game %d", r.Opening, len(r.Turns))
	}
	game := row.Spec.NewGame()
	return game, row.Spec, game.Reset(r.Setup)
}
