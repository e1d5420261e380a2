package replay

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
)

// Doubts says why the positions of a dump may not be the ones that the bot knew.
func (r *Replay) Doubts() []string {
	if !r.IsDump() {
		return nil
	}
	return r.dump.doubts
}

// doubtHistory warns of what no reading of a dump's turns can rule out.
func (d *dump) doubtHistory(turns []Turn) {
	switch {
	case len(turns) > 0 && d.memory.mistakesStart && !startsUltimate(d.spec.NewSeat(d.league), turns[0].Inputs[0]):
		d.doubts = append(d.doubts, "the input tells only what changed, so the position is wrong if it starts in "+
			"mid-game or skips a turn, and that does not always show")
	case d.memory.needed && len(turns) > 1:
		d.doubts = append(d.doubts, "the input tells only what changed, so the position is wrong if it skips a turn, "+
			"and that does not always show")
	}
	if d.unsure {
		d.doubts = append(d.doubts, "the input leaves out the bot's own answers, and this is only one history that fits it")
	}
}

// memory is how a game's seat depends on earlier turns, as seen in a few random games.
type memory struct {
	needed        bool     // a later turn's input is not enough by itself
	mistakesStart bool     // and a new seat takes it for a first turn's
	firstInputs   []string // of those games
}

func probeMemory(spec env.Spec, league int) (m memory) {
	const games, turns = 8, 12
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range int64(games) {
		game := spec.NewGame()
		if game.Reset(env.Setup{Seed: seed, League: league}) != nil {
			return memory{needed: true, mistakesStart: true}
		}
		started := make([]bool, spec.Players)
		for turn := 0; turn < turns && !game.Done(); turn++ {
			for player := range spec.Players {
				if game.Lines(player) == 0 {
					continue
				}
				input, fresh := inputOf(game, player), spec.NewSeat(league)
				options, features := choices(game.Seat(player))
				if !started[player] {
					started[player], m.firstInputs = true, append(m.firstInputs, input)
				} else if readText(fresh, input) != nil {
					m.needed = true
				} else if _, alone := choices(fresh); !slices.Equal(alone, features) {
					m.needed, m.mistakesStart = true, true
				}
				options[rng.IntN(len(options))](game.Seat(player))
			}
			game.Step()
		}
	}
	return m
}

func readText(seat env.Seat, input string) error {
	return seat.Read(env.NewScanner(strings.NewReader(input)))
}

// readsAsLaterTurn reports whether the dump could follow some game's first turn.
func (d *dump) readsAsLaterTurn() bool {
	return slices.ContainsFunc(d.memory.firstInputs, func(first string) bool {
		seat := d.spec.NewSeat(d.league)
		if readText(seat, first) != nil {
			return false
		}
		options, _ := choices(seat)
		options[0](seat)
		return seat.Read(env.NewScanner(&lineFeed{lines: d.lines})) == nil
	})
}

// startsUltimate reports whether an input is of Ultimate Tic-Tac-Toe, and says that nobody has moved.
func startsUltimate(seat env.Seat, input string) bool {
	_, ok := seat.(*uttt.Seat)
	return ok && strings.HasPrefix(strings.TrimSpace(input), "-1")
}

// listCheck holds a dump of Ultimate Tic-Tac-Toe to its lists of valid moves. The seat accepts a
// short list, for a tester's sake, but in a dump it betrays marks that the seat has not been told of.
type listCheck struct{ free bool } // whether the turns held to an opening are over

func (c *listCheck) check(seat env.Seat) error {
	s, ok := seat.(*uttt.Seat)
	if !ok {
		return nil
	}
	var set [2]uint64
	var room [uttt.Cells]uint16
	s.LegalFull(0, set[:])
	listed, valid := bits.OnesCount64(set[0])+bits.OnesCount64(set[1]), len(s.State.AppendValid(room[:0]))
	if c.free = c.free || listed > 1; c.free && listed < valid {
		return shortList{listed, valid}
	}
	return nil
}

type shortList struct{ listed, valid int }

func (e shortList) Error() string {
	return fmt.Sprintf("it lists %d valid moves, where the moves that it tells of leave %d", e.listed, e.valid)
}
