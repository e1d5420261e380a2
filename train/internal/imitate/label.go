// Package imitate turns recorded games into examples of what to play, and keeps those on disk.
package imitate

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/broadside/broadside/env"
)

// Decision is a unit's position, and the actions that do what its recorded order did.
type Decision struct{ Features, Legal, Right []uint16 }

// Example is a player's turn.
type Example struct {
	Decisions []Decision
	Return    float32 // the discounted reward that followed
}

// Labeller finds the examples in games.
type Labeller struct {
	Spec     env.Spec
	Reward   []float32
	Discount float32
}

// Labelled is what one game gives.
type Labelled struct {
	Examples []Example
	Orders   int // one for each unit each turn
	Unmapped int // the orders that no legal action stands for, which are left out
}

// Label plays the answers, which are by turn and player, and labels those of the given players after the opening.
func (l *Labeller) Label(game env.Game, answers [][][]string, opening int, players []int) (Labelled, error) {
	var all Labelled
	if game == nil || slices.ContainsFunc(players, func(p int) bool { return p < 0 || p >= l.Spec.Players }) {
		return all, errors.New("a recording has no start, or names a player that the game lacks")
	}
	type origin struct{ turn, player int }
	var origins []origin
	worth := [][env.MaxPlayers]float32{l.worth(game)}
	for turn, lines := range answers {
		if game.Done() || len(lines) != l.Spec.Players {
			return all, fmt.Errorf("turn %d does not fit the game", turn+1)
		}
		for player := range lines {
			if game.Lines(player) > 0 {
				if err := game.Answer(player, lines[player]); err != nil {
					return all, fmt.Errorf("turn %d: %w", turn+1, err)
				}
			}
		}
		next := game.Clone()
		next.Step()
		if turn >= opening {
			effect := l.effect(next)
			for _, player := range players {
				if decisions := l.decisions(game, player, effect, &all); decisions != nil {
					all.Examples = append(all.Examples, Example{Decisions: decisions})
					origins = append(origins, origin{turn, player})
				}
			}
		}
		game, worth = next, append(worth, l.worth(next))
	}
	returns := make([][env.MaxPlayers]float32, len(worth))
	for turn := range slices.Backward(answers) {
		for _, p := range players {
			returns[turn][p] = worth[turn+1][p] - worth[turn][p] + l.Discount*returns[turn+1][p]
		}
	}
	for i, o := range origins {
		all.Examples[i].Return = returns[o.turn][o.player]
	}
	return all, nil
}

func (l *Labeller) worth(game env.Game) (worth [env.MaxPlayers]float32) {
	var terms [env.MaxTerms]float32
	for player := range l.Spec.Players {
		game.Measure(player, terms[:])
		worth[player] = env.Weigh(terms[:], l.Reward)
	}
	return worth
}

// effect is all that the players can tell of a game that has just played a turn.
func (l *Labeller) effect(game env.Game) (text []byte) {
	for player := range l.Spec.Players {
		if game.Lines(player) > 0 || game.Done() {
			text = game.AppendInput(text, player)
		}
		text = fmt.Appendf(text, "\x00%d %d\x00", game.Score(player), game.Result(player))
	}
	return text
}

// decisions labels a player's units in a game that has been given the turn's answers.
func (l *Labeller) decisions(game env.Game, player int, effect []byte, count *Labelled) (decisions []Decision) {
	seat := l.Spec.View(game.Seat(player))
	for unit := range l.Spec.Units {
		if !seat.Active(unit) {
			continue
		}
		var obs env.Observation
		seat.Observe(unit, &obs)
		slices.Sort(obs.Features) // their order means nothing, and must not tell copies of a game apart
		d := Decision{Features: obs.Features, Legal: obs.AppendLegal(nil)}
		d.Right = l.equivalents(game, player, unit, d.Legal, effect)
		if count.Orders++; len(d.Right) == 0 {
			count.Unmapped++
		} else {
			decisions = append(decisions, d)
		}
	}
	return decisions
}

// equivalents returns the actions that can take the place of a unit's order. Those that are spelt
// like it are the truest label, and spare trying the rest; failing those, any with its effect will do.
func (l *Labeller) equivalents(game env.Game, player, unit int, legal []uint16, effect []byte) []uint16 {
	differs := func(action uint16) bool {
		trial := game.Clone()
		l.Spec.View(trial.Seat(player)).Choose(unit, int(action))
		trial.Step()
		return !bytes.Equal(l.effect(trial), effect)
	}
	seat := l.Spec.View(game.Clone().Seat(player))
	recorded := seat.AppendAnswer(nil)
	var alike []uint16
	var answer []byte
	for _, action := range legal {
		seat.Choose(unit, int(action))
		if answer = seat.AppendAnswer(answer[:0]); bytes.Equal(answer, recorded) {
			alike = append(alike, action)
		}
	}
	if len(alike) > 0 && !differs(alike[0]) {
		return alike
	}
	return slices.DeleteFunc(slices.Clone(legal), differs)
}

// ID tells games apart by what they teach, so that copies share one whatever their seeds and however they are spelt.
func (l *Labelled) ID() uint64 {
	sum := fnv.New64a()
	var data []byte
	for _, e := range l.Examples {
		data = appendExample(data[:0], Example{Decisions: e.Decisions}, false)
		_, _ = sum.Write(data) // a hash takes any write
	}
	return sum.Sum64()
}
