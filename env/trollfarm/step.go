package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// Step plays a turn. The dice break the ties of a MOVE in a player's own State, which lacks the referee's generator.
func (s *State) Step(orders [][]Order, dice *env.Rand) {
	var given [Train + 1]bool
	for player := range s.Stocks {
		for i := range orders[player] {
			given[s.accept(player, &orders[player][i], dice)] = true
		}
	}
	if given[Move] {
		s.move()
	}
	if given[Harvest] {
		s.inPairs(Harvest, (*State).harvest)
	}
	if given[Plant] {
		s.plant()
	}
	if given[Chop] {
		s.inPairs(Chop, (*State).chop)
		s.clearStumps()
	}
	if given[Train] {
		s.train(0, orders[0])
		s.train(1, orders[1])
	}
	for i := range s.Trolls {
		s.finishTurn(&s.Trolls[i])
	}
	for i := range s.Trees {
		s.Trees[i].tick()
	}
	if s.bird.present {
		s.flyBird()
	}
	s.countTurn()
	s.over = s.hasEnded()
}

// accept gives an order to its troll, and returns its verb, or Wait if it is ignored.
func (s *State) accept(player int, order *Order, dice *env.Rand) Verb {
	if order.Verb == Train || order.Verb == Wait {
		return order.Verb
	}
	t, aim := &s.Trolls[order.Troll], grid.None
	if order.Verb == Move { // it draws even if the order is then ignored
		aim = s.aim(t.Cell, s.Board.At(order.X, order.Y), t.Speed, dice)
	}
	if t.Owner != player || t.ordered {
		return Wait
	}
	t.ordered = true
	if aim == grid.None && !s.Can(t, order.Verb, order.Good) {
		return Wait
	}
	t.verb, t.aim, t.seed = order.Verb, aim, order.Good
	if order.Verb == Pick { // no earlier step of the turn touches the stock
		s.Stocks[player][order.Good]--
		t.Load[order.Good]++
	}
	return order.Verb
}

// Can reports whether a troll has all that an order other than Move needs, where it stands.
func (s *State) Can(t *Troll, verb Verb, good Good) bool {
	tree := s.TreeAt(t.Cell)
	switch verb {
	case Harvest:
		return tree != nil && tree.Fruits > 0 && t.Room() > 0 && t.Harvest > 0
	case Plant:
		return s.League >= Farming && good < Fruits && t.Load[good] > 0 && tree == nil && s.Board.Open(t.Cell)
	case Chop:
		return tree != nil && t.Chop > 0
	case Pick:
		return s.League >= Farming && good < Fruits && s.Stocks[t.Owner][good] > 0 && t.Room() > 0 &&
			s.Board.StepsHome(t.Owner, t.Cell) == 0
	case Drop:
		return t.Room() < t.Capacity && s.Board.StepsHome(t.Owner, t.Cell) == 0
	}
	return verb == Mine && t.Room() > 0 && t.Chop > 0 && s.Board.beside(t.Cell, Ore)
}

// pair is the trolls that do the same on one cell. The second may be nil.
type pair [2]*Troll

// inPairs carries out all orders with a verb, cell by cell.
func (s *State) inPairs(verb Verb, work func(*State, pair)) {
	for i := range s.Trolls {
		t := &s.Trolls[i]
		if t.verb != verb {
			continue
		}
		partner := s.TrollAt(1-t.Owner, t.Cell)
		if partner != nil && partner.verb == verb {
			partner.verb = Wait
		} else {
			partner = nil
		}
		work(s, pair{t, partner})
	}
}

// harvest plays in rounds, so that two trolls can both get the last fruit.
func (s *State) harvest(trolls pair) {
	tree := s.TreeAt(trolls[0].Cell)
	for round := 1; round <= MaxFruits && tree.Fruits > 0; round++ {
		for _, t := range trolls {
			if t != nil && t.Harvest >= round && t.Room() > 0 {
				t.Load[tree.Kind]++
				tree.Fruits = most(tree.Fruits-1, 0)
			}
		}
	}
}

// plant adds the turn's new trees to the list in reading order.
func (s *State) plant() {
	first := len(s.Trees)
	s.inPairs(Plant, (*State).sow)
	for i := first + 1; i < len(s.Trees); i++ {
		for j := i; j > first && s.Trees[j].Cell < s.Trees[j-1].Cell; j-- {
			s.Trees[j], s.Trees[j-1] = s.Trees[j-1], s.Trees[j]
			s.treeAt[s.Trees[j].Cell], s.treeAt[s.Trees[j-1].Cell] = uint8(j+1), uint8(j)
		}
	}
}

func (s *State) sow(trolls pair) {
	kind, c := trolls[0].seed, trolls[0].Cell
	if trolls[1] != nil && trolls[1].seed != kind {
		return
	}
	for _, t := range trolls {
		if t != nil {
			t.Load[kind]--
		}
	}
	s.addTree(newTree(kind, c, s.Board.Wet[c]))
}

// chop gives out a felled tree's wood in rounds, so that two trolls can both get the last piece.
func (s *State) chop(trolls pair) {
	tree := s.TreeAt(trolls[0].Cell)
	for _, t := range trolls {
		if t != nil {
			tree.Health -= t.Chop
		}
	}
	if tree.Health > 0 {
		return
	}
	for round, wood := 0, tree.Size; round < tree.Size && wood > 0; round++ {
		for _, t := range trolls {
			if t != nil && t.Room() > 0 {
				t.Load[Wood]++
				wood--
			}
		}
	}
}

func (s *State) clearStumps() {
	trees := s.Trees
	s.Trees = trees[:0]
	for _, tree := range trees {
		s.treeAt[tree.Cell] = 0
		if tree.Health > 0 {
			s.addTree(tree)
		}
	}
}

func (s *State) train(player int, orders []Order) {
	shack := s.Board.Shacks[player]
	for i := range orders {
		d := orders[i].Design
		if orders[i].Verb != Train || s.TrollAt(player, shack) != nil || !s.CanTrain(player, d) {
			continue
		}
		for good, amount := range s.Price(player, d) {
			s.Stocks[player][good] -= amount
		}
		s.addTroll(Troll{Owner: player, Cell: shack, Design: d})
	}
}

// finishTurn drops or mines, and leaves the troll ready for its next order.
func (s *State) finishTurn(t *Troll) {
	switch t.verb {
	case Drop:
		for good, amount := range t.Load {
			s.Stocks[t.Owner][good] += amount
		}
		t.Load = Goods{}
	case Mine:
		t.Load[Iron] += least(t.Chop, t.Room())
	}
	t.ordered, t.verb, t.aim, t.seed = false, Wait, 0, 0
}
