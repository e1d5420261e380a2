package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/broadside/broadside/internal/setting"
)

// Layer is the settings that one source names, such as a file or the flags. The zero value names none.
type Layer struct {
	values Settings
	keys   []string
}

// Game is the game that the layer names, or "".
func (l *Layer) Game() string { return l.values.Game }

// Only returns a layer with just one of this one's settings, if it names that.
func (l *Layer) Only(key string) Layer {
	if !l.names(key) {
		return Layer{}
	}
	return Layer{l.values, []string{key}}
}

func (l *Layer) names(key string) bool { return slices.Contains(l.keys, key) }

// name adds a setting to the layer, and returns the field that holds its value.
func (l *Layer) name(key string) (setting.Field, error) {
	var known []string
	for _, field := range l.values.Fields() {
		if field.Key == key {
			l.keys = append(l.keys, key)
			return field, nil
		}
		known = append(known, field.Key)
	}
	if meant := setting.Spelled(key, known); meant != key {
		return setting.Field{}, fmt.Errorf("unknown setting %q: write it as %s", key, meant)
	}
	slices.Sort(known)
	return setting.Field{}, fmt.Errorf("unknown setting %.40q: want %s", key, strings.Join(known, ", "))
}

// Set takes a value as it is typed after a flag. Each item of a list and each reward's weight adds to those before it.
func (l *Layer) Set(key, text string) error {
	field, err := l.name(key)
	if err != nil {
		return err
	}
	switch s := &l.values; key {
	case "opponents", "stages", "exploiters":
		if list := field.Value.Addr().Interface().(*[]string); text != "" {
			*list = append(*list, text)
		}
		return nil
	case "reward":
		name, number, _ := strings.Cut(text, "=")
		weight, err := setting.Float(number)
		if err != nil {
			return errors.New("want NAME=WEIGHT")
		}
		s.Reward = merged(s.Reward, map[string]float64{strings.TrimSpace(name): weight})
		return nil
	case "time", "steps":
		l.keys = append(l.keys, "time", "steps") // either flag replaces both of a file's limits
	}
	return field.Parse(setting.Path(text)) // Check has the last word on ranges
}

// apply replaces the settings that the layer names. Its reward's weights replace only their own.
func (l *Layer) apply(s *Settings) {
	values := l.values
	values.Opponents, values.Reward = slices.Clone(values.Opponents), merged(s.Reward, values.Reward)
	values.Stages, values.Exploiters = slices.Clone(values.Stages), slices.Clone(values.Exploiters)
	from := values.Fields()
	for i, field := range s.Fields() {
		if l.names(field.Key) {
			field.Value.Set(from[i].Value)
		}
	}
}

func merged(under, over map[string]float64) map[string]float64 {
	all := map[string]float64{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}
