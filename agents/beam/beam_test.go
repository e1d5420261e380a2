package beam

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// chase has an enemy close astern, so that both a shot and a mine would hit it.
func chase() caribbean.State {
	s := caribbean.State{League: 3}
	s.Ships[0] = caribbean.Ship{Centre: hex.At(10, 10), Speed: 1, Rum: 80, Afloat: true}
	s.Ships[caribbean.FleetSize] = caribbean.Ship{Centre: hex.At(5, 10), Speed: 1, Rum: 80, Afloat: true}
	return s
}

func TestItAttacksOrWaitsOnlyOnTheFirstTurn(t *testing.T) {
	s := chase()
	for _, action := range []caribbean.Action{caribbean.Wait, caribbean.Mine, caribbean.Fire} {
		for turn := range maxTurns {
			if _, ok := orderFor(&s, 0, turn, action); ok != (turn == 0) {
				t.Errorf("%v on turn %d: allowed is %v", action, turn, ok)
			}
		}
	}
}

func TestItHitsAnEnemyThatWaits(t *testing.T) {
	s := chase()
	order := caribbean.Ask(New(Config{agents.Budget{Iters: 50}}), s)[0]
	s.Step(&caribbean.Orders{order})
	for range 4 {
		s.Step(&caribbean.Orders{})
	}
	if rum := s.Ships[caribbean.FleetSize].Rum; rum > 80-caribbean.EndDamage {
		t.Errorf("%v left the enemy %d rum", order, rum)
	}
}
