package uttt

import "github.com/broadside/broadside/env"

// Match is the game's env.State. An order is an action, and players keep their own numbers.
type Match struct {
	State

	// A tester that holds a bot to an opening lists only some of the valid moves.
	listed   actionSet
	listedOn uint8 // 1 more than the turn of that list, or 0
	fouled   bool  // whether the mover made a move that is not valid, which loses
	doubt    doubt

	// The referee shuffles the valid moves, as Java's Collections.shuffle does.
	refereed bool
	rng      env.JavaRand
	shuffled [Cells]uint8
}

// Seat is a player's knowledge and answer.
type Seat = env.SeatOf[Match, int]

// Reset empties the board. The seed decides only the order in which valid moves are listed.
func (m *Match) Reset(setup env.Setup) error {
	m.State, m.refereed, m.rng = NewState(setup.League), true, env.NewJavaRand(setup.Seed)
	m.shuffle()
	return nil
}

func (m *Match) shuffle() {
	var buffer [Cells]int32
	valid := m.AppendValid(buffer[:0])
	for i, action := range valid {
		m.shuffled[i] = uint8(action)
	}
	for i := len(valid); i > 1; i-- {
		j := m.rng.Intn(i)
		m.shuffled[i-1], m.shuffled[j] = m.shuffled[j], m.shuffled[i-1]
	}
}

// Moves reports whether it is the player's turn.
func (m *Match) Moves(player int) bool { return m.Mover() == player && !m.Done() && !m.fouled }

// offered is the moves that the mover may choose from.
func (m *Match) offered() actionSet {
	if m.listedOn == m.turn+1 {
		return m.listed
	}
	return m.validSet()
}

// move is the action of an answer. A player who gives no order takes the first that is offered.
func (m *Match) move(orders []int) int {
	if len(orders) == 0 {
		return m.offered().lowest()
	}
	return orders[0]
}

// Step plays the mover's move.
func (m *Match) Step(orders [][]int, _ *env.Rand) {
	action := m.move(orders[m.Mover()])
	if !m.Valid(action) {
		m.fouled = true
		return
	}
	m.Play(action)
	if m.refereed {
		m.shuffle()
	}
}

// Score is the State's, or -1 for a player whose move was not valid.
func (m *Match) Score(player int) int {
	if m.fouled && m.Mover() == player {
		return -1
	}
	return m.State.Score(player)
}

// Measure writes the terms that Spec names.
func (m *Match) Measure(player int, result float32, terms []float32) {
	terms[0] = result
	terms[1] = float32(int(about(m.won[player]).count) - int(about(m.won[1-player]).count))
}

// inform tells a player the position, without the cost of text.
func (m *Match) inform(seat *Match, player int, _ []int) int {
	seat.State = m.State
	return player
}
