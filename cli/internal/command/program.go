package command

import (
	"cmp"
	"fmt"
	"path"
	"runtime/debug"
	"slices"

	"github.com/broadside/broadside"
)

// program is what this program calls itself: broadside, unless it is built from a user's module.
func (c *call) program() string {
	name, _ := identify(debug.ReadBuildInfo())
	return name
}

// version is Broadside's, followed by that of the user's module if there is one.
func version() string {
	_, version := identify(debug.ReadBuildInfo())
	return version
}

func identify(build *debug.BuildInfo, known bool) (name, version string) {
	const unreleased = "(devel)"
	if !known {
		return "broadside", unreleased
	}
	version = cmp.Or(build.Main.Version, unreleased)
	i := slices.IndexFunc(build.Deps, func(m *debug.Module) bool { return m.Path == broadside.Module })
	if i < 0 || build.Main.Path == "" {
		return "broadside", version
	}
	name = path.Base(build.Path)
	return name, fmt.Sprintf("%s in %s %s", build.Deps[i].Version, name, version)
}
