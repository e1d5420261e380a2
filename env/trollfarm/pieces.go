package trollfarm

import "github.com/broadside/broadside/env/grid"

// Good is a kind of thing that trolls carry. The fruits are also the kinds of tree.
type Good int

// The goods, of which the first four are fruit.
const (
	Plum Good = iota
	Lemon
	Apple
	Banana
	Iron
	Wood
)

// Fruits is the number of kinds of fruit, and WoodPoints is what a wood scores where a fruit scores 1.
const (
	Fruits     = 4
	WoodPoints = 4
)

var goodNames = [...]string{"PLUM", "LEMON", "APPLE", "BANANA", "IRON", "WOOD"}

// String is the good's name in the protocol.
func (g Good) String() string { return goodNames[g] }

// Goods is a stock, a load or a price.
type Goods [len(goodNames)]int

// Fruit is the number of fruits of all kinds.
func (g *Goods) Fruit() int { return g[Plum] + g[Lemon] + g[Apple] + g[Banana] }

// Points is what the goods score once they are in a stock.
func (g *Goods) Points() int { return g.Fruit() + WoodPoints*g[Wood] }

// Covers reports whether the goods are enough to pay a price.
func (g *Goods) Covers(price Goods) bool {
	for good, amount := range price {
		if g[good] < amount {
			return false
		}
	}
	return true
}

// Design is the four numbers that a troll is born with.
type Design struct{ Speed, Capacity, Harvest, Chop int }

// Troll is a unit. Its id is its place in State.Trolls.
type Troll struct {
	Owner int
	Cell  grid.Cell
	Design
	Load Goods

	// These last only while a turn is played.
	ordered bool
	verb    Verb
	aim     grid.Cell
	seed    Good
}

// Room is how much more the troll can carry.
func (t *Troll) Room() int { return t.Capacity - t.Load.Fruit() - t.Load[Iron] - t.Load[Wood] }

// Turns is how long the troll takes to walk some steps.
func (t *Troll) Turns(steps int) int { return turnsFor(steps, t.Speed) }

// turnsFor divides, and rounds up. Small numbers divide faster in 32 bits.
func turnsFor(amount, rate int) int { return int(uint32(amount+rate-1) / uint32(rate)) }

// A tree stops growing at MaxSize, and then bears up to MaxFruits.
const (
	MaxSize   = 4
	MaxFruits = 3
)

var species = [Fruits]struct{ period, wetPeriod, health, growth int }{
	Plum: {8, 3, 4, 2}, Lemon: {8, 3, 4, 2}, Apple: {9, 2, 8, 3}, Banana: {6, 4, 2, 1},
}

// Tree stands on grass, and blocks nothing.
type Tree struct {
	Kind                           Good
	Cell                           grid.Cell
	Size, Health, Fruits, Cooldown int
	// Period is the number of turns that it takes to gain a size or a fruit.
	Period int
}

func newTree(kind Good, c grid.Cell, wet bool) Tree {
	t := Tree{Kind: kind, Cell: c, Health: species[kind].health, Period: species[kind].period}
	if wet {
		t.Period = species[kind].wetPeriod
	}
	return t
}

// Damaged reports whether the tree has been chopped.
func (t *Tree) Damaged() bool { return t.Health < species[t.Kind].health+t.Size*species[t.Kind].growth }

func (t *Tree) tick() {
	if t.Cooldown > 0 {
		t.Cooldown--
	}
	if t.Cooldown == 0 && (t.Size < MaxSize || t.Fruits < MaxFruits) {
		t.grow(1)
		t.Cooldown = t.Period
	}
}

// grow adds sizes, and then fruits.
func (t *Tree) grow(times int) {
	sizes := least(times, MaxSize-t.Size)
	t.Size += sizes
	t.Health += sizes * species[t.Kind].growth
	t.Fruits = least(t.Fruits+times-sizes, MaxFruits)
}

// After returns the tree as it will be in some turns if nobody touches it. Its Cooldown is right unless it is then full.
func (t Tree) After(turns int) Tree {
	if turns < most(t.Cooldown, 1) {
		t.Cooldown -= turns
		return t
	}
	late := turns - most(t.Cooldown, 1)
	times := turnsFor(late+1, t.Period)
	t.grow(times)
	t.Cooldown = times*t.Period - late
	return t
}
