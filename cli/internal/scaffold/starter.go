package scaffold

import (
	"embed"
	"go/format"
	"io/fs"
	"path"
	"strings"

	"github.com/broadside/broadside"
)

// The starter is a real program in this folder, with real tests.
const starterName = "starter"

//go:embed starter
var starterFiles embed.FS

// Starter returns a module with the starter game. It requires that version of Broadside.
func Starter(name, version string) (Module, error) {
	p := newPlan(name)
	if err := p.checkName(builtinNames()); err != nil {
		return nil, err
	}
	rename := strings.NewReplacer(broadside.Module+"/cli/internal/scaffold/"+starterName, p.Path, starterName, name)
	m := Module{}
	err := fs.WalkDir(starterFiles, starterName, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starterFiles.ReadFile(file)
		if err == nil && path.Ext(file) == ".go" {
			text, err = format.Source([]byte(rename.Replace(string(text))))
		}
		m[strings.TrimPrefix(file, starterName+"/")] = text
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, p.surround(m, version, map[string]string{"README.md": "starter-readme"})
}
