// Package broadside carries the library's own source, so that an installed
// exporter needs no checkout. The library itself starts at package env.
package broadside

import (
	"embed"
	"io/fs"
)

// Module is Broadside's module path.
const Module = "github.com/broadside/broadside"

//go:embed agents env models/nn
var sources embed.FS

// Sources returns the folders that a submission draws on, by their paths in the module.
func Sources() fs.FS { return sources }
