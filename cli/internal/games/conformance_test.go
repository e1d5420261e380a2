package games_test

import (
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env/envtest"
)

func TestEveryGameConforms(t *testing.T) {
	for _, game := range gamestest.Table {
		t.Run(game.Spec.Name, func(t *testing.T) { envtest.Run(t, game.Spec) })
	}
}
