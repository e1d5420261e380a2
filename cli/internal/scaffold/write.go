package scaffold

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// embedsFolders matches a pattern that takes in every folder, which Go refuses if one of them is a module.
var embedsFolders = regexp.MustCompile(`(?m)^//go:embed.* \*/`)

// Write puts the module in a folder that is empty or does not exist. If it fails, it leaves nothing behind.
func (m Module) Write(dir string) (err error) {
	entries, readErr := os.ReadDir(dir)
	if _, statErr := os.Lstat(dir); len(entries) > 0 || readErr != nil && statErr == nil {
		return fmt.Errorf("%s already exists, and is not an empty folder: choose another name, or move it away", dir)
	}
	if outer, _ := os.ReadFile(filepath.Join(dir, "..", "main.go")); embedsFolders.Match(outer) {
		return errors.New("a module in this folder would break the //go:embed line of main.go: run new somewhere else")
	}
	var written []string
	defer func() {
		for i := len(written) - 1; err != nil && i >= 0; i-- {
			for name := written[i]; name != dir && os.Remove(name) == nil; {
				name = filepath.Dir(name)
			}
		}
		if err != nil && readErr != nil {
			_ = os.Remove(dir)
		}
	}()
	for _, name := range slices.Sorted(maps.Keys(m)) {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		written = append(written, file)
		if err := os.WriteFile(file, m[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
