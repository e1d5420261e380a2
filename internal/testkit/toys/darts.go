package toys

import (
	"math"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// The sizes of Darts.
const (
	DartsTurns = 5
	MostAims   = 6
	Reach      = 50 // of an aim, and of the wind, to either side
)

// Darts has three players, who each pick one of two to six aims every turn. The wind moves a dart, which scores
// 100 less its distance from the middle. An answer may be any number, and the nearest aim stands for it.
// The feature set has real values only, for the position and for each candidate.
//
// The best play picks the aim that best cancels the wind, and misses by about half as much as random play.
func Darts() env.Spec {
	return env.Define(env.Spec{
		Name: "darts", Rules: 1, Players: 3, Chance: true, MaxTurns: DartsTurns,
		Terms:       []env.Term{{Name: "misses", Weight: -0.01}, {Name: "win", Weight: 0.2}},
		FeatureSets: []env.FeatureSet{env.Encode[DartsState, Aim, DartsEncoder](dartsLayout.Set())},
	}, env.Hooks[DartsState, Aim]{})
}

// Aim is Darts' order.
type Aim int

// Gap makes an Aim an env.Approximate.
func (a Aim) Gap(wanted Aim) float64 { return math.Abs(float64(a - wanted)) }

// DartsState is a game of Darts.
type DartsState struct {
	Turn   int
	Wind   Aim
	Count  int // of Aims
	Aims   [MostAims]Aim
	Missed [3]int
}

func (s *DartsState) Reset(setup env.Setup) error {
	dice := env.Rand(setup.Seed)
	s.deal(&dice)
	return nil
}

// deal spreads the aims evenly from a random start, so that they all differ.
func (s *DartsState) deal(dice *env.Rand) {
	const span = 2*Reach + 1
	s.Wind, s.Count, s.Aims = Aim(dice.Intn(span)-Reach), 2+dice.Intn(MostAims-1), [MostAims]Aim{}
	start := dice.Intn(span)
	for i := 0; i < s.Count; i++ {
		s.Aims[i] = Aim((start+i*span/s.Count)%span - Reach)
	}
}

// Nearest returns the aim on offer that is nearest to a wanted one. The best is Nearest(-Wind).
func (s *DartsState) Nearest(wanted Aim) Aim {
	best := s.Aims[0]
	for _, aim := range s.Aims[:s.Count] {
		if aim.Gap(wanted) < best.Gap(wanted) {
			best = aim
		}
	}
	return best
}

func (s *DartsState) Moves(int) bool { return s.Turn < DartsTurns }

func (s *DartsState) Step(orders [][]Aim, dice *env.Rand) {
	for player := range s.Missed {
		s.Missed[player] += int(s.Nearest(first(orders[player], 0)).Gap(-s.Wind))
	}
	s.Turn++
	s.deal(dice)
}

func (s *DartsState) Score(player int) int { return 2*Reach*s.Turn - s.Missed[player] }

func (s *DartsState) Measure(player int, result float32, terms []float32) {
	terms[0], terms[1] = float32(s.Missed[player]), result
}

func (s *DartsState) WriteInput(out *env.Writer, player int) {
	out.Int(player).Int(s.Missed[:]...).End()
	out.Int(int(s.Wind), s.Count)
	for _, aim := range s.Aims[:s.Count] {
		out.Int(int(aim))
	}
	out.End()
}

func (s *DartsState) ReadInput(in *env.Input[Aim]) int {
	*s = DartsState{Turn: in.Turn}
	player := in.Int(0, 2)
	for i := range s.Missed {
		s.Missed[i] = in.Int(0, 2*Reach*DartsTurns)
	}
	s.Wind, s.Count = Aim(in.Int(-Reach, Reach)), in.Int(2, MostAims)
	for i := 0; i < s.Count; i++ {
		s.Aims[i] = Aim(in.Int(-Reach, Reach))
	}
	return player
}

func (s *DartsState) Lines(int) int { return 1 }

func (s *DartsState) WriteOrders(out *env.Writer, _ int, orders []Aim) {
	out.Int(int(first(orders, 0))).End()
}

func (s *DartsState) ReadOrders(lines []string, _ int) ([]Aim, error) {
	aim, err := number(lines[0], -Reach, Reach)
	return []Aim{Aim(aim)}, err
}

var (
	// The second symmetry swaps left and right.
	sideways    = features.Axis{Size: 1, Negates: func(symmetry, _ int) bool { return symmetry == 1 }}
	dartsLayout = features.Layout{Name: "darts/1", Units: 1, MaxCandidates: MostAims, Symmetries: 2}
	windSpeed   = dartsLayout.Values("wind", sideways)
	dartsThrown = dartsLayout.Values("thrown")
	dartAim     = dartsLayout.Candidate.Values("aim", sideways)
	dartLanding = dartsLayout.Candidate.Values("landing", sideways)
)

// DartsEncoder offers each aim, with its place in Aims as the action.
type DartsEncoder struct{}

func (DartsEncoder) Next(_ *DartsState, plan *env.Plan[Aim]) (int, bool) { return plan.Each(1) }

func (DartsEncoder) Observe(s *DartsState, _ *env.Plan[Aim], obs *env.Observation) {
	windSpeed.Set(&obs.Facts, float32(s.Wind)/Reach, 0)
	dartsThrown.Set(&obs.Facts, float32(s.Turn)/DartsTurns)
	for i, aim := range s.Aims[:s.Count] {
		facts := obs.Offer(i)
		dartAim.Set(facts, float32(aim)/Reach, 0)
		dartLanding.Set(facts, float32(aim+s.Wind)/Reach, 0)
	}
}

func (DartsEncoder) Choose(s *DartsState, plan *env.Plan[Aim], action int) { plan.Add(s.Aims[action]) }
