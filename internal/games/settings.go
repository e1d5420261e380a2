package games

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Setting describes one key of an agent string.
type Setting struct {
	Key, Help, Default string
}

// Settings lists the keys that the agent accepts.
func (a Agent) Settings() []Setting {
	var all []Setting
	for _, f := range fields(reflect.ValueOf(a.Defaults)) {
		help := f.tag.Get("help")
		if choices := f.choices(); choices != nil {
			help += ": " + either(choices)
		}
		all = append(all, Setting{f.key, help, fmt.Sprint(f.value)})
	}
	if a.takesNetwork() {
		refs := []string{"a checkpoint", "a run folder", builtinModel}
		if a.ModelOptional {
			refs = append(refs, noModel)
		}
		all = append(all, Setting{Key: modelKey, Help: either(refs)})
	}
	return all
}

// field is a field of a Config that has a "key" tag. A number's range is given
// by "min" and "max" tags, else by keyRanges, else by its kind.
type field struct {
	key   string
	tag   reflect.StructTag
	value reflect.Value
}

// keyRanges bounds the keys that several agents share.
var keyRanges = map[string][2]float64{
	"ms":      {0.001, 60_000},
	"depth":   {1, 200},
	"explore": {0, 1000},
}

const largestSetting = 1e9

// fields flattens a Config, nested structs included.
func fields(config reflect.Value) []field {
	var all []field
	for i := range config.NumField() {
		tag, value := config.Type().Field(i).Tag, config.Field(i)
		if key := tag.Get("key"); key != "" {
			all = append(all, field{key, tag, value})
		} else if value.Kind() == reflect.Struct {
			all = append(all, fields(value)...)
		}
	}
	return all
}

func (f field) choices() []string {
	if list := f.tag.Get("oneof"); list != "" {
		return strings.Split(list, ",")
	}
	return nil
}

func (f field) bounds() (lo, hi float64) {
	kindRange := [2]float64{0, largestSetting}
	if f.value.CanFloat() {
		kindRange[0] = -largestSetting
	}
	r := cmp.Or(keyRanges[f.key], kindRange)
	for i, name := range []string{"min", "max"} {
		if x, err := strconv.ParseFloat(f.tag.Get(name), 64); err == nil {
			r[i] = x
		}
	}
	return r[0], r[1]
}

// set stores a value, or says what kind of value is wanted.
func (f field) set(text string) error {
	lo, hi := f.bounds()
	span := fmt.Sprintf("from %s to %s", strconv.FormatFloat(lo, 'f', -1, 64), strconv.FormatFloat(hi, 'f', -1, 64))
	switch f.value.Kind() {
	case reflect.Bool:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return Usagef("want true or false")
		}
		f.value.SetBool(b)
	case reflect.Int:
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || float64(n) < lo || float64(n) > hi {
			return Usagef("want a whole number %s", span)
		}
		f.value.SetInt(n)
	case reflect.Uint64:
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return Usagef("want a whole number that is not negative")
		}
		f.value.SetUint(n)
	case reflect.Float64:
		x, err := strconv.ParseFloat(text, 64)
		if inRange := x >= lo && x <= hi; err != nil || !inRange { // NaN is in no range
			return Usagef("want a number %s", span)
		}
		f.value.SetFloat(x)
	default:
		if choices := f.choices(); choices != nil && !slices.Contains(choices, text) {
			return Usagef("want %s", either(choices))
		}
		f.value.SetString(text)
	}
	return nil
}

// configure applies "key=value" items to the agent's defaults. It returns the model key's value apart.
func (a Agent) configure(items []string) (config any, model string, err error) {
	value := reflect.New(reflect.TypeOf(a.Defaults)).Elem()
	value.Set(reflect.ValueOf(a.Defaults))
	all, seen := fields(value), map[string]bool{}
	for _, item := range items {
		key, text, _ := strings.Cut(item, "=")
		key, text = strings.TrimSpace(key), strings.TrimSpace(text)
		i := slices.IndexFunc(all, func(f field) bool { return f.key == key })
		isModel := key == modelKey && a.takesNetwork()
		switch {
		case i < 0 && !isModel:
			return nil, "", a.unknownSetting(key)
		case text == "":
			return nil, "", Usagef("%s: the setting %s has no value: write %s=VALUE", a.Name, key, key)
		case seen[key]:
			return nil, "", Usagef("%s: the setting %s is given twice", a.Name, key)
		case isModel:
			model = text
		default:
			if err := all[i].set(text); err != nil {
				return nil, "", fmt.Errorf("%s: %s cannot be %q: %w", a.Name, key, text, err)
			}
		}
		seen[key] = true
	}
	return value.Interface(), model, nil
}

func (a Agent) unknownSetting(key string) error {
	var keys []string
	for _, s := range a.Settings() {
		keys = append(keys, s.Key)
	}
	if keys == nil {
		return Usagef("%s has no settings, but was given %q", a.Name, key)
	}
	return Usagef("%s has no setting %q: want %s", a.Name, key, either(keys))
}
