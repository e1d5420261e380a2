package games_test

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
	"github.com/broadside/broadside/internal/games"
)

func TestEveryGameConforms(t *testing.T) {
	for _, game := range games.All() {
		t.Run(game.Spec.Name, func(t *testing.T) { envtest.Run(t, game.Spec) })
	}
}
