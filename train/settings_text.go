package train

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/broadside/broadside/internal/setting"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSettingsSize = 1 << 14
	// maxNesting bounds the depth before parsing, because the parser's memory grows with its square.
	maxNesting = 512
)

// fields yields every setting, those of Limits included.
func (s *Settings) fields() []setting.Field { return setting.Fields(s, "toml") }

// ReadTOML replaces the settings that a TOML document names, and keeps the rest.
func (s *Settings) ReadTOML(r io.Reader) error {
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(r, maxSettingsSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxSettingsSize {
		return fmt.Errorf("the settings are over %d bytes", maxSettingsSize)
	}
	if bytes.Count(text, []byte("."))+bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxNesting {
		return fmt.Errorf("the settings are nested too deeply: they have over %d dots and opening brackets", maxNesting)
	}
	s.Reward, s.Opponents = maps.Clone(s.Reward), slices.Clone(s.Opponents)
	meta, err := toml.Decode(string(text), s)
	if err != nil {
		return err
	}
	return s.checkKeys(meta)
}

// checkKeys refuses what the decoder passes over or guesses at.
func (s *Settings) checkKeys(meta toml.MetaData) error {
	values := map[string]reflect.Value{}
	for _, field := range s.fields() {
		values[field.Key] = field.Value
	}
	for _, key := range meta.Keys() {
		value, known := values[key[0]]
		switch kind := meta.Type(key...); {
		case !known:
			return unknownSetting(key[0], values)
		case value.Kind() == reflect.Map && len(key) == 1 && kind != "Hash":
			return fmt.Errorf("%s must be a table of NAME = WEIGHT", key)
		case value.Type() == reflect.TypeFor[time.Duration]() && kind == "Integer" && value.Int() != 0:
			return fmt.Errorf("%s needs quotes and a unit, such as \"90s\"", key) // it would be nanoseconds
		}
	}
	return nil
}

func unknownSetting(name string, known map[string]reflect.Value) error {
	if meant := strings.ToLower(strings.ReplaceAll(name, "-", "_")); known[meant].IsValid() {
		return fmt.Errorf("unknown setting %q: write it as %s", name, meant)
	}
	return fmt.Errorf("unknown setting %.40q: want %s", name, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
}

// TOML returns the settings as a document that ReadTOML reads.
func (s *Settings) TOML() (string, error) {
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	complete := *s
	complete.Opponents = append([]string{}, s.Opponents...) // a nil list would be left out
	err := encoder.Encode(complete)
	return text.String(), err
}

// widen turns float32(0.3) into 0.3 rather than 0.30000001192092896.
func widen(x float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return wide
}
