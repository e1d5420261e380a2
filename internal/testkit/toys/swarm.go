package toys

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Swarm.
const (
	SwarmBees  = 40
	SwarmTurns = 12
	Colours    = 3
	// ErrandTurns is how long an errand lasts, and how often bees are born.
	ErrandTurns = 3
	mostBeeIDs  = SwarmBees * (1 + SwarmTurns/ErrandTurns)
)

// SwarmEach is Swarm's second feature set, in which every bee decides on every turn, independently.
const SwarmEach = "swarm/each-1"

// Swarm has two players with 40 bees each. A bee that visits the flower of its own colour earns a drop of honey.
// Bees die of age, and every third turn new ones with new numbers fill the hive. In the default feature set
// a bee keeps its errand for three turns, so two turns in three have no decision. A forfeit spills the hive's honey.
//
// The best play sends every bee to its own colour, which random play does for a third of them.
func Swarm() env.Spec {
	return env.Define(env.Spec{
		Name: "swarm", Rules: 1, Players: 2, MaxTurns: SwarmTurns,
		Terms: []env.Term{{Name: "honey", Weight: 0.02}, {Name: "win", Weight: 0.2}},
		FeatureSets: []env.FeatureSet{
			env.Encode[SwarmState, Visit, SwarmEncoder](swarmLayout.Set()),
			env.Encode[SwarmState, Visit, SwarmEachEncoder](eachLayout.Set()),
		},
	}, env.Hooks[SwarmState, Visit]{
		Forfeit: func(s *SwarmState, player int) { s.Hives[player].Honey, s.Turn = -1, SwarmTurns },
	})
}

// Visit is Swarm's order.
type Visit struct{ Bee, Flower int }

// Bee lives for Life more turns.
type Bee struct{ ID, Colour, Life int }

// Hive is one player's side. Its bees are in the order of their numbers.
type Hive struct {
	Bees        []Bee
	Honey, Born int
}

// SwarmState is a game of Swarm.
type SwarmState struct {
	Turn  int
	Hives [2]Hive
}

func (s *SwarmState) CopyFrom(from *SwarmState) {
	s.Turn = from.Turn
	for i, hive := range from.Hives {
		hive.Bees = append(s.Hives[i].Bees[:0], hive.Bees...)
		s.Hives[i] = hive
	}
}

func (s *SwarmState) Reset(setup env.Setup) error {
	s.Hives[0].fill(env.Rand(setup.Seed))
	s.Hives[1].fill(env.Rand(setup.Seed))
	return nil
}

func (h *Hive) fill(genes env.Rand) {
	for ; len(h.Bees) < SwarmBees; h.Born++ {
		h.Bees = append(h.Bees, Bee{ID: h.Born, Colour: genes.Intn(Colours), Life: 2 + genes.Intn(7)})
	}
}

func (s *SwarmState) Moves(int) bool { return s.Turn < SwarmTurns }

func (s *SwarmState) Step(orders [][]Visit, _ *env.Rand) {
	s.Turn++
	for player := range s.Hives {
		hive := &s.Hives[player]
		var visited [mostBeeIDs]int // 1 more than each bee's flower
		for _, visit := range orders[player] {
			visited[visit.Bee] = 1 + visit.Flower
		}
		alive := hive.Bees[:0]
		for _, bee := range hive.Bees {
			if visited[bee.ID] == 1+bee.Colour {
				hive.Honey++
			}
			bee.Life--
			if bee.Life > 0 {
				alive = append(alive, bee)
			}
		}
		hive.Bees = alive
		if s.Turn%ErrandTurns == 0 {
			hive.fill(env.Rand(hive.Born))
		}
	}
}

func (s *SwarmState) Score(player int) int { return s.Hives[player].Honey }

func (s *SwarmState) Measure(player int, result float32, terms []float32) {
	terms[0], terms[1] = float32(s.Hives[player].Honey), result
}

// WriteInput gives the reader's hive first, so every reader is player 0 in its own State.
func (s *SwarmState) WriteInput(out *env.Writer, player int) {
	for _, hive := range [2]Hive{s.Hives[player], s.Hives[1-player]} {
		out.Int(hive.Honey, hive.Born, len(hive.Bees)).End()
		for _, bee := range hive.Bees {
			out.Int(bee.ID, bee.Colour, bee.Life).End()
		}
	}
}

