package trollfarm

import "github.com/broadside/broadside/env/grid"

// The referee decorates its picture from the game's own generator. That changes nothing
// but how many numbers have been drawn, on which every tie in a MOVE depends.

// rarity is the chance of a bird or a turtle on a cell that suits one.
const rarity = 0.0005

// bird goes on drawing at the end of every turn.
type bird struct {
	present    bool
	cell, tree grid.Cell
}

// decorator remembers the animals, of which a game has at most one of each kind.
type decorator struct {
	*State
	frog, fish, turtle bool
}

func (s *State) decorate() {
	s.chance.Intn(1840)
	s.chance.Between(120, 1000)
	d := decorator{State: s}
	for x := 0; x < s.Board.Width; x++ {
		for y := 0; y < s.Board.Height; y++ {
			c := s.Board.At(x, y)
			switch s.Board.Ground[c] {
			case Grass:
				d.grass(c)
			case Water:
				d.water(c, s.Board.At(x, y-1))
			case Rock:
				d.spend(8, 5, 6, 6)
			default:
				d.spend(8)
			}
		}
	}
}

func (d *decorator) spend(bounds ...int) {
	for _, bound := range bounds {
		d.chance.Intn(bound)
	}
}

func (d *decorator) grass(c grid.Cell) {
	d.spend(8)
	tree := d.TreeAt(c)
	if tree != nil && tree.Size == MaxSize && !d.bird.present && !d.fish && d.chance.Float64() < rarity {
		d.bird = bird{true, c, c}
		d.spend(4, 3)
		d.perch()
	} else if d.chance.Float64() < 0.3 {
		d.spend(16, 56, 56)
	}
}

func (d *decorator) water(c, above grid.Cell) {
	dry, shore := 0, grid.None
	for _, next := range d.Board.Neighbours(c) {
		if d.Board.Ground[next] != Water {
			dry, shore = dry+1, next
		}
	}
	if dry == 1 && shore == above && !d.turtle && d.chance.Float64() < rarity {
		d.turtle = true
		d.spend(1)
	}
	if dry > 0 {
		return
	}
	d.spend(5)
	if d.chance.Float64() >= 0.3 {
		return
	}
	if d.chance.Float64() >= 0.001 {
		d.spend(4)
		return
	}
	d.addSwimmer(d.chance.Intn(2) == 0)
}

// addSwimmer adds the frog or the fish, or the other if the one that was chosen is barred.
func (d *decorator) addSwimmer(frogChosen bool) {
	fishBarred := d.fish || d.bird.present
	if !d.frog && (frogChosen || fishBarred) {
		d.frog = true
		d.spend(4)
	} else if !fishBarred {
		d.fish = true
		d.spend(5)
	}
}

func (s *State) perch() {
	s.chance.Between(1, 5)
	s.chance.Between(1, 3)
}

// flyBird sends a bird that has lost its tree to the nearest one of full size. Without one, it leaves for good.
func (s *State) flyBird() {
	b := &s.bird
	if s.treeAt[b.tree] == 0 {
		nearest := grid.Unreachable
		for _, tree := range s.Trees {
			distance := s.Board.Distance(b.cell, tree.Cell)
			if tree.Size == MaxSize && distance < nearest {
				b.tree, nearest = tree.Cell, distance
			}
		}
	}
	if b.cell == b.tree {
		s.perch()
	} else {
		b.cell = s.aim(b.cell, b.tree, 1, nil)
	}
	b.present = s.treeAt[b.tree] > 0
}
