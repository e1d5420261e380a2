package tree

import (
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// pile is a game with only the plain contracts. A player's two units each take
// 1 or 2 stones by the actions 500 and 1000, and whoever takes the last wins.
// Taking 4 in all earns another turn.
type pile struct {
	stones, mover int
	takes         [2]int
	sides         [2]pileSide
}

type pileSide struct {
	env.Seat
	game   *pile
	player int
}

func newPile(stones int) *pile {
	p := &pile{stones: stones}
	p.sides = [2]pileSide{{game: p}, {game: p, player: 1}}
	return p
}

func (p *pile) Side(player int) env.Side { return &p.sides[player] }
func (p *pile) Done() bool               { return p.stones <= 0 }

func (p *pile) Step() {
	taken := p.takes[0] + p.takes[1]
	if p.stones -= taken; !p.Done() && taken < 4 {
		p.mover = 1 - p.mover
	}
}

func (p *pile) Measure(terms []float32) {
	if terms[0] = 0; p.Done() {
		terms[0] = signOf(p.mover)
	}
}

func (s *pileSide) Active(unit int) bool {
	return unit < 2 && s.game.mover == s.player && !s.game.Done()
}
func (s *pileSide) Choose(unit, action int) { s.game.takes[unit] = action / 500 }

func (s *pileSide) Observe(_ int, obs *env.Observation) {
	obs.Clear()
	obs.Features = append(obs.Features, uint16(s.game.stones))
	obs.Allow(500)
	obs.Allow(1000)
}

func (s *pileSide) Imagine(*env.Rand) env.Simulation {
	return newPile(s.game.stones)
}

// Taking 4 again and again wins from any pile, and nothing else is safe, since the other could do the same.
func TestPlaysAnyTurnBasedGame(t *testing.T) {
	spec := env.Spec{Features: 32, Actions: make([]string, env.MaxWideActions), Terms: []env.Term{{Weight: 1}}}
	for _, net := range []*nn.Network{nil, must(models.New(spec, 32, 8, 1).Network())} {
		for stones := 4; stones < 20; stones++ {
			game := newPile(stones)
			players := [2]agents.Agent{New(net, fixed(5000)), New(net, fixed(5000))}
			for ; !game.Done(); game.Step() {
				players[game.mover].Decide(&game.sides[game.mover])
				if weighed, _ := agents.Explain(players[game.mover]); len(weighed.Candidates) != 4 {
					t.Fatalf("from %d stones it weighed %+v", game.stones, weighed)
				}
			}
			if game.mover != 0 {
				t.Errorf("the first player loses from %d stones", stones)
			}
		}
	}
}
