package games_test

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
	"github.com/broadside/broadside/internal/games/gamestest"
)

func TestEveryGameConforms(t *testing.T) {
	for _, game := range gamestest.Table {
		t.Run(game.Spec.Name, func(t *testing.T) { envtest.Run(t, game.Spec) })
	}
}
