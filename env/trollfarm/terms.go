package trollfarm

import "github.com/broadside/broadside/env"

// terms are all in hundreds, but for the result. Those between the scores and the result
// are stepping stones: they fade as the game goes on, and are 0 once it is over.
var terms = []env.Term{
	{Name: "score", Weight: 1},
	{Name: "rival", Weight: 0.8},   // less the other's score
	{Name: "cargo", Weight: 0.6},   // the points that its trolls carry
	{Name: "orchard", Weight: 0.2}, // the points of the wood that stands nearer to its shack
	{Name: "grove", Weight: 0.5},   // the sizes of the first plum and lemon trees beside its shack, twice over by water
	{Name: "savings", Weight: 1.2}, // the plums, lemons and iron that it has, as far as a strong troll takes them
	{Name: "team", Weight: 0.3},    // the points that such trolls could fell in the turns that are left
	{Name: "win", Weight: 0.2},
}

// Measure writes the terms.
func (s *State) Measure(player int, result float32, terms []float32) {
	const ripening = 40
	var cargo, orchard, savings, team int
	var grove [Fruits]int
	held := s.Stocks[player]
	for i := range s.Trolls {
		t := &s.Trolls[i]
		if t.Owner != player {
			continue
		}
		cargo += t.Load.Points()
		held[Plum], held[Lemon], held[Iron] = held[Plum]+t.Load[Plum], held[Lemon]+t.Load[Lemon], held[Iron]+t.Load[Iron]
		team += t.yield()
	}
	savings = least(held[Plum], 11) + least(held[Lemon], 18) + least(held[Iron], 11)
	home, away := s.Board.From(s.Board.Shacks[player]), s.Board.From(s.Board.Shacks[1-player])
	for i := range s.Trees {
		if tree := &s.Trees[i]; home[tree.Cell] < away[tree.Cell] {
			orchard += WoodPoints * tree.Size
			if home[tree.Cell] <= 3 {
				grove[tree.Kind] += (2 + tree.Size) << number(s.Board.Wet[tree.Cell])
			}
		}
	}
	left := s.TurnsLeft()
	if s.over {
		left, cargo = 0, 0
	}
	terms[0] = float32(s.Score(player)) / 100
	terms[1] = float32(-s.Score(1-player)) / 100
	terms[2] = float32(cargo) / 100
	terms[3] = float32(orchard*least(left, ripening)) / (100 * ripening)
	terms[4] = float32((least(grove[Plum], 12)+least(grove[Lemon], 24))*left) / (100 * MaxTurns)
	terms[5] = float32(savings*left) / (100 * MaxTurns)
	terms[6] = float32(team*left) / (100 * 100)
	terms[7] = result
}

// yield is about the points that a troll earns in a hundred turns, among grown trees near its shack.
func (d Design) yield() int {
	const steps, health, chores = 6, 10, 3                         // there and back, of the tree, and the turns to drop and to plant anew
	turns := steps*d.Chop + health*d.Speed + chores*d.Speed*d.Chop // times the speed and the chop
	return 100 * WoodPoints * least(d.Capacity, MaxSize) * d.Speed * d.Chop / turns
}
