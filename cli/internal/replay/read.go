package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/bom"
)

// The limits on a file.
const (
	MaxSize     = 16 << 20
	maxEntries  = env.LongestGame // in a list, such as the turns or the frames
	maxWrappers = 3
)

var errTooLong = fmt.Errorf("too long: a list in a replay, such as its turns, has at most %d entries", maxEntries)

// ErrNotAGame marks the error for a file of some other kind, as opposed to a damaged game.
var ErrNotAGame = errors.New("not a replay")

// Reader opens Broadside's files, CodinGame's replays and the logs of its API.
type Reader struct {
	Table games.Table
	// Game and League are for the files that do not name theirs. Left nil, they are found from the
	// file, but a bot's input is of the table's first game. One of CodinGame's files that the rules
	// disagree with opens only with League. A file that names another game than Game is refused.
	Game   *games.Game
	League *int
	// Dumps also accepts the input that one bot read; see Replay.IsDump.
	Dumps bool
}

// Load opens a file with a Reader's defaults.
func Load(path string, table games.Table) (*Replay, error) { return Reader{Table: table}.Load(path) }

// Read decodes a file with a Reader's defaults.
func Read(in io.Reader, table games.Table) (*Replay, error) { return Reader{Table: table}.Read(in) }

// Load opens a file. An error names it.
func (rd Reader) Load(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	r, err := rd.Read(file)
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return r, err
}

// Read decodes a file. The text may be UTF-8, or UTF-16 with a byte-order mark.
func (rd Reader) Read(in io.Reader) (*Replay, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("too large: a replay has at most %d MiB", MaxSize>>20)
	}
	data = bom.Decode(data)
	if !bytes.Contains(bytes.TrimSpace(data), []byte("\n")) { // among LFs, a lone CR is a bot's text
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	r, err := rd.decode(data)
	if err != nil {
		return nil, err
	}
	if err := rd.checkGame(r.Game); err != nil {
		return nil, err
	}
	return r, nil
}

func (rd Reader) checkGame(name string) error {
	if rd.Game != nil && name != rd.Game.Spec.Name {
		return fmt.Errorf("it is a game of %s, not of %s", name, rd.Game.Spec.Name)
	}
	return nil
}

func (rd Reader) decode(data []byte) (*Replay, error) {
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, errors.New("the file is empty")
	case text[0] == '{' && !bytes.HasPrefix(text, []byte("{\x00")):
		return rd.decodeJSON(data)
	case logHeading.Match(text):
		log, err := parseTextLog(strings.ToValidUTF8(string(data), "\ufffd"))
		if err != nil {
			return nil, err
		}
		return rd.identify(log)
	case rd.Dumps:
		return rd.readDump(string(data))
	default:
		return nil, fmt.Errorf("%w: want a JSON object or an API log, and the file starts with %.16q", ErrNotAGame, text)
	}
}

// decodeJSON finds out whose file it is, looking inside the objects that CodinGame wraps a game in.
func (rd Reader) decodeJSON(data []byte) (*Replay, error) {
	for range maxWrappers + 1 {
		var top struct {
			Format, Version, Status  any
			Frames                   json.RawMessage
			Success, GameResult, Log json.RawMessage
			// Only the API spells keys like these.
			GameID      json.RawMessage `json:"game_id"`
			GameOptions json.RawMessage `json:"game_options"`
			TestGameID  json.RawMessage `json:"test_game_id"`
			Ranking     json.RawMessage
		}
		if err := unmarshal(data, &top); err != nil {
			return nil, err
		}
		switch {
		case top.Format == formatName && top.Version != float64(formatVersion):
			version, _ := json.Marshal(top.Version) // it came from JSON
			return nil, fmt.Errorf(`the replay's "version" is %.20s, and this release reads only the number %d`,
				version, formatVersion)
		case top.Format == formatName:
			return decodeStored(data, rd.Table)
		case top.GameID != nil || top.GameOptions != nil || top.Frames != nil && top.Ranking != nil:
			var log gameLog
			if err := unmarshal(data, &log); err != nil {
				return nil, err
			}
			return rd.identify(&log)
		case top.Frames != nil:
			return rd.decodeSite(data)
		case top.TestGameID != nil && !isObject(top.Log):
			return nil, noLog(fmt.Sprint(top.Status))
		}
		inner := []json.RawMessage{top.GameResult, top.Success, top.Log}
		i := slices.IndexFunc(inner, isObject)
		if i < 0 {
			break
		}
		data = inner[i]
	}
	return nil, fmt.Errorf(`%w: the JSON has neither Broadside's "format" nor CodinGame's "frames"`, ErrNotAGame)
}

func isObject(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }

// unmarshal is json.Unmarshal with errors that speak of the file rather than of Go's types.
func unmarshal(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	var syntax *json.SyntaxError
	var kind *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax) && int(syntax.Offset) >= len(data) && !bytes.HasSuffix(data, []byte("}")),
		syntax != nil && syntax.Error() == "unexpected end of JSON input":
		return errors.New("the file is cut short: its JSON does not end")
	case syntax != nil:
		return fmt.Errorf("damaged JSON on line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case errors.As(err, &kind):
		return fmt.Errorf("the field %q cannot hold a JSON %.40s", kind.Field, kind.Value)
	}
	return err
}

// list is a JSON array that is refused as soon as it proves too long, before it has filled the memory.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	*l = nil
	in := json.NewDecoder(bytes.NewReader(data))
	if token, _ := in.Token(); token != json.Delim('[') {
		return json.Unmarshal(data, (*[]T)(l))
	}
	for in.More() {
		if len(*l) == maxEntries {
			return errTooLong
		}
		var entry T
		if err := in.Decode(&entry); err != nil {
			return err
		}
		*l = append(*l, entry)
	}
	return nil
}