func (s *SwarmState) ReadInput(in *env.Input[Visit]) int {
	s.Turn = in.Turn
	for i := range s.Hives {
		hive := &s.Hives[i]
		hive.Honey, hive.Born, hive.Bees = in.Int(0, SwarmBees*SwarmTurns), in.Int(0, mostBeeIDs), hive.Bees[:0]
		for n := in.Int(0, SwarmBees); n > 0; n-- {
			hive.Bees = append(hive.Bees, Bee{in.Int(0, mostBeeIDs-1), in.Int(0, Colours-1), in.Int(1, 8)})
		}
	}
	return 0
}

func (s *SwarmState) Lines(int) int { return 1 }

func (s *SwarmState) WriteOrders(out *env.Writer, _ int, orders []Visit) {
	writePairs(out, len(orders), func(i int) (int, int) { return orders[i].Bee, orders[i].Flower })
}

func (s *SwarmState) ReadOrders(lines []string, _ int) (orders []Visit, err error) {
	list, err := pairs(lines[0], mostBeeIDs-1, Colours-1)
	for _, pair := range list {
		orders = append(orders, Visit{pair[0], pair[1]})
	}
	return orders, err
}

var (
	colourAxis  = features.Labels("red", "yellow", "blue")
	swarmLayout = features.Layout{Name: "swarm/1", Actions: colourAxis}
	beeColour   = swarmLayout.Flags("colour", colourAxis)
	beeLife     = swarmLayout.Flags("life", features.Buckets(3, 6))
	eachLayout  = features.Layout{Name: SwarmEach, Units: SwarmBees, Actions: colourAxis}
	eachColour  = eachLayout.Flags("colour", colourAxis)
)

// Errand is the flower that a bee visits until a turn.
type Errand struct{ Flower, Until int }

// SwarmEncoder asks a bee for a flower when it has no errand. The key is the bee's number.
type SwarmEncoder struct {
	Errands []Errand // by number
}

func (e *SwarmEncoder) CopyFrom(from *SwarmEncoder) {
	e.Errands = append(e.Errands[:0], from.Errands...)
}

func (e *SwarmEncoder) Next(s *SwarmState, plan *env.Plan[Visit]) (int, bool) {
	for _, bee := range s.Hives[plan.Player].Bees[len(plan.Orders):] {
		if bee.ID >= len(e.Errands) || e.Errands[bee.ID].Until <= s.Turn {
			return bee.ID, true
		}
		plan.Add(Visit{bee.ID, e.Errands[bee.ID].Flower})
	}
	return 0, false
}

func (e *SwarmEncoder) Observe(s *SwarmState, plan *env.Plan[Visit], obs *env.Observation) {
	bee := s.Hives[plan.Player].Bees[len(plan.Orders)]
	beeColour.On(&obs.Facts, bee.Colour)
	beeLife.On(&obs.Facts, bee.Life)
	obs.AllowBits(0, 1<<Colours-1)
}

func (e *SwarmEncoder) Choose(s *SwarmState, plan *env.Plan[Visit], action int) {
	for len(e.Errands) <= plan.Key {
		e.Errands = append(e.Errands, Errand{})
	}
	e.Errands[plan.Key] = Errand{action, s.Turn + ErrandTurns}
	plan.Add(Visit{plan.Key, action})
}

// SwarmEachEncoder is the set SwarmEach. The key is the bee's place in its hive.
type SwarmEachEncoder struct{}

func (SwarmEachEncoder) Next(s *SwarmState, plan *env.Plan[Visit]) (int, bool) {
	return plan.Each(len(s.Hives[plan.Player].Bees))
}

func (SwarmEachEncoder) Observe(s *SwarmState, plan *env.Plan[Visit], obs *env.Observation) {
	eachColour.On(&obs.Facts, s.Hives[plan.Player].Bees[plan.Key].Colour)
	obs.AllowBits(0, 1<<Colours-1)
}

func (SwarmEachEncoder) Choose(s *SwarmState, plan *env.Plan[Visit], action int) {
	plan.Add(Visit{s.Hives[plan.Player].Bees[plan.Key].ID, action})
}
