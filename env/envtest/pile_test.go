package envtest

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// Two players take 1 to mostTaken stones from a pile, and whoever takes the last
// wins. Taking a multiple of 7 earns another move. A flaw names a mistake to make.
const (
	fullPile  = 400
	mostTaken = 100
)

type pile struct {
	flaw         string
	stones, turn int
	mover        int
	lost         [2]bool
	seats        [2]pileSeat
}

type pileSeat struct {
	flaw         string
	stones, take int
	moves        bool
	player       int
	imagined     *imaginedPile
}

type imaginedPile struct {
	pile
	measured int
}

func (g *pile) Reset(setup env.Setup) error {
	if setup.League != env.DefaultLeague || len(setup.Options) > 0 {
		return errors.New("no such setup")
	}
	g.start(fullPile-int(setup.Seed&63), int(setup.Seed>>1&1))
	return nil
}

func (g *pile) start(stones, mover int) {
	g.stones, g.mover, g.turn, g.lost = stones, mover, 0, [2]bool{}
	g.tell()
}

func (g *pile) tell() {
	for p := range g.seats {
		moves := (p == g.mover || g.flaw == "both move") && g.stones > 0
		g.seats[p] = pileSeat{g.flaw, g.stones, 1, moves, p, g.seats[p].imagined}
	}
}

func (g *pile) Seat(player int) env.Seat { return &g.seats[player] }
func (g *pile) Forfeit(player int)       { g.lost[player] = true }
func (g *pile) Turn() int                { return g.turn }
func (g *pile) Done() bool               { return g.lost[0] || g.lost[1] }
func (g *pile) Score(player int) int     { return count(g.lost[1-player]) }
func (g *pile) Result(player int) int    { return g.Score(player) - g.Score(1-player) }

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (g *pile) Lines(player int) int {
	return count(g.seats[player].moves && g.flaw != "mute" || g.flaw == "the waiter answers")
}

func (g *pile) AppendInput(dst []byte, player int) []byte {
	if g.Lines(player) == 0 && g.flaw != "the waiter reads" {
		return dst
	}
	return append(dst, "stones left\n"+strconv.Itoa(g.stones)+" "+strconv.FormatBool(g.seats[player].moves)+"\n"...)
}

func (g *pile) Answer(player int, lines []string) (err error) {
	g.seats[player].take, err = strconv.Atoi(strings.Join(lines, "\n"))
	return err
}

func (g *pile) Step() {
	if g.Done() {
		return
	}
	take := g.seats[g.mover].take
	if take > g.stones && g.flaw == "trusting" {
		panic("too few stones")
	}
	g.stones, g.turn = max(g.stones-take, 0), g.turn+1
	if g.lost[1-g.mover] = g.stones == 0; take%7 != 0 {
		g.mover = 1 - g.mover
	}
	g.tell()
}

func (g *pile) Measure(player int, terms []float32) {
	terms[0] = float32(g.Result(player * count(g.flaw != "one-sided terms")))
}

func (g *pile) Clone() env.Game {
	clone := *g
	clone.seats[0].imagined, clone.seats[1].imagined = nil, nil
	return &clone
}

func (s *pileSeat) Active(unit int) bool { return unit == 0 && s.moves }
func (s *pileSeat) Choose(_, action int) { s.take = action + 1 }

func (s *pileSeat) Observe(_ int, obs *env.Observation) {
	if s.flaw == "stale mask" {
		obs.Features, obs.Legal = obs.Features[:0], 0
	} else {
		obs.Clear()
	}
	obs.Features = append(obs.Features, uint16(s.stones))
	if s.flaw == "crowded" && s.stones%50 == 0 {
		obs.Features = append(obs.Features, 0)
	}
	for action := range min(s.stones-count(s.flaw == "stuck"), mostTaken+count(s.flaw == "unnamed action")) {
		obs.Allow(action)
	}
}

func (s *pileSeat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	in.Line()
	s.stones, s.take, s.moves = in.Int(1, fullPile), 1, string(in.Word()) == "true"
	if s.flaw == "reads on" {
		in.More()
	}
	return in.Err()
}

func (s *pileSeat) AppendAnswer(dst []byte) []byte {
	return append(strconv.AppendInt(dst, int64(s.take), 10), '\n')
}

func (s *pileSeat) Imagine(*env.Rand) env.Simulation {
	if s.imagined == nil {
		s.imagined = &imaginedPile{pile{flaw: s.flaw}, s.player * count(s.flaw == "one-sided simulation")}
	}
	s.imagined.start(s.stones, count(!s.moves))
	return s.imagined
}

