package trollfarm

import "github.com/broadside/broadside/env"

// terms are all in hundreds, but for the result. Those between the scores and the result
// are stepping stones: they fade as the game goes on, and are 0 once it is over.
var terms = []env.Term{
	{Name: "score", Weight: 1},
	{Name: "rival", Weight: 0.6},   // less the other's score
	{Name: "cargo", Weight: 0.6},   // the points that its trolls carry
	{Name: "orchard", Weight: 0.2}, // the points of the wood that stands nearer to its shack
	{Name: "savings", Weight: 1},   // the plums, lemons and iron that it has, as far as a strong troll takes them
	{Name: "team", Weight: 2},      // the squares of its trolls' speeds, capacities and chops, less 1 each
	{Name: "win", Weight: 0.5},
}

// Measure writes the terms.
func (s *State) Measure(player int, result float32, terms []float32) {
	const strongPrice, ripening = 18, 40
	var cargo, orchard, savings, team int
	held := s.Stocks[player]
	for i := range s.Trolls {
		t := &s.Trolls[i]
		if t.Owner != player {
			continue
		}
		cargo += t.Load.Points()
		held[Plum], held[Lemon], held[Iron] = held[Plum]+t.Load[Plum], held[Lemon]+t.Load[Lemon], held[Iron]+t.Load[Iron]
		team += t.Speed*t.Speed + t.Capacity*t.Capacity + t.Chop*t.Chop - 3
	}
	savings = least(held[Plum], strongPrice) + least(held[Lemon], strongPrice) + least(held[Iron], strongPrice)
	home, away := s.Board.From(s.Board.Shacks[player]), s.Board.From(s.Board.Shacks[1-player])
	for i := range s.Trees {
		if tree := &s.Trees[i]; home[tree.Cell] < away[tree.Cell] {
			orchard += WoodPoints * tree.Size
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
	terms[4] = float32(savings*left) / (100 * MaxTurns)
	terms[5] = float32(team*left) / (100 * MaxTurns)
	terms[6] = result
}
