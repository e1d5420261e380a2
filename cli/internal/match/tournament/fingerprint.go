package tournament

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/proc"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models"
)

// identity is what decides a player's moves. League files store hashes of it, so
// each hash spells out what it covers, and never prints a struct that could grow.
type identity struct {
	fingerprint string

	// These are for a built-in agent.
	agent    string
	settings map[string]setting.Field
	keys     []string // the settings that the fingerprint covers
	undo     string   // the "key=value" items that keep an earlier entrant's play, if it needs any
	// implied has the value that each setting stands at for an entrant from before the setting existed.
	implied map[string]string
	model   *models.Model
	weights []byte // a hash of the model

	format1 string // the fingerprint that a format 1 file would hold, once it is worked out
}

func identify(game *games.Game, player *series.Player) (*identity, error) {
	switch {
	case player.Recipe != nil:
		return identifyAgent(game, player.Recipe), nil
	case player.Build != nil:
		h := sha256.New()
		h.Write(player.Build.Source)
		return &identity{fingerprint: shorten(h)}, nil
	}
	return identifyCommand(player.Command)
}

func identifyAgent(game *games.Game, recipe *games.Recipe) *identity {
	id := &identity{
		agent: recipe.Name, model: recipe.Model,
		settings: map[string]setting.Field{}, implied: map[string]string{},
	}
	for _, f := range setting.Fields(recipe.Config, "key") {
		id.settings[f.Key] = f
	}
	for _, f := range game.Agents[slices.Index(game.AgentNames(), recipe.Name)].Fields() {
		id.implied[f.Key] = impliedValue(f)
	}
	if m := recipe.Model; m != nil {
		h := sha256.New()
		_, _ = fmt.Fprintln(h, m.Shape.Features, m.Shape.Hidden1, m.Shape.Hidden2, m.Shape.Actions)
		_ = binary.Write(h, binary.LittleEndian, slices.Concat([]float32{m.Discount}, m.Reward, m.Weights))
		id.weights = h.Sum(nil)
	}
	id.keys = slices.Sorted(maps.Keys(id.settings))
	id.fingerprint = id.hashOver(id.keys)
	return id
}

// impliedValue is a setting's default, unless that changed the agent's moves when
// the setting was added. Then its "was" tag gives the value that plays as before.
func impliedValue(defaults setting.Field) string {
	for field := range defaults.Struct.Fields() {
		if was, ok := field.Tag.Lookup("was"); ok && field.Tag.Get("key") == defaults.Key {
			return was
		}
	}
	return defaults.String()
}

func (id *identity) hashOver(keys []string) string {
	h := sha256.New()
	_, _ = fmt.Fprintf(h, "%q %x", id.agent, id.weights)
	for _, key := range keys {
		_, _ = fmt.Fprintf(h, " %q=%q", key, id.settings[key].String())
	}
	return shorten(h)
}

// is reports whether an entrant is this player, though settings may have been added since it entered.
func (id *identity) is(e Entrant) bool {
	switch {
	case e.Fingerprint == id.fingerprint:
		return true
	case id.agent == "":
		return false
	case id.describedBy(e.Keys) && id.hashOver(e.Keys) == e.Fingerprint:
		return true
	}
	return len(e.Keys) == 0 && id.format1Fingerprint() == e.Fingerprint
}

// describedBy reports whether the agent has these settings, and any others are as if they did not exist.
func (id *identity) describedBy(keys []string) bool {
	return id.undoAdded(keys) == "" &&
		!slices.ContainsFunc(keys, func(key string) bool { return !id.settings[key].Value.IsValid() })
}

// undoAdded returns the "key=value" items that make the agent play as if it had only these settings.
func (id *identity) undoAdded(keys []string) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(id.settings)) {
		if !slices.Contains(keys, key) && id.settings[key].String() != id.implied[key] {
			items = append(items, key+"="+id.implied[key])
		}
	}
	return strings.Join(items, ",")
}

// identifyCommand hashes the command's words, its program, and each word that is a file.
func identifyCommand(words []string) (*identity, error) {
	executable, err := program.Find(words[0])
	if err != nil {
		return nil, err
	}
	h := sha256.New()
	_, _ = fmt.Fprintf(h, "%q", words)
	for _, path := range append([]string{executable}, words[1:]...) {
		if err := copyIfFile(h, path); proc.IsShortage(err) {
			return nil, err
		}
	}
	return &identity{fingerprint: shorten(h)}, nil
}

func copyIfFile(w io.Writer, path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return err
}

func shorten(h hash.Hash) string { return fmt.Sprintf("%x", h.Sum(nil)[:12]) }
