package proc

import (
	"errors"
	"slices"
)

// IsShortage reports whether an error says that the machine cannot start a command just now, whatever the command.
func IsShortage(err error) bool {
	return slices.ContainsFunc(shortages, func(shortage error) bool { return errors.Is(err, shortage) })
}
