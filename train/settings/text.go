package settings

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/broadside/broadside/internal/bom"
	"github.com/broadside/broadside/internal/setting"
)

const (
	maxSettingsSize = 1 << 14
	// maxNesting bounds the depth before parsing, because the parser's memory grows with its square.
	maxNesting = 512
)

// Fields yields every setting, those of Limits included.
func (s *Settings) Fields() []setting.Field { return setting.Fields(s, "toml") }

// ReadTOML replaces the settings that a TOML document names, and keeps the rest.
func (s *Settings) ReadTOML(r io.Reader) error {
	layer, err := ReadLayer(r)
	if err == nil {
		layer.apply(s)
	}
	return err
}

// ReadLayer reads a TOML document.
func ReadLayer(r io.Reader) (layer Layer, err error) {
	text, err := io.ReadAll(io.LimitReader(bom.NewReader(r), maxSettingsSize+1))
	if err != nil {
		return layer, err
	}
	if len(text) > maxSettingsSize {
		return layer, fmt.Errorf("the settings are over %d bytes", maxSettingsSize)
	}
	if bytes.Count(text, []byte("."))+bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxNesting {
		return layer, fmt.Errorf("the settings are nested too deeply: they have over %d dots and opening brackets", maxNesting)
	}
	var values map[string]toml.Primitive
	meta, err := toml.Decode(string(text), &values)
	if err != nil {
		return layer, fmt.Errorf("%w (a value such as \"10M\", \"5m\" or a name needs quotes)", err)
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		field, err := layer.name(key)
		if err != nil {
			return layer, err
		}
		if err := decodeSetting(field, &meta, values[key]); err != nil {
			return layer, err
		}
	}
	return layer, nil
}

// decodeSetting reads a number as its flag would, and refuses what the decoder passes over or guesses at.
func decodeSetting(field setting.Field, meta *toml.MetaData, encoded toml.Primitive) error {
	var value any
	if err := meta.PrimitiveDecode(encoded, &value); err != nil {
		return err
	}
	_, isTable := value.(map[string]any)
	_, isText := value.(string)
	_, isFloat := value.(float64)
	switch kind := field.Type(); {
	case field.Value.Kind() == reflect.Map && !isTable:
		return fmt.Errorf("%s must be a table of NAME = WEIGHT", field.Key)
	case kind == setting.TypeDuration && !isText && value != int64(0):
		return fmt.Errorf("%s needs quotes and a unit, such as \"90s\"", field.Key) // it would be nanoseconds
	case isText && kind != "" && kind != setting.TypeString, isFloat && kind == setting.TypeInt:
		if err := field.Set(fmt.Sprint(value)); err != nil {
			return fmt.Errorf("%s is %.40v: %w", field.Key, fmt.Sprint(value), err)
		}
		return nil
	}
	return meta.PrimitiveDecode(encoded, field.Value.Addr().Interface())
}

// TOML returns the settings as a document that ReadTOML reads.
func (s *Settings) TOML() (string, error) {
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	complete := *s
	complete.Opponents = append([]string{}, s.Opponents...) // a nil list would be left out
	complete.Stages, complete.Exploiters = append([]string{}, s.Stages...), append([]string{}, s.Exploiters...)
	err := encoder.Encode(complete)
	return text.String(), err
}

// widen turns float32(0.3) into 0.3 rather than 0.30000001192092896.
func widen(x float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64)
	return wide
}
