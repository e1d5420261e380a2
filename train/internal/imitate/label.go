// Package imitate turns recorded games into examples of what to play, and keeps those on disk.
package imitate

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/forward"
)

// Decision is an observation, and the places in its Actions of those that come nearest to the recorded answer.
type Decision struct {
	env.Observation
	Right []int32
}

// Example is a player's turn if its decisions are independent, and otherwise one decision.
type Example struct {
	Decisions []Decision
	Return    float32 // the discounted reward that followed
}

// Labeller finds the examples in games.
type Labeller struct {
	Spec     env.Spec
	Set      env.FeatureSet
	Reward   []float32
	Discount float32 // for each turn on which a player is asked to move
}

// Labelled is what one game gives.
type Labelled struct {
	Examples []Example
	Orders   int // the decisions
	// Of those, no action gives just what was recorded for the Inexact and the Unmapped. The former
	// are learned as the nearest action. The latter are left out, because no action is nearer
	// than another, or the game's orders are not env.Approximate.
	Inexact, Unmapped int
}

// moment is how a game stands at the start of a turn.
type moment [env.MaxPlayers]struct {
	worth float32
	moves bool
}

// Label plays the answers, which are by turn and player, and labels those of the given players after the opening.
// A player who gives no answer forfeits, in a game of more than two.
func (l *Labeller) Label(game env.Game, answers [][][]string, opening int, players []int) (Labelled, error) {
	var all Labelled
	if game == nil || slices.ContainsFunc(players, func(p int) bool { return p < 0 || p >= l.Spec.Players }) {
		return all, errors.New("a recording has no start, or names a player that the game lacks")
	}
	var seats [env.MaxPlayers][]env.Seat // by turn
	game = game.Clone()
	moments := []moment{l.measure(game)}
	for turn, lines := range answers {
		if game.Done() || len(lines) != l.Spec.Players {
			return all, fmt.Errorf("turn %d does not fit the game", turn+1)
		}
		if err := takeAnswers(game, lines); err != nil {
			return all, fmt.Errorf("turn %d: %w", turn+1, err)
		}
		for _, player := range players {
			seats[player] = append(seats[player], game.Seat(player).Clone())
		}
		game.Step()
		moments = append(moments, l.measure(game))
	}
	returns := make([][env.MaxPlayers]float32, len(moments))
	for turn := range slices.Backward(answers) {
		for _, p := range players {
			later := returns[turn+1][p]
			if moments[turn+1][p].moves {
				later *= l.Discount
			}
			returns[turn][p] = moments[turn+1][p].worth - moments[turn][p].worth + later
		}
	}
	var controls [env.MaxPlayers]env.Controls
	for _, player := range players {
		controls[player] = l.Set.NewControls()
	}
	for turn := range answers {
		into := &all
		if turn < opening { // it is followed all the same, for the encoder's memory
			into = new(Labelled)
		}
		for _, player := range players {
			if err := l.follow(controls[player], seats[player][turn:], returns[turn][player], into); err != nil {
				return all, fmt.Errorf("turn %d: %w", turn+1, err)
			}
		}
	}
	return all, nil
}

func takeAnswers(game env.Game, answers [][]string) error {
	var silent []int
	for player, lines := range answers {
		switch {
		case game.Lines(player) == 0:
		case len(lines) == 0 && len(answers) > 2:
			silent = append(silent, player)
		default:
			if err := game.Answer(player, lines); err != nil {
				return err
			}
		}
	}
	for _, player := range silent {
		game.Forfeit(player)
	}
	return nil
}

func (l *Labeller) measure(game env.Game) (m moment) {
	var terms [env.MaxTerms]float32
	for player := range l.Spec.Players {
		game.Measure(player, terms[:])
		m[player].worth, m[player].moves = env.Weigh(terms[:], l.Reward), game.Seat(player).Moves()
	}
	return m
}

// follow takes the first turn's decisions on a copy of its seat, each as near as it can come to what the player did.
func (l *Labeller) follow(controls env.Controls, turns []env.Seat, reward float32, into *Labelled) error {
	answer := turns[0]
	if !answer.Moves() {
		return nil
	}
	_, approximate := l.Spec.Order.MethodByName("Gap")
	var team []Decision
	controls.Begin(answer.Clone())
	for key, due := controls.Next(); due; key, due = controls.Next() {
		var d Decision
		controls.Observe(&d.Observation)
		if err := forward.Bound(&d.Observation); err != nil {
			return err
		}
		slices.Sort(d.Features) // their order means nothing, and must not tell copies of a game apart
		var action int
		var exact, near bool
		if l.Set.Intent != nil {
			action, exact = l.Set.Intent(turns, key, d.Actions)
			d.Right = []int32{int32(d.Index(action))}
		} else {
			action, exact = controls.Nearest(&d.Observation, answer)
			d.Right = equals(controls, d.Actions, int32(action), answer)
			near = approximate && len(d.Right) < len(d.Actions)
		}
		if d.Right[0] < 0 {
			return fmt.Errorf("the Intent of %s gives the action %d, which the decision %d does not have", l.Set.Name, action, key)
		}
		into.Orders++
		switch {
		case exact:
			team = append(team, d)
		case near:
			team = append(team, d)
			into.Inexact++
		default:
			into.Unmapped++
		}
		controls.Choose(action)
	}
	for decisions := range slices.Chunk(team, max(l.Set.Units, 1)) {
		into.Examples = append(into.Examples, Example{Decisions: decisions, Return: reward})
	}
	return nil
}

// equals returns the places of the nearest action and of those that are just as near. Of two such, Nearest takes the first.
func equals(controls env.Controls, actions []int32, nearest int32, answer env.Seat) (places []int32) {
	pair := env.Observation{Actions: []int32{0, nearest}}
	for place := slices.Index(actions, nearest); place < len(actions); place++ {
		pair.Actions[0] = actions[place]
		if action, _ := controls.Nearest(&pair, answer); action == int(actions[place]) {
			places = append(places, int32(place))
		}
	}
	return places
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
