package trollfarm

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/envtest"
)

var spec = Spec()

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, spec) }

func start(tb testing.TB, setup env.Setup) env.Game {
	tb.Helper()
	game := spec.NewGame()
	if err := game.Reset(setup); err != nil {
		tb.Fatal(err)
	}
	return game
}
