package bundle

import (
	"go/build"
	"io"
	"io/fs"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/broadside/broadside/catalog"
)

// host says how the running program was built. It is the one that was measured, so a submission must agree with it.
var host = sync.OnceValue(func() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return new(debug.BuildInfo)
})

// hostContext chooses among files as the build of the running program did.
func hostContext(files fs.FS) build.Context {
	context := build.Context{
		GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: runtime.Compiler,
		ReleaseTags: build.Default.ReleaseTags, ToolTags: build.Default.ToolTags,
		JoinPath: path.Join, OpenFile: func(name string) (io.ReadCloser, error) { return files.Open(name) },
	}
	for _, setting := range host().Settings {
		switch setting.Key {
		case "-tags":
			context.BuildTags = strings.Split(setting.Value, ",")
		case "CGO_ENABLED":
			context.CgoEnabled = setting.Value == "1"
		}
	}
	return context
}

// languageOf returns the release whose rules a Source's files follow, or "" if nothing tells.
func languageOf(source catalog.Source) string {
	if text, err := fs.ReadFile(source.Files, "go.mod"); err == nil {
		if module, err := modfile.ParseLax("go.mod", plainText(text), nil); err == nil && module.Go != nil {
			return "go" + module.Go.Version
		}
		return "go1.16" // as the go command assumes
	}
	if slices.ContainsFunc(host().Deps, func(m *debug.Module) bool {
		main := host().Main.Path // of two modules whose paths fit, the inner one has the package
		return within(source.ImportPath, m.Path) && (!within(source.ImportPath, main) || within(m.Path, main))
	}) {
		return ""
	}
	return "go1.22" // a module that requires Broadside is no older
}

// hostMains returns the running program's main package, if it is in the sources. A test stands for any that is.
func (s sources) hostMains() (paths []string) {
	s.eachMain(func(importPath string, _ []*sourceFile) { paths = append(paths, importPath) })
	if slices.Contains(paths, host().Path) {
		return []string{host().Path}
	} else if !strings.HasSuffix(host().Path, ".test") {
		return nil
	}
	return paths
}
