package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/broadside/broadside/internal/games"
)

// The limits on a file.
const (
	MaxSize     = 16 << 20
	maxEntries  = 2048 // in a list, such as the turns or the frames
	maxWrappers = 3
)

// Load opens a replay file, Broadside's own or CodinGame's.
func Load(path string, table games.Table) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	r, err := Read(file, table)
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return r, err
}

// Read decodes a replay. The text may be UTF-8, or UTF-16 with a byte-order mark.
func Read(in io.Reader, table games.Table) (*Replay, error) {
	data, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("too large: a replay has at most %d MiB", MaxSize>>20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return nil, errors.New("the file is empty")
	case text[0] != '{' || bytes.HasPrefix(text, []byte("{\x00")):
		return nil, fmt.Errorf("not a replay: want a JSON object, and the file starts with %.16q", text)
	}
	return decode(data, table)
}

// decode finds out whose file it is, looking inside the objects that CodinGame wraps a game in.
func decode(data []byte, table games.Table) (*Replay, error) {
	for range maxWrappers + 1 {
		var top struct {
			Format              any
			Version             any
			Frames              json.RawMessage
			Success, GameResult json.RawMessage
		}
		if err := unmarshal(data, &top); err != nil {
			return nil, err
		}
		switch {
		case top.Format == formatName && top.Version != float64(formatVersion):
			version, _ := json.Marshal(top.Version) // it came from JSON
			return nil, fmt.Errorf("the replay's \"version\" is %.20s, and this release reads only the number %d", version, formatVersion)
		case top.Format == formatName:
			return decodeStored(data, table)
		case top.Frames != nil:
			return decodeCodinGame(data, table)
		}
		if data = top.GameResult; data == nil {
			data = top.Success
		}
		if !bytes.HasPrefix(data, []byte("{")) {
			break
		}
	}
	return nil, errors.New(`not a replay: the JSON has neither Broadside's "format" nor CodinGame's "frames"`)
}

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
			return fmt.Errorf("too long: a list in a replay has at most %d entries", maxEntries)
		}
		var entry T
		if err := in.Decode(&entry); err != nil {
			return err
		}
		*l = append(*l, entry)
	}
	return nil
}
