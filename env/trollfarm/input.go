package trollfarm

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// plenty bounds the numbers that the rules do not.
const plenty = 1 << 20

// WriteInput writes the stocks, the trees and the trolls. The first turn also has the board.
func (s *State) WriteInput(out *env.Writer, player int) {
	b := s.Board
	if s.Turn == 0 {
		out.Int(b.Width, b.Height).End()
		ground := append([]byte(nil), b.Ground...)
		ground[b.Shacks[player]], ground[b.Shacks[1-player]] = Shack, Shack+1
		for y := 0; y < b.Height; y++ {
			out.Raw(string(ground[y*b.Width:][:b.Width])).End()
		}
	}
	out.Int(s.Stocks[player][:]...).End()
	out.Int(s.Stocks[1-player][:]...).End()
	out.Int(len(s.Trees)).End()
	for _, t := range s.Trees {
		out.Word(t.Kind.String()).Int(b.XY(t.Cell)).Int(t.Size, t.Health, t.Fruits, t.Cooldown).End()
	}
	out.Int(len(s.Trolls)).End()
	for id, t := range s.Trolls {
		out.Int(id, t.Owner^player).Int(b.XY(t.Cell)).Int(t.Speed, t.Capacity, t.Harvest, t.Chop).Int(t.Load[:]...).End()
	}
}

// ReadInput takes in one turn. The first shows the league, so a seat never needs to be told it.
func (s *State) ReadInput(in *env.Input[Order]) (player int) {
	if in.Turn == 0 {
		s.Board = readBoard(in.Scanner)
	}
	if in.Err() != nil {
		return 0
	}
	s.reserve()
	*s = State{Board: s.Board, League: s.League, Turn: s.Turn, Trees: s.Trees[:0], Trolls: s.Trolls[:0], ending: s.ending}
	own, other := readGoods(in.Scanner), readGoods(in.Scanner)
	for count := in.Int(0, MaxCells); count > 0 && in.Err() == nil; count-- {
		s.readTree(in.Scanner)
	}
	for count := in.Int(2, MaxTrolls); count > 0 && in.Err() == nil; count-- {
		player = s.readTroll(in.Scanner, player)
	}
	s.Stocks[player], s.Stocks[1-player] = own, other
	switch {
	case in.Err() != nil:
	case in.Turn > 0:
		s.countTurn()
	case s.Trolls[0].Chop > 0:
		s.League = FullGame
	case own.Fruit() > 0:
		s.League = Farming
	default:
		s.League = Gathering
	}
	return player
}

// readBoard takes the reader for player 0, until its trolls show otherwise.
func readBoard(in *env.Scanner) *Board {
	width, height := in.Int(2, MaxWidth), in.Int(1, MaxHeight)
	var ground []byte
	for y := 0; y < height; y++ {
		row := in.Word()
		if len(row) != width || len(bytes.Trim(row, ".~#+01")) > 0 {
			in.Fail(fmt.Errorf("read %.40q, want a row of %d cells", row, width))
			return nil
		}
		ground = append(ground, row...)
	}
	b := newBoard(width, height, ground)
	for player, shack := range b.Shacks {
		if bytes.Count(ground, []byte{Shack + byte(player)}) != 1 || !b.connected(shack) {
			in.Fail(errors.New("the board must have one shack for each player, beside grass that is all connected"))
			return nil
		}
	}
	b.survey()
	return b
}

func readGoods(in *env.Scanner) (goods Goods) {
	for good := range goods {
		goods[good] = in.Int(0, plenty)
	}
	return goods
}

func (b *Board) readCell(in *env.Scanner) grid.Cell {
	return b.At(in.Int(0, b.Width-1), in.Int(0, b.Height-1))
}

func (s *State) readTree(in *env.Scanner) {
	word, kind := in.Word(), Plum
	for kind < Banana && string(word) != kind.String() {
		kind++
	}
	if string(word) != kind.String() {
		in.Fail(fmt.Errorf("read %.40q, want a kind of tree", word))
	}
	c := s.Board.readCell(in)
	t := newTree(kind, c, s.Board.Wet[c])
	t.Size, t.Health, t.Fruits, t.Cooldown = in.Int(0, MaxSize), in.Int(1, plenty), in.Int(0, MaxFruits), in.Int(0, plenty)
	if !s.Board.Open(c) || s.treeAt[c] > 0 {
		in.Fail(errors.New("a tree must have a cell of grass to itself"))
	}
	s.addTree(t)
}

// readTroll returns the reader's number, which it learns from troll 0, as that is player 0's.
func (s *State) readTroll(in *env.Scanner, player int) int {
	id := in.Int(len(s.Trolls), len(s.Trolls))
	owner := in.Int(0, 1)
	if id == 0 {
		player = owner
		if s.League == 0 && player == 1 { // the first turn, on which the board is not shared yet
			s.Board.swapSides()
		}
	}
	t := Troll{Owner: owner ^ player, Cell: s.Board.readCell(in)}
	t.Design = Design{in.Int(1, MaxCells), in.Int(0, plenty), in.Int(0, MaxFruits), in.Int(0, plenty)}
	t.Load = readGoods(in)
	if !s.Board.Open(t.Cell) && t.Cell != s.Board.Shacks[t.Owner] || s.trollAt[t.Owner][t.Cell] > 0 || t.Room() < 0 {
		in.Fail(fmt.Errorf("troll %d is off the grass, on a cell with another of its side, or overloaded", id))
	}
	s.addTroll(t)
	return player
}
