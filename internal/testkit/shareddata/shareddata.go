// Package shareddata finds the full set of recorded games for tests. The set is
// not part of the project, so tests that need it are skipped without it.
package shareddata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a file in the recorded set, which is looked for in
// shared/data beside the checkout. It skips the test if the set is absent.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	_, source, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(source), "..", "..", "..", "..", "shared", "data")
	if _, err := os.Stat(root); err != nil {
		tb.Skip("the full recorded set is absent")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}
