package envtest

import (
	"errors"
	"math"
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/features"
)

// This file has a game with a switch for each fault. Two players push a counter along a line in turn,
// and player 0 wins if it ends over 2 from the middle. In league 2 every push goes twice as far.

// flaw is the fault that is planted.
var flaw string

// when returns the faulty value if that fault is planted, and otherwise the sound one.
func when[T any](planted string, faulty, sound T) T {
	if flaw == planted {
		return faulty
	}
	return sound
}

const walkTurns = 6

var pushes = []int{-2, -1, 1, 2}

type walk struct {
	Turn, At, Stride int
	Trail            []int
	Secret           int // only a fault reads it
	Out              [2]bool
}

func (s *walk) CopyFrom(from *walk) {
	trail := s.Trail
	*s = *from
	s.Trail = when("shared state", from.Trail, append(trail[:0], from.Trail...))
	s.At = when("partial copy", 0, from.At)
}

func (s *walk) Reset(setup env.Setup) error {
	s.Stride, s.Trail, s.Secret = 4-setup.League, make([]int, 1, walkTurns+1), 1+int(setup.Seed&1)
	s.Turn = when("over at once", walkTurns, 0)
	return nil
}

func (s *walk) Moves(player int) bool {
	return s.Turn%2 == player && s.Turn < when("long game", 99, walkTurns) && s.Out == [2]bool{}
}

var calls int

func (s *walk) Step(orders [][]int, _ *env.Rand) {
	push := orders[s.Turn%2][0]
	_ = [5]int{}[push+2]
	for key := range when("map order", map[int]bool{-1: true, 1: true}, nil) {
		push = key
	}
	s.At += push*s.Stride + when("secret", s.Secret, 0)
	s.Turn++
	s.Trail = append(s.Trail, s.At)
	s.Trail[0]++
}

func (s *walk) Guess(int, *env.Rand) {
	calls++
	s.At += when("guess moves it", 1, 0)
	s.Secret = when("global guess", calls%100, s.Secret)
}

func (s *walk) Score(player int) int {
	switch {
	case s.Out[player]:
		return when("forfeit wins", 2, -1)
	case (s.At*s.At > 4) == (player == 0):
		return 1
	}
	return 0
}

func (s *walk) Measure(player int, result float32, terms []float32) {
	terms[0] = when("wrong side", -result, result) + when("global guess", float32(s.Secret), 0)
	if flaw != "unwritten term" {
		terms[1] = float32((1 - 2*player) * s.At)
	}
}

func (s *walk) WriteInput(out *env.Writer, _ int) {
	out.Int(s.Turn, s.At).End()
	out.Word("go")
	if flaw == "extra input" {
		out.Word("on")
	}
	if flaw != "open line" {
		out.End()
	}
}

func (s *walk) ReadInput(in *env.Input[int]) int {
	if flaw == "lenient input" {
		in.Line()
		return 0
	}
	s.Turn, s.At = in.Int(0, 99), in.Int(-999, 999)
	s.Stride, s.Trail = 4-in.League, append(s.Trail[:0], 0)
	in.Word()
	s.Turn = when("no turn count", s.Turn%2, s.Turn)
	return when("wrong reader", 1-s.Turn%2, s.Turn%2)
}

func (s *walk) inform(seat *walk, player int, _ []int) int {
	*seat = walk{Turn: s.Turn, At: when("inform differs", s.At+1, s.At), Stride: s.Stride, Trail: []int{0}}
	seat.Secret = when("inform leaks", s.Secret, 0)
	return when("inform misnumbers", 1-player, player)
}

func (s *walk) Lines(int) int { return when("two lines", 2, 1) }

func (s *walk) WriteOrders(out *env.Writer, _ int, orders []int) {
	if flaw == "needs an order" {
		_ = orders[0]
	}
	out.Int(orders...).End()
}

func (s *walk) ReadOrders(lines []string, _ int) ([]int, error) {
	push, err := strconv.Atoi(lines[0])
	if flaw == "takes nonsense" && err != nil {
		return []int{1}, nil
	}
	if err != nil || push*push > when("takes too much", 100, when("refuses legal", 1, 4)) || push/1000 != 0 {
		return []int{1}, errors.New("no such push")
	}
	return []int{when("text differs", -push, push)}, nil
}

// mirrored is an axis that the second symmetry reverses.
func mirrored(axis features.Axis, lazy string) features.Axis {
	axis.Turn = func(symmetry, place int) int {
		if symmetry == 0 || flaw == lazy {
			return place
		}
		return when("no group", (place+1)%axis.Size, axis.Size-1-place)
	}
	return axis
}

var (
	walkLayout = features.Layout{
		Name: "walk/1", Units: 1, Actions: mirrored(features.Count(len(pushes)), "unturned actions"), Symmetries: 2,
	}
	counterAt = walkLayout.Flags("at", mirrored(features.Range(-9, 9), "unturned features"))
	spares    = walkLayout.Flags("spare", features.Count(2), features.Count(2))
	progress  = walkLayout.Values("progress")
)

type pusher struct {
	Noted int
	Past  []int
}

func (e *pusher) CopyFrom(from *pusher) {
	e.Noted, e.Past = from.Noted, when("shared memory", from.Past, append(e.Past[:0], from.Past...))
}

