package main

import (
	"path/filepath"
	"testing"

	"github.com/broadside/broadside/cli"
)

// TestExport fails as soon as the game or its agent has code that CodinGame could not build.
func TestExport(t *testing.T) {
	for _, agent := range []string{"greedy", "search,model=none"} {
		if cli.Run(games(), []string{"export", "-o", filepath.Join(t.TempDir(), "bot.go"), agent}) != 0 {
			t.Errorf("%s cannot be exported", agent)
		}
	}
}
