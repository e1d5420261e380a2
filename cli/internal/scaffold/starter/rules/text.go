package rules

import (
	"fmt"

	"github.com/broadside/broadside/env"
)

// WriteInput writes what a player reads. The first turn shows all the gems. After that, -1 stands for what is out of sight.
func (s *State) WriteInput(out *env.Writer, player int) {
	out.Int(player, s.TeamSize, s.Banked[0], s.Banked[1]).End()
	for y, row := range s.Gems {
		for x, gems := range row {
			if s.Turn > 0 && !s.Sees(player, Point{x, y}) {
				gems = -1
			}
			out.Int(int(gems))
		}
		out.End()
	}
	for team := range s.Miners {
		for _, miner := range s.Team(team) {
			if !s.Sees(player, miner.At) {
				miner = Miner{Load: -1}
			}
			out.Int(miner.At.X, miner.At.Y, miner.Load).End()
		}
	}
}

// ReadInput updates a player's own State, which remembers the gems that are out of sight.
func (s *State) ReadInput(in *env.Input[Order]) (player int) {
	player, s.TeamSize, s.Turn = in.Int(0, 1), in.Int(1, MaxMiners), in.Turn
	s.Banked = [2]int{in.Int(0, allGems), in.Int(0, allGems)}
	for y := range s.Gems {
		for x := range s.Gems[y] {
			if gems := in.Int(-1, allGems); gems >= 0 {
				s.Gems[y][x] = int8(gems)
			}
		}
	}
	for team := range s.Miners {
		for i := range s.Team(team) {
			miner := Miner{At: Point{in.Int(0, Width-1), in.Int(0, Height-1)}, Load: in.Int(-1, MaxLoad)}
			if miner.Load < 0 {
				miner = Miner{Lost: true}
			}
			s.Miners[team][i] = miner
		}
	}
	return player
}

// Lines is the length of an answer, which has a line for each miner.
func (s *State) Lines(player int) int { return s.TeamSize }

// WriteOrders needs an order for each miner, in turn.
func (s *State) WriteOrders(out *env.Writer, player int, orders []Order) {
	for _, order := range orders {
		out.Word("MOVE").Int(order.To.X, order.To.Y).End()
	}
}

// ReadOrders reads an answer. An error forfeits the game.
func (s *State) ReadOrders(lines []string, player int) ([]Order, error) {
	orders := make([]Order, len(lines))
	for i, line := range lines {
		var to Point
		if _, err := fmt.Sscanf(line, "MOVE %d %d", &to.X, &to.Y); err != nil || !to.OnMap() {
			return nil, fmt.Errorf("got %.40q, want MOVE X Y with a cell of the map", line)
		}
		orders[i] = Order{i, to}
	}
	return orders, nil
}