func (e *pusher) Next(_ *walk, plan *env.Plan[int]) (int, bool) {
	switch flaw {
	case "repeated key":
		return 0, true
	case "goes by orders":
		return 0, len(plan.Orders) == 0
	case "endless":
		return plan.Key + 1, true
	case "dependent", "rewrites":
		return plan.Key + 1, plan.Key < 1
	}
	return when("high key", 3, 0), plan.Key == env.NoKey
}

func (e *pusher) Observe(s *walk, plan *env.Plan[int], obs *env.Observation) {
	if flaw == "hasty" && obs.ValueOnly {
		return
	}
	counterAt.On(&obs.Facts, s.At+when("dependent", len(plan.Orders), 0))
	progress.Set(&obs.Facts, when("NaN", float32(math.NaN()), when("large", 9, float32(s.Turn)/walkTurns)))
	obs.Features = append(obs.Features, map[string][]uint16{
		"crowded group": {uint16(counterAt.Start)},
		"repeat":        {uint16(spares.Start), uint16(spares.Start)},
		"no feature":    {999},
	}[flaw]...)
	actions, planted := map[string][]int32{
		"no action": {}, "unsorted": {1, 0}, "twice": {1, 1}, "beyond": {4}, "masked": {0, 1},
	}[flaw]
	if !planted && s.Turn == walkTurns-1 && s.At != 0 {
		actions = []int32{when("unturned actions", 0, int32(1+min(max(s.At, 0), 1)))} // the last move is forced
	} else if !planted {
		actions = []int32{0, 1, 2, 3}
	}
	obs.Actions = append(obs.Actions, actions...)
	if flaw == "no end" && s.Turn == walkTurns {
		obs.Actions = nil
	}
	e.Noted = when("needs Observe", 1, 0)
	s.At += when("changes state", 1, 0)
}

func (e *pusher) Choose(_ *walk, plan *env.Plan[int], action int) {
	if flaw == "rewrites" && len(plan.Orders) > 0 {
		plan.Orders[0] *= -1
	}
	plan.Add(when("masked", pushes[:2], pushes)[action^e.Noted])
	if len(e.Past) == 0 {
		e.Past = append(e.Past, 0)
	}
	e.Past[0]++
}

func (e *pusher) Position(s *walk) env.Position { return walkPosition{s} }

type walkPosition struct{ *walk }

func (p walkPosition) Mover() int  { return (p.Turn + when("Mover", 1, 0)) % 2 }
func (p walkPosition) Key() uint64 { return uint64(when("Key", 0, 100*p.At+p.Turn)) }

func (p walkPosition) AppendMoves(dst []int32) []int32 {
	var obs env.Observation
	obs.Clear(1, 0)
	new(pusher).Observe(p.walk, &env.Plan[int]{}, &obs)
	return append(dst, when("AppendMoves", []int32{7}, obs.Actions)...)
}

func (p walkPosition) AppendParts(dst []uint64) []uint64 {
	var obs env.Observation
	obs.Clear(1, 0)
	new(pusher).Observe(p.walk, &env.Plan[int]{}, &obs)
	for _, feature := range obs.Features[when("lost part", 1, 0):] {
		dst = append(dst, when("zero part", 0, uint64(feature)+1))
	}
	return dst
}

func (walkPosition) AppendFeatures(dst []uint16, part uint64) []uint16 {
	return append(dst, uint16(part-1))
}

func (p walkPosition) Play(action int) {
	p.Step([][]int{{pushes[when("Play", 0, action)]}, {pushes[action]}}, nil)
}

func (p walkPosition) Verdict() (int, bool) {
	return when("Verdict", 0, p.Score(0)-p.Score(1)), p.Turn == walkTurns
}

func (p walkPosition) Playout(*env.Rand) int {
	for p.Turn < walkTurns {
		p.Play(int(p.AppendMoves(nil)[0]))
	}
	return when("Playout", 0, p.Score(0)-p.Score(1))
}

type walkSeat = env.SeatOf[walk, int]

func walkBoard() *env.Board {
	return &env.Board{
		Width: 2, Height: 1, Planes: []env.Plane{{Name: "counter"}},
		AppendMarks: func(dst []env.Mark, _ env.Seat) []env.Mark {
			return append(dst, env.Mark{Index: when[uint32]("far mark", 2, 0), Value: when[float32]("high mark", 2, 1)},
				env.Mark{Index: when[uint32]("double mark", 0, 1)})
		},
		FullActions: env.Encode[walk, int, pusher](walkLayout.Set()),
		Reflect: func(seat, image env.Seat) {
			image.(*walkSeat).State.At = when("Reflect", 0, -seat.(*walkSeat).State.At)
		},
		Follow: func(seat, image env.Seat) {
			seat.(*walkSeat).Orders = []int{when("Follow", 1, -image.(*walkSeat).Orders[0])}
		},
	}
}

func walkSpec(informs bool) env.Spec {
	set := env.Encode[walk, int, pusher](walkLayout.Set())
	set.ObservesEnd, set.Units = informs, when("dependent", 2, 1)
	hooks := env.Hooks[walk, int]{Forfeit: func(s *walk, player int) { s.Out[player] = true }}
	if informs {
		hooks.Inform = (*walk).inform
	}
	return env.Define(env.Spec{
		Name: "walk", Rules: 1, Players: 2, TurnBased: true, ZeroSum: true, MaxTurns: walkTurns,
		Leagues: env.Leagues{First: 2, Last: 3}, Terms: []env.Term{{Name: "win", Weight: 1}, {Name: "at"}},
		FeatureSets: []env.FeatureSet{set}, Board: walkBoard(),
	}, hooks)
}
