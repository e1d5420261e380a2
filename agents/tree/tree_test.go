package tree

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/allocs"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

var spec = uttt.Spec()

func controls() env.Controls { return spec.FeatureSets[0].NewControls() }

// controlsFor returns those of the feature set that a network, or nil, reads.
func controlsFor(net *nn.Network) env.Controls {
	if parted := spec.FeatureSets[1]; net != nil && net.Shape.Features == parted.Features {
		return parted.NewControls()
	}
	return controls()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newGame(spec env.Spec, league int) env.Game {
	game := spec.NewGame()
	return must(game, game.Reset(env.Setup{League: league}))
}

func fixed(iters int) Config {
	config := Defaults()
	config.Iters = iters
	return config
}

var networks = sync.OnceValue(func() map[string]*nn.Network {
	return map[string]*nn.Network{
		"network": must(must(models.Builtin("uttt/1")).Network()),
		"shallow": must(must(models.Builtin("uttt/2")).Network()),
		"none":    nil,
	}
})

// play finishes a game, and returns its answers.
func play(game env.Game, players ...agents.Agent) (answers string) {
	for ; !game.Done(); game.Step() {
		for player, agent := range players {
			if seat := game.Seat(player); seat.Moves() {
				agent.Decide(seat)
				answers += string(seat.AppendAnswer(nil))
			}
		}
	}
	return answers
}

// lead is the first kind of agent's wins less its losses, from both seats.
func lead(games int, first, second func(seed uint64) agents.Agent) (sum int) {
	for i := range games {
		game, players := newGame(spec, 2), []agents.Agent{first(uint64(i)), second(uint64(i))}
		play(game, players[i%2], players[1-i%2])
		sum += game.Result(i % 2)
	}
	return sum
}

func searching(net *nn.Network, iters int) func(uint64) agents.Agent {
	return func(seed uint64) agents.Agent { return New(controlsFor(net), net, seeded(iters, seed)) }
}

func seeded(iters int, seed uint64) Config {
	config := fixed(iters)
	config.Seed = seed
	return config
}

func TestMoreSearchAndANetworkBothHelp(t *testing.T) {
	if n := lead(20, searching(nil, 600), searching(nil, 30)); n < 12 {
		t.Errorf("twenty times the playouts lead by only %d of 20", n)
	}
	for _, name := range []string{"network", "shallow"} {
		if n := lead(20, searching(networks()[name], 100), searching(nil, 600)); n < 12 {
			t.Errorf("%s leads playouts by only %d of 20", name, n)
		}
	}
}

func TestNeverLosesOnTheSingleBoard(t *testing.T) {
	for name, net := range networks() {
		var endings int
		var explore func(game env.Game, own int)
		explore = func(game env.Game, own int) {
			seat := game.Seat(game.Turn() % 2)
			switch {
			case game.Done():
				endings++
				if game.Result(own) < 0 {
					t.Fatalf("%s loses as player %d:\n%s", name, own, spec.Picture(seat))
				}
			case game.Turn()%2 == own:
				New(controlsFor(net), net, fixed(1)).Decide(seat)
				game.Step()
				explore(game, own)
			default:
				for _, action := range seat.(*uttt.Seat).State.AppendValid(nil) {
					next := game.Clone()
					next.Seat(1 - own).(*uttt.Seat).Add(int(action))
					next.Step()
					explore(next, own)
				}
			}
		}
		for own := range 2 {
			explore(newGame(spec, 1), own)
		}
		if endings < 300 {
			t.Errorf("%s: only %d games were tried", name, endings)
		}
	}
}

// The pool of so small a search is compacted many times in a game.
func TestAProvenResultIsReachedAgainstAnyone(t *testing.T) {
	for name, net := range networks() {
		proofs := 0
		for seed := range uint64(12) {
			game, a, other := newGame(spec, 2), searching(net, 400)(seed).(*agent), searching(nil, 20+100*int(seed%3))(seed)
			promised := -1
			for ; !game.Done(); game.Step() {
				if game.Turn()%2 == 1 {
					other.Decide(game.Seat(1))
				} else if a.Decide(game.Seat(0)); a.nodes[a.root].proof != unproven {
					promised, proofs = max(promised, a.nodes[a.root].proof.result()), proofs+1
				}
			}
			if game.Result(0) < promised {
				t.Errorf("%s, seed %d: %d was proven, and the result is %d", name, seed, promised, game.Result(0))
			}
		}
		if proofs < 12 {
			t.Errorf("%s: only %d proofs", name, proofs)
		}
	}
}

func TestTheTreeIsKeptOnlyForThePositionThatCame(t *testing.T) {
	net := networks()["network"]
	tries := func(a agents.Agent) (sum int) {
		weighed, _ := agents.Explain(a)
		for _, c := range weighed.Candidates {
			sum += c.Tries
		}
		return sum
	}
	game, a := newGame(spec, 2), New(controlsFor(net), net, fixed(2000))
	a.Decide(game.Seat(0))
	expected, _ := agents.Explain(a)
	for _, move := range expected.Line[:2] {
		game.Seat(move.Player).(*uttt.Seat).Orders = []int{move.Action}
		game.Step()
	}
	a.Decide(game.Seat(0))
	if tries(a) <= 2000 {
		t.Errorf("after the expected reply the moves have %d tries", tries(a))
	}
	a.Decide(newGame(spec, 2).Seat(0))
	if tries(a) != 2000 {
		t.Errorf("in another position the moves have %d tries", tries(a))
	}
}

func TestFixedBudgetRepeatsAndAllocatesNothingAfterTheFirstTurn(t *testing.T) {
	for name, net := range networks() {
		answers := func() string {
			return play(newGame(spec, 2), New(controlsFor(net), net, fixed(200)), random.New(controls(), random.Defaults()))
		}
		if first := answers(); first != answers() {
			t.Errorf("%s does not repeat", name)
		}
		if n := allocs.Count(func() func() {
			game := newGame(spec, 2)
			players := []agents.Agent{New(controlsFor(net), net, fixed(500)), New(controlsFor(net), net, fixed(500))}
			return func() {
				for range 12 {
					players[game.Turn()%2].Decide(game.Seat(game.Turn() % 2))
					game.Step()
				}
			}
		}); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestKeepsToTheMovesThatItIsOffered(t *testing.T) {
	seat := spec.NewSeat(2)
	var out strings.Builder
	input := "-1 -1\n1\n8 7\n7 4\n2\n3 3\n5 5\n"
	if err := agents.Play(seat, New(controls(), nil, fixed(300)), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains([]string{"8 7\n3 3\n", "8 7\n5 5\n"}, out.String()) {
		t.Errorf("it answers %q", out.String())
	}
}

func TestExplanationMatchesTheAnswer(t *testing.T) {
	for name, net := range networks() {
		seat, a := newGame(spec, 2).Seat(0).(*uttt.Seat), New(controlsFor(net), net, fixed(500))
		a.Decide(seat)
		weighed, _ := agents.Explain(a)
		var prior float64
		for _, c := range weighed.Candidates {
			prior += c.Prior
			if c.Chosen != (c.Action == seat.Orders[0]) || math.Abs(c.Merit) > 1 {
				t.Errorf("%s played %d, and weighed %+v", name, seat.Orders[0], c)
			}
		}
		if len(weighed.Candidates) != uttt.Cells || math.Abs(prior-1) > 1e-6 || weighed.Line[0].Action != seat.Orders[0] ||
			weighed.Line[1].Player != 1 {
			t.Errorf("%s: %d candidates with priors that sum to %v, and the line %v",
				name, len(weighed.Candidates), prior, weighed.Line)
		}
	}
}

// strict is controls whose simulations refuse a move that is not valid, as one from a false twin would be.
type strict struct {
	env.Controls
	t *testing.T
}

type strictSimulation struct {
	env.Simulation
	t *testing.T
}

type strictPosition struct {
	env.Position
	t *testing.T
}

func (s strict) Imagine(dice *env.Rand) env.Simulation {
	return strictSimulation{s.Controls.Imagine(dice), s.t}
}

func (s strictSimulation) Position() env.Position {
	return strictPosition{s.Simulation.Position(), s.t}
}

func (p strictPosition) Play(action int) {
	var buffer [uttt.Cells]int32
	if !slices.Contains(p.AppendMoves(buffer[:0]), int32(action)) {
		p.t.Fatalf("the search plays %d, which is not on offer", action)
	}
	p.Position.Play(action)
}

func TestEveryMoveInTheTreeBelongsToItsPosition(t *testing.T) {
	for seed := range uint64(3) {
		game, players := newGame(spec, 2), []agents.Agent{
			New(strict{controls(), t}, nil, seeded(1500, seed)),
			New(strict{controls(), t}, networks()["network"], seeded(500, seed)),
		}
		play(game, players...)
	}
}

func TestOddsAreNearExp(t *testing.T) {
	for gap := float32(0); gap > -30; gap -= 0.013 {
		if ratio := float64(odds(gap)) / math.Exp(float64(gap)); ratio < 0.999 || ratio > 1.062 {
			t.Fatalf("odds(%v) is %v of exp", gap, ratio)
		}
	}
}
