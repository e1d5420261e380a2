package trollfarm

import (
	"bytes"
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// OptionContestEnding is 1 for the contest's ending, ten turns after the last tree, and 0 for the arena's countdown.
const OptionContestEnding = "contestEnding"

// Reset deals the game that CodinGame's referee deals from the same seed.
func (s *State) Reset(setup env.Setup) error {
	contest := setup.Option(OptionContestEnding, 0)
	if contest != 0 && contest != 1 {
		return fmt.Errorf("%s is %d, want 0 or 1", OptionContestEnding, contest)
	}
	s.League = least(setup.League, FullGame)
	s.secrets = secrets{seeded: true, chance: env.NewSHA1Rand(setup.Seed), contestEnding: contest == 1}
	s.reserve()
	for s.deal(); !s.playable(); {
		s.deal()
	}
	s.Board.survey()
	first := Design{Speed: 1, Capacity: 1, Harvest: 1}
	if s.League == FullGame {
		first.Chop = 1
	}
	for player, shack := range s.Board.Shacks {
		s.addTroll(Troll{Owner: player, Cell: shack, Design: first})
	}
	s.decorate()
	return nil
}

// dealer lays out a board. All that it lays is also laid on the twin cell, half a turn away.
type dealer struct {
	*State
	width, height int
	ground        []byte
}

func (s *State) deal() {
	full := s.League == FullGame
	d := dealer{State: s, height: 8 + s.chance.Intn(4)}
	if !full {
		d.height = 8
	}
	d.width = 2 * d.height
	d.ground = bytes.Repeat([]byte{Grass}, d.width*d.height)
	s.Trees, s.treeAt = s.Trees[:0], [MaxCells]uint8{}
	if full {
		d.layRivers()
	}
	d.fillStocks()
	d.layShacks()
	if full {
		d.scatter(Ore, 2)
		d.scatter(Rock, 10)
	}
	s.Board = newBoard(d.width, d.height, d.ground)
	for kind := Plum; kind < Fruits; kind++ {
		for count := 1 + s.chance.Intn(3); count > 0; count-- {
			d.layTree(kind)
		}
	}
}

func (d *dealer) twin(c grid.Cell) grid.Cell { return grid.Cell(len(d.ground)) - 1 - c }

func (d *dealer) lay(c grid.Cell, kind byte) { d.ground[c], d.ground[d.twin(c)] = kind, kind }

// draw returns a cell in the first columns.
func (d *dealer) draw(columns int) grid.Cell {
	x := d.chance.Intn(columns)
	return grid.Cell(d.chance.Intn(d.height)*d.width + x)
}

func (d *dealer) freeCell() grid.Cell {
	for {
		c := d.draw(d.width)
		if d.ground[c] == Grass && d.treeAt[c] == 0 {
			return c
		}
	}
}

func (d *dealer) layRivers() {
	allowance := len(d.ground) - 46
	for rivers := 2 + d.chance.Intn(2); rivers > 0; rivers-- {
		var x, y int
		for try := 0; try <= 10 && (x == 0 || y == 0 || x == d.width-1 || y == d.height-1); try++ {
			c := int(d.freeCell())
			x, y = c%d.width, c/d.width
		}
		for ; x >= 0 && x < d.width && y >= 0 && y < d.height && allowance > 0; allowance -= 2 {
			d.lay(grid.Cell(y*d.width+x), Water)
			step := [4][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[d.chance.Intn(4)]
			x, y = x+step[0], y+step[1]
		}
	}
}

func (d *dealer) fillStocks() {
	var stock Goods
	for good := Plum; good <= Iron && d.League >= Farming; good++ {
		stock[good] = 2 + d.chance.Intn(9)
	}
	if d.League < FullGame {
		stock[Iron] = 0
	}
	d.Stocks = [2]Goods{stock, stock}
}

func (d *dealer) layShacks() {
	c := d.draw(d.width / 2)
	for d.ground[c] == Water {
		c = d.draw(d.width / 2)
	}
	d.ground[c], d.ground[d.twin(c)] = Shack, Shack+1
}

func (d *dealer) scatter(kind byte, limit int) {
	for count := 1 + d.chance.Intn(limit); count > 0; count-- {
		d.lay(d.freeCell(), kind)
	}
}

func (d *dealer) layTree(kind Good) {
	c := d.freeCell()
	tree := newTree(kind, c, d.Board.beside(c, Water))
	for age := d.chance.Between(1, 7*tree.Period); age > 0; age-- {
		tree.tick()
	}
	d.addTree(tree)
	tree.Cell = d.twin(c)
	d.addTree(tree)
}

// playable is the referee's test of a board, which it deals again until it passes.
func (s *State) playable() bool {
	const farthest = 15
	b := s.Board
	if b.beside(b.Shacks[0], Ore) || !b.connected(b.Shacks[0]) {
		return false
	}
	near, fromHome := false, b.Spread(b.Shacks[0])
	for _, door := range b.Exits(b.Shacks[1]) {
		near = near || fromHome[door] <= farthest
	}
	return near && s.hasWork()
}

// hasWork reports whether there is iron to mine in the full game, and otherwise a fruit to harvest.
func (s *State) hasWork() bool {
	for c := grid.Cell(0); c < s.Board.Size(); c++ {
		tree := s.TreeAt(c)
		if s.Board.Ground[c] == Ore && len(s.Board.Exits(c)) > 0 || s.League < FullGame && tree != nil && tree.Fruits > 0 {
			return true
		}
	}
	return false
}
