// Package broadside carries the library's own source, so that an installed
// program can export a bot or start a module without a checkout. The
// library itself starts at package env.
package broadside

import (
	"embed"
	"io/fs"
)

// Module is Broadside's module path.
const Module = "github.com/broadside/broadside"

//go:embed agents catalog env models/nn go.mod
var sources embed.FS

// Sources returns the files that a submission or a new module draws on, by their paths in the module.
func Sources() fs.FS { return sources }
