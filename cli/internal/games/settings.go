package games

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/broadside/broadside/internal/setting"
)

// Setting describes one key of an agent string.
type Setting struct {
	Key, Help, Default string
}

// Settings lists the keys that the agent accepts.
func (a Agent) Settings() []Setting {
	var all []Setting
	for _, f := range a.Fields() {
		help := f.Help
		if f.Choices != nil {
			help += ": " + setting.Either(f.Choices)
		}
		all = append(all, Setting{f.Key, help, f.String()})
	}
	if a.takesNetwork() {
		refs := []string{"a checkpoint", "a run folder", BuiltinModel}
		if a.ModelOptional {
			refs = append(refs, NoModel)
		}
		all = append(all, Setting{Key: modelKey, Help: setting.Either(refs)})
	}
	return all
}

// Fields lists the agent's settings other than the model, with their defaults and ranges.
func (a Agent) Fields() []setting.Field { return a.fields(a.Defaults) }

// Fields lists the settings other than the model, with the values that the string gives them.
func (s *AgentString) Fields() []setting.Field { return s.Agent.fields(s.Config) }

const msKey = "ms"

// keyRanges bounds the keys that several agents share.
var keyRanges = map[string][2]float64{
	msKey:     {0.001, 60_000},
	"depth":   {1, 200},
	"explore": {0, 1000},
}

const largestSetting = 1e9

// fields flattens a Config. A number's range is given by its tags, else by keyRanges, else by its kind.
func fields(config any) []setting.Field {
	all := setting.Fields(config, "key")
	for i, f := range all {
		usual := [2]float64{0, largestSetting}
		if f.Type() == setting.TypeFloat {
			usual[0] = -largestSetting
		} else if f.Type() != setting.TypeInt || f.Value.CanUint() {
			continue
		}
		// A user's agent may mean something else by a key, so its default is always in range.
		usual = cmp.Or(keyRanges[f.Key], usual)
		if x := f.Number(); x < usual[0] || x > usual[1] {
			usual = [2]float64{min(x, -largestSetting), max(x, largestSetting)}
		}
		if math.IsInf(f.Min, 0) {
			all[i].Min = usual[0]
		}
		if math.IsInf(f.Max, 0) {
			all[i].Max = usual[1]
		}
	}
	return all
}

func (a Agent) keys() (keys []string) {
	for _, s := range a.Settings() {
		keys = append(keys, s.Key)
	}
	return keys
}

// configure applies "key=value" items to the agent's defaults. It returns the model key's value apart.
func (a Agent) configure(items []string) (config any, model string, err error) {
	value := pointerToCopy(a.Defaults)
	all, keys, seen := a.fields(value.Interface()), a.keys(), map[string]bool{}
	for at, item := range items {
		key, text, _ := strings.Cut(item, "=")
		key, text = setting.Spelled(strings.TrimSpace(key), keys), strings.TrimSpace(text)
		i := slices.Index(keys, key)
		switch {
		case i < 0 && at > 0 && key != "" && key[0] >= '0' && key[0] <= '9':
			return nil, "", Usagef("%s: a comma starts the next setting, so write the number in %q without one",
				a.Name, items[at-1]+","+item)
		case i < 0 && keys == nil:
			return nil, "", Usagef("%s has no settings, but was given %q", a.Name, key)
		case i < 0:
			return nil, "", Usagef("%s has no setting %q: want %s", a.Name, key, setting.Either(keys))
		case text == "":
			return nil, "", Usagef("%s: the setting %s has no value: write %s=VALUE", a.Name, key, key)
		case seen[key]:
			return nil, "", Usagef("%s: the setting %s is given twice", a.Name, key)
		case i == len(all): // the model's key comes after the fields'
			model = text
		default:
			if err := all[i].Set(withoutUnit(key, text)); err != nil {
				return nil, "", Usagef("%s: %s cannot be %q: %v", a.Name, key, text, err)
			}
		}
		seen[key] = true
	}
	return value.Elem().Interface(), model, nil
}

// withoutUnit reads ms=10ms as ms=10, and ms=1s as ms=1000.
func withoutUnit(key, text string) string {
	if d, err := setting.Duration(text); key == msKey && err == nil {
		return strconv.FormatFloat(float64(d)/float64(time.Millisecond), 'f', -1, 64)
	}
	return text
}
