package drawings

import (
	"fmt"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

func TestABallKeepsItsOrigin(t *testing.T) {
	game := caribbean.Spec().NewGame()
	if err := game.Reset(env.Setup{Seed: 1, League: 1}); err != nil {
		t.Fatal(err)
	}
	scene := newSea(game, nil, nil)
	gunner := game.(*caribbean.Game).State().Ships[caribbean.FleetSize]
	bow := place(gunner.Centre + gunner.Heading.Step())
	order := fmt.Sprintf("FIRE %d %d", bow[0], bow[1])
	for _, turns := range []int8{1, 0} {
		if game.Answer(0, []string{"WAIT"}) != nil || game.Answer(1, []string{order}) != nil {
			t.Fatal("the orders were refused")
		}
		game.Step()
		scene, order = newSea(game, scene, nil), "WAIT"
		want := ball{Player: 1, From: bow, At: bow, Flight: 1, Turns: turns}
		if got := scene.(*sea).Balls; len(got) != 1 || got[0] != want {
			t.Errorf("the balls are %+v, want %+v", got, want)
		}
	}
}
