package rules

import "testing"

func TestWork(t *testing.T) {
	pile, far := Point{5, 4}, Point{9, 0}
	for _, test := range []struct {
		name         string
		miner, enemy Miner
		want         Miner
		gems, banked int
	}{
		{"digging", Miner{At: pile}, Miner{At: far}, Miner{At: pile, Load: 1}, 1, 0},
		{"full hands", Miner{At: pile, Load: MaxLoad}, Miner{At: far}, Miner{At: pile, Load: MaxLoad}, 2, 0},
		{"a shared cell", Miner{At: pile}, Miner{At: pile}, Miner{At: pile}, 2, 0},
		{"a robbery", Miner{At: pile, Load: 3}, Miner{At: Point{6, 4}}, Miner{At: Point{0, 4}}, 5, 0},
		{"an enemy with gems", Miner{At: pile, Load: 3}, Miner{At: Point{6, 4}, Load: 1}, Miner{At: pile, Load: 4}, 1, 0},
		{"safe at home", Miner{At: Point{0, 4}, Load: 3}, Miner{At: Point{1, 4}}, Miner{At: Point{0, 4}}, 2, 3},
	} {
		s := State{TeamSize: 1, Miners: [2][MaxMiners]Miner{{test.miner}, {test.enemy}}}
		s.Gems[pile.Y][pile.X] = 2
		s.Step(make([][]Order, 2), nil)
		if got, gems := s.Miners[0][0], int(s.Gems[pile.Y][pile.X]); got != test.want || gems != test.gems || s.Score(0) != test.banked {
			t.Errorf("%s: the miner is %+v, with %d gems left and %d banked", test.name, got, gems, s.Score(0))
		}
	}
}
