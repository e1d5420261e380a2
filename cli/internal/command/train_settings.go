package command

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/train"
)

// settingFlags is a flag for each of training's settings, named like its TOML key with dashes.
type settingFlags struct {
	set       *flag.FlagSet
	values    train.Settings
	opponents []string
	reward    map[string]float64
}

func flagName(field setting.Field) string { return strings.ReplaceAll(field.Key, "_", "-") }

func defineSettingFlags(set *flag.FlagSet, defaults train.Settings) *settingFlags {
	f := &settingFlags{set: set, values: defaults, reward: map[string]float64{}}
	for _, field := range setting.Fields(&f.values, "toml") {
		name, help := flagName(field), field.Help
		if help == "" {
			continue
		}
		switch p := field.Value.Addr().Interface().(type) {
		case *int:
			set.IntVar(p, name, *p, help)
		case *int64:
			set.Int64Var(p, name, *p, help)
		case *float64:
			set.Float64Var(p, name, *p, help)
		case *string:
			set.StringVar(p, name, *p, help)
		case *time.Duration:
			set.DurationVar(p, name, *p, help)
		case *[]string:
			set.Func(name, help+`, or give "" for none`, f.addOpponent)
		case *map[string]float64:
			set.Func(name, help, f.addReward)
		}
	}
	return f
}

func (f *settingFlags) addOpponent(text string) error {
	if text != "" {
		f.opponents = append(f.opponents, text)
	}
	f.values.Opponents = f.opponents
	return nil
}

func (f *settingFlags) addReward(text string) (err error) {
	name, weight, _ := strings.Cut(text, "=")
	if f.reward[strings.TrimSpace(name)], err = setting.Float(weight); err != nil {
		return errors.New("want NAME=WEIGHT")
	}
	return nil
}

// apply sets the settings whose flags were given.
func (f *settingFlags) apply(settings *train.Settings) {
	f.values.Reward = map[string]float64{}
	maps.Copy(f.values.Reward, settings.Reward)
	maps.Copy(f.values.Reward, f.reward)
	if f.isGiven("time") != f.isGiven("steps") {
		settings.Time, settings.Steps = 0, 0 // either flag replaces both of a file's limits
	}
	given := setting.Fields(&f.values, "toml")
	for i, field := range setting.Fields(settings, "toml") {
		if field.Help != "" && f.isGiven(flagName(field)) {
			field.Value.Set(given[i].Value)
		}
	}
}

func (f *settingFlags) isGiven(name string) bool { return (&call{flags: f.set}).given(name) }

// readConfig reads a settings file into settings and returns its text, which is empty if there is no path.
func readConfig(path string, settings *train.Settings) (string, error) {
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the settings: %w", err)
	}
	defer func() { _ = file.Close() }()
	var text bytes.Buffer
	if err := settings.ReadTOML(io.TeeReader(file, &text)); err != nil {
		return "", usagef("%s: %v", path, err)
	}
	return text.String(), nil
}
