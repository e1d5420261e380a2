package trollfarm

import (
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
	"github.com/broadside/broadside/internal/testkit/allocs"
)

// table plays random errands.
type table struct {
	env.Game
	controls  [2]env.Controls
	obs       env.Observation
	dice      env.Rand
	decisions int
}

func newTable(tb testing.TB, seed int64) *table {
	set := spec.FeatureSets[0]
	game := start(tb, env.Setup{Seed: seed, League: FullGame})
	return &table{Game: game, controls: [2]env.Controls{set.NewControls(), set.NewControls()}, dice: env.Rand(seed)}
}

func (t *table) answer() {
	for player, controls := range t.controls {
		controls.Begin(t.Seat(player))
		for _, due := controls.Next(); due; _, due = controls.Next() {
			controls.Observe(&t.obs)
			controls.Choose(t.obs.Draw(&t.dice))
			t.decisions++
			if len(t.obs.Actions) > layout.MaxCandidates {
				panic("too many candidates")
			}
		}
	}
}

// crowd gives each player so many trolls and a large stock, and plants trees on a third of the grass.
func (t *table) crowd(trolls int) *State {
	s := t.State().(*State)
	for player, plots := range s.Board.Plots {
		for i, c := range plots[:trolls-1] {
			s.addTroll(Troll{Owner: player, Cell: c, Design: Design{1 + i%3, 1 + i%4, i % 2, 1}})
		}
		s.Stocks[player] = Goods{500, 500, 500, 500, 500}
	}
	for i, c := range s.Board.Plots[0] {
		if i%3 == 0 && s.TreeAt(c) == nil {
			s.addTree(newTree(Good(i%Fruits), c, s.Board.Wet[c]))
		}
	}
	t.Step()
	return s
}

func TestCrowdedTrollsGetSoundOrders(t *testing.T) {
	moves, arrivals, trained := 0, 0, 0
	for seed := range int64(4) {
		game := newTable(t, seed)
		s := game.crowd(30)
		for game.Turn() < 60 {
			game.answer()
			aims, ordered := map[int]grid.Cell{}, map[int]bool{}
			for player := range 2 {
				for _, o := range game.Seat(player).(*Seat).Orders {
					if o.Verb == Train {
						continue
					}
					troll, sound := &s.Trolls[o.Troll], false
					if o.Verb == Move {
						aims[o.Troll] = s.Board.At(o.X, o.Y)
						sound = s.Board.Distance(troll.Cell, aims[o.Troll]) <= troll.Speed
					}
					if troll.Owner != player || ordered[o.Troll] || !sound && !s.Can(troll, o.Verb, o.Good) {
						t.Fatalf("seed %d, turn %d: player %d's %+v is wasted", seed, game.Turn()+1, player, o)
					}
					ordered[o.Troll] = true
				}
			}
			game.Step()
			for id, aim := range aims {
				moves, arrivals = moves+1, arrivals+number(s.Trolls[id].Cell == aim)
			}
		}
		trained += len(s.Trolls) - 60
	}
	if arrivals < moves*4/5 || trained == 0 {
		t.Errorf("%d of %d moves arrive, and %d trolls are trained", arrivals, moves, trained)
	}
}

func TestASlowTrollWalksRoundOneThatWorks(t *testing.T) {
	s := &State{League: FullGame, Board: newBoard(5, 2, []byte("0...."+"....1"))}
	s.Board.survey()
	s.addTree(Tree{Cell: 2, Size: MaxSize, Health: 99, Period: 8})
	s.addTroll(Troll{Cell: 2, Design: Design{Speed: 1, Chop: 1}})
	s.addTroll(Troll{Cell: 1, Design: Design{Speed: 1}})
	for range 5 {
		var traffic Traffic
		orders := traffic.Send(s, nil, 0, Errand{Verb: Chop, Cell: 2})
		s.Step([][]Order{traffic.Send(s, orders, 1, Errand{Verb: Harvest, Cell: 4}), nil}, nil)
	}
	if s.Trolls[1].Cell != 4 || s.Trees[0].Health != 94 {
		t.Errorf("after five turns:\n%s", s.Picture())
	}
}

func TestTurnsAllocateNothing(t *testing.T) {
	warm := newTable(t, 1)
	for !warm.Done() {
		warm.answer()
		warm.Step()
	}
	allocations := allocs.Count(func() func() {
		game := newTable(t, 1)
		game.obs = warm.obs
		return func() {
			for range warm.Turn() / 2 {
				game.answer()
				game.Step()
			}
		}
	})
	if allocations > 2 { // a list of orders may reach a new length
		t.Errorf("%d turns allocate %v times", warm.Turn()/2, allocations)
	}
}

func BenchmarkRandomErrands(b *testing.B) {
	decisions := 0
	for seed := range int64(b.N) {
		game := newTable(b, seed)
		for !game.Done() {
			game.answer()
			game.Step()
		}
		decisions += game.decisions
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
}

func BenchmarkStep(b *testing.B) {
	game := newTable(b, 1)
	var turns [][][]Order
	first, s := game.Clone().State().(*State), new(State)
	for ; !game.Done(); game.Step() {
		game.answer()
		clone := game.Clone()
		turns = append(turns, [][]Order{clone.Seat(0).(*Seat).Orders, clone.Seat(1).(*Seat).Orders})
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%len(turns) == 0 {
			s.CopyFrom(first)
		}
		s.Step(turns[i%len(turns)], nil)
	}
}
