// Package analysis says why a game went as it did: what a model makes of each
// position, what another agent would have played, and which turns mattered most.
package analysis

import (
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Orders has a line of an answer for each unit, or "" for one that is not active.
type Orders [env.MaxUnits]string

// Deal hands an answer's lines to a seat's active units. If it has not one line
// for each, they share the whole.
func Deal(seat env.Seat, answer []string) (orders Orders) {
	units := activeUnits(seat)
	for i, unit := range units {
		if len(answer) == len(units) {
			orders[unit] = answer[i]
		} else {
			orders[unit] = strings.Join(answer, " | ")
		}
	}
	return orders
}

// Effect returns what an answer comes to, such as PORT for a MOVE, or nothing if it would forfeit.
func Effect(game env.Game, player int, answer []string) Orders {
	scratch := game.Clone()
	if game.Lines(player) == 0 || scratch.Answer(player, answer) != nil {
		return Orders{}
	}
	return ordersOn(scratch.Seat(player))
}

func ordersOn(seat env.Seat) Orders { return Deal(seat, replay.AnswerOf(seat)) }

func activeUnits(seat env.Seat) (units []int) {
	for unit := range env.MaxUnits {
		if seat.Active(unit) {
			units = append(units, unit)
		}
	}
	return units
}

// Choice is what one of a network's actions comes to in a position.
type Choice struct {
	Order string
	// Idle names an action that is not meant to do nothing and yet does, such as a shot with no cell in range.
	Idle string
}

// String is the order, after the action if that is Idle.
func (c Choice) String() string {
	if c.Idle != "" {
		return c.Idle + " → " + c.Order
	}
	return c.Order
}

// choicesOf returns what each of a unit's legal actions comes to. unset is its
// order before any is chosen. It spoils the seat's answer.
func choicesOf(view env.Seat, names []string, unit int, legal []uint16, unset string) map[int]Choice {
	choices := map[int]Choice{}
	var idle []int
	for _, action := range legal {
		view.Choose(unit, int(action))
		order := ordersOn(view)[unit]
		if choices[int(action)] = (Choice{Order: order}); order == unset {
			idle = append(idle, int(action))
		}
	}
	if len(idle) > 1 {
		for _, action := range slices.DeleteFunc(idle, func(a int) bool { return strings.EqualFold(names[a], unset) }) {
			choices[action] = Choice{Order: unset, Idle: names[action]}
		}
	}
	return choices
}
