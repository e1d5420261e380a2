package scaffold

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"golang.org/x/mod/module"

	"github.com/broadside/broadside"
)

// NoVersion is what a module requires when this program was built without a version, as "go run" builds it.
const NoVersion = "v0.0.0"

// Version returns the version of Broadside in a program, as go.mod takes it.
func Version(build *debug.BuildInfo, known bool) string {
	if known {
		for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
			// A checkout with changes is stamped "+dirty", which no proxy serves.
			if version := module.CanonicalVersion(m.Version); m.Path == broadside.Module && version != "" {
				return version
			}
		}
	}
	return NoVersion
}

// Checkout returns the folder that this program's Broadside was built from, if that is still there.
func Checkout() (dir string, ok bool) {
	_, source, _, _ := runtime.Caller(0)
	dir = filepath.Join(source, "..", "..", "..", "..")
	_, err := os.Stat(source)
	return dir, err == nil && filepath.IsAbs(dir)
}
