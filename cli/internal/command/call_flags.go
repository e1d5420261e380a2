package command

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/broadside/broadside/internal/setting"
)

// readFlags sets the flags, wherever they stand and as people type them, and returns the other arguments.
func readFlags(set *flag.FlagSet, args []string) (operands []string, err error) {
	var names []string
	set.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			return append(operands, args...), nil
		}
		if len(arg) < 2 || arg[0] != '-' {
			operands = append(operands, setting.Path(arg))
			continue
		}
		name, text, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		f := set.Lookup(setting.Spelled(name, names))
		switch {
		case f == nil: // the flag package knows -h, and words the other mistakes
			set.SetOutput(io.Discard)
			return nil, set.Parse([]string{arg})
		case hasValue:
		case isSwitch(f):
			text = "true"
		case len(args) == 0:
			return nil, fmt.Errorf("flag needs an argument: -%s", f.Name)
		default:
			text, args = args[0], args[1:]
		}
		plain, err := plainValue(f, text)
		if err == nil {
			err = set.Set(f.Name, plain)
		}
		if err != nil {
			return nil, fmt.Errorf("invalid value %q for flag -%s: %w", text, f.Name, err)
		}
	}
	return operands, nil
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

// plainValue respells a value for the flag package, which takes 010 for eight and knows no 5k or 5min.
func plainValue(f *flag.Flag, text string) (string, error) {
	getter, ok := f.Value.(flag.Getter)
	if !ok {
		return text, nil
	}
	switch getter.Get().(type) {
	case int, int64:
		return printed(setting.Int(text))
	case uint, uint64:
		return printed(setting.Uint(text))
	case float64:
		return printed(setting.Float(text))
	case bool:
		return printed(setting.Bool(text))
	case time.Duration:
		return printed(setting.Duration(text))
	case string:
		return setting.Path(text), nil
	}
	return text, nil
}

func printed[T any](value T, err error) (string, error) { return fmt.Sprint(value), err }
