// Package trollfarm is Troll Farm, CodinGame's Spring Challenge 2026. Two players' trolls gather fruit,
// fell and plant trees and mine iron, with which they buy more trolls.
//
// State has the rules and the text. An Errand is a job that lasts several turns, and Traffic turns errands into
// orders. Scripted agents and the Encoder both play through those two.
package trollfarm

import (
	"bytes"

	"github.com/broadside/broadside/env/grid"
)

// The size of the largest board.
const (
	MaxWidth  = 22
	MaxHeight = 11
	MaxCells  = MaxWidth * MaxHeight
)

// The kinds of ground, as the protocol writes them. Player 1's shack is Shack + 1.
const (
	Grass = '.'
	Water = '~'
	Rock  = '#'
	Ore   = '+'
	Shack = '0'
)

// Board is what stays the same throughout a game, so all copies of a State share it.
type Board struct {
	*grid.Grid
	Ground []byte
	Shacks [2]grid.Cell
	// Wet says which cells have water on a neighbour.
	Wet [MaxCells]bool
	// Mines lists the grass that has iron on a neighbour.
	Mines []grid.Cell
	// Plots lists all grass for each player, the nearest to its shack first.
	Plots [2][]grid.Cell
}

func newBoard(width, height int, ground []byte) *Board {
	b := &Board{Ground: ground, Grid: grid.New(width, height, func(c grid.Cell) bool { return ground[c] == Grass })}
	b.Shacks = [2]grid.Cell{grid.Cell(bytes.IndexByte(ground, Shack)), grid.Cell(bytes.IndexByte(ground, Shack+1))}
	return b
}

// survey does the slow work, which the many boards that a setup throws away can do without.
func (b *Board) survey() {
	b.Survey()
	for c := grid.Cell(0); c < b.Size(); c++ {
		b.Wet[c] = b.beside(c, Water)
		if b.Open(c) && b.beside(c, Ore) {
			b.Mines = append(b.Mines, c)
		}
	}
	for player, shack := range b.Shacks {
		var listed [MaxCells]bool
		plots := append(make([]grid.Cell, 0, b.Size()), shack)
		for i := 0; i < len(plots); i++ {
			for _, next := range b.Exits(plots[i]) {
				if !listed[next] {
					listed[next], plots = true, append(plots, next)
				}
			}
		}
		b.Plots[player] = plots[1:]
	}
}

// connected reports whether a shack has a door, from which all grass can be reached.
func (b *Board) connected(shack grid.Cell) bool {
	if len(b.Exits(shack)) == 0 {
		return false
	}
	for c, distance := range b.Spread(b.Exits(shack)[0]) {
		if b.Ground[c] == Grass && distance == grid.Unreachable {
			return false
		}
	}
	return true
}

// swapSides gives each player the other's shack.
func (b *Board) swapSides() {
	b.Shacks, b.Plots = [2]grid.Cell{b.Shacks[1], b.Shacks[0]}, [2][]grid.Cell{b.Plots[1], b.Plots[0]}
	b.Ground[b.Shacks[0]], b.Ground[b.Shacks[1]] = Shack, Shack+1
}

func (b *Board) beside(c grid.Cell, kind byte) bool {
	for _, next := range b.Neighbours(c) {
		if b.Ground[next] == kind {
			return true
		}
	}
	return false
}

// StepsHome is the number of steps from a cell to one on which the player's trolls can drop and pick.
func (b *Board) StepsHome(player int, c grid.Cell) int {
	return most(b.Distance(b.Shacks[player], c)-1, 0)
}

func least(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func most(a, b int) int { return a + b - least(a, b) }
