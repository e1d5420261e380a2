package meanmax

import "github.com/broadside/broadside/env/plane"

// near is the distance at which a thing counts for half, in terms and features. It is about a turn's drive.
const near = 1500

// Measure writes the terms that Spec names.
func (s *State) Measure(player int, result float32, terms []float32) {
	leader, trailer := s.Rivals(player)
	wrecks := func(player int) float32 { return float32(waterNear(s.Wrecks, s.Looter(player, Reaper).At(1))) }
	terms[0], terms[1], terms[2] = float32(s.Scores[player]), float32(s.Scores[leader]), float32(s.Scores[trailer])
	terms[3], terms[4] = result, float32(s.Rage[player])
	terms[5], terms[6], terms[7], terms[8] = wrecks(player), wrecks(leader)+wrecks(trailer), 0, 0
	if s.League > 0 {
		destroyer := s.Looter(player, Destroyer).At(1)
		terms[7] = float32(waterNear(s.Tankers(), destroyer))
		terms[8] = float32(plane.Nearness(s.Looter(player, Reaper).At(1), destroyer, 2*near))
	}
}

// waterNear adds up the water of wrecks or tankers, each by its nearness to a point.
func waterNear(pieces []Piece, point plane.Vec) (sum float64) {
	for i := range pieces {
		p := &pieces[i]
		sum += float64(float64(p.Water) * plane.Nearness(p.Pos.Add(p.Vel), point, near))
	}
	return sum
}