func (g *imaginedPile) Side(player int) env.Side { return &g.seats[player] }
func (g *imaginedPile) Measure(terms []float32)  { g.pile.Measure(g.measured, terms) }
func (g *imaginedPile) Done() bool               { return g.pile.Done() && g.flaw != "endless simulation" }

func (s *pileSeat) Layout() env.Layout {
	return env.Layout{Width: fullPile + 1, Height: 1, Planes: []env.Plane{{Name: "top"}}, Actions: []string{"one"}}
}

func (s *pileSeat) AppendMarks(dst []env.Mark) []env.Mark {
	return append(dst, env.Mark{Index: uint32(s.stones << count(s.flaw == "stray mark")), Value: 1})
}

func (s *pileSeat) LegalFull(_ int, legal []uint64) {
	legal[0] = uint64(count(s.flaw != "no full action"))
}
func (s *pileSeat) ChooseFull(_, _ int)             { s.take = 1 }
func (s *pileSeat) AppendPicture(dst []byte) []byte { return dst }

func (s *pileSeat) MaxRepeats(_ string, feature int) int {
	return count(s.flaw != "unbounded" || feature != 7)
}
func (s *pileSeat) Reflect(image env.Seat) { *image.(*pileSeat) = *s }

func (s *pileSeat) Follow(image env.Seat) {
	s.take = image.(*pileSeat).take + count(s.flaw == "strays")
}

// The second feature set sees the pile's parity, and takes one stone or up to 50.
func observeParity(side env.Side, _ int, obs *env.Observation) {
	s := side.(*pileSeat)
	obs.Clear()
	obs.Features, obs.Legal = append(obs.Features, uint16(s.stones%(2+count(s.flaw == "stray parity")))), 3
}

func chooseFew(side env.Side, _, action int) {
	s := side.(*pileSeat)
	s.take = min(1+49*action, s.stones)
}

func pileSpec(flaw string, turnBased bool) env.Spec {
	spec := env.Spec{
		Name: "pile", Rules: 1, Players: 2, Units: 1, TurnBased: turnBased,
		FeatureSet: "pile/1", Features: fullPile + 1, MaxActive: 1, Terms: []env.Term{{Name: "win", Weight: 1}},
		FeatureSets: []env.FeatureSet{{
			Name: "pile/2", Features: 2, MaxActive: 1, Actions: []string{"one", "many"},
			Observe: observeParity, Choose: chooseFew,
		}},
		Groups:  func(int) []env.Group { return []env.Group{{Name: "any"}} },
		NewGame: func() env.Game { return &pile{flaw: flaw} },
		NewSeat: func(int) env.Seat { return &pileSeat{flaw: flaw} },
	}
	for take := range mostTaken {
		spec.Actions = append(spec.Actions, strconv.Itoa(take+1))
	}
	if shared := new(pile); flaw == "one game" {
		spec.NewGame = func() env.Game { return shared }
	}
	return spec
}

func TestPlayersMayWait(t *testing.T) {
	t.Run("turn-based", func(t *testing.T) { Run(t, pileSpec("", true)) })
	t.Run("unannounced", func(t *testing.T) { Run(t, pileSpec("", false)) })
	t.Run("answering out of turn", func(t *testing.T) { Run(t, pileSpec("the waiter answers", false)) })
}

func FuzzPile(f *testing.F) { FuzzSeat(f, pileSpec("", false)) }

func TestEachMistakeIsExplained(t *testing.T) {
	for _, c := range []struct{ flaw, check, want string }{
		{"stuck", "observations", "has no legal action"},
		{"crowded", "observations", "2 features on, but MaxActive is 1"},
		{"unnamed action", "observations", "action 100, but Actions names only 100"},
		{"unbounded", "observations", "feature 7 more often than MaxRepeats"},
		{"strays", "mirror", "reflecting twice"},
		{"stale mask", "observations", "obs.Clear()"},
		{"stray parity", "observations", "has feature 2, but Features is 2"},
		{"both move", "turns", "2 players have an active unit"},
		{"mute", "turns", "only a player without an active unit waits"},
		{"the waiter answers", "turns", "is 1, want 0"},
		{"the waiter reads", "turns", "must be sent no input"},
		{"one game", "determinism", "share their state"},
		{"reads on", "text", "would never answer"},
		{"endless simulation", "simulation", "0 players have an active unit"},
		{"one-sided terms", "rewards", "each player its own terms"},
		{"one-sided simulation", "rewards", "player 1's simulation"},
		{"stray mark", "board", "planes have 401 cells"},
		{"no full action", "board", "LegalFull allows"},
		{"trusting", "masked actions", "panics: too few stones"},
	} {
		if err := named(c.check).apply(pileSpec(c.flaw, true)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %s gives %v, want %q", c.flaw, c.check, err, c.want)
		}
	}
}
