package env

import (
	"bytes"
	"fmt"
)

// Game referees one game at a time. Define derives it from a State.
type Game interface {
	// Reset starts a new game, or says what is wrong with the setup.
	Reset(setup Setup) error
	// Seat is kept up to date by the game. Step plays the answer on it.
	Seat(player int) Seat
	// State returns a pointer to the true State. It is for drawings and tests, not for agents.
	State() any
	// AppendInput appends the text that the player reads this turn, or nothing if it is not asked.
	AppendInput(dst []byte, player int) []byte
	// Lines is the number of lines that the player must write this turn, or 0 if it is not asked.
	Lines(player int) int
	// Answer sets the player's orders from its lines, or says why they are invalid.
	Answer(player int, lines []string) error
	// Forfeit puts a player out. That may end the game, so take all of a turn's answers first.
	Forfeit(player int)
	// Step plays one turn, even if only players who are out would move. It does nothing once the game is done.
	Step()
	// Turn is the number of turns played.
	Turn() int
	Done() bool
	// Score is the game's own score.
	Score(player int) int
	// Rank is the number of players who stand better. A lone player's is 0 if it has won, and otherwise 1.
	Rank(player int) int
	// Result is 1 for the only winner, 0 for one who shares first place or an unfinished game, and otherwise -1.
	Result(player int) int
	// Outcome is 0 until the game is over. Then it is the share of the others that the player
	// outranks, less the share that outrank it. With one or two players that is the Result.
	Outcome(player int) float32
	// Measure writes the player's reward terms; see Spec.Terms.
	Measure(player int, terms []float32)
	// Clone returns an independent copy.
	Clone() Game
}

// referee is the Game of a State.
type referee[S any, O comparable] struct {
	spec  *Spec
	hooks Hooks[S, O]
	state *S
	rules State[O]
	seats []*SeatOf[S, O]
	progress

	orders  [][]O
	out     Writer
	text    bytes.Reader
	scanner *Scanner // of text
}

// progress is the part of a game that the rules do not keep.
type progress struct {
	dice Rand
	turn int
	done bool
	// asked says who was to move when the turn began.
	asked [MaxPlayers]bool
	// forfeited has 1 more than the turn on which each player went out, or 0.
	forfeited [MaxPlayers]int
}

func newReferee[S any, O comparable](spec *Spec, hooks Hooks[S, O]) *referee[S, O] {
	g := &referee[S, O]{spec: spec, hooks: hooks, state: new(S), orders: make([][]O, spec.Players)}
	for player := 0; player < spec.Players; player++ {
		g.seats = append(g.seats, spec.NewSeat(DefaultLeague).(*SeatOf[S, O]))
	}
	g.rules, g.done = g.seats[0].bind(g.state), true
	return g
}

func (g *referee[S, O]) Reset(setup Setup) error {
	if err := g.spec.checkSetup(setup); err != nil {
		return err
	}
	var zero S
	before := *g.state
	*g.state = zero
	if err := g.rules.Reset(setup); err != nil {
		*g.state = before
		return err
	}
	// The dice are scrambled, so that they do not repeat the draws of a map made from Rand(Seed).
	dice := Rand(setup.Seed)
	g.progress = progress{dice: Rand(dice.Uint64())}
	for _, seat := range g.seats {
		*seat.State, seat.Player, seat.input = zero, 0, Input[O]{League: setup.League}
		seat.begin()
	}
	g.beginTurn()
	return nil
}

// beginTurn tells the players what they may know.
func (g *referee[S, O]) beginTurn() {
	g.update()
	for player, seat := range g.seats {
		g.asked[player] = seat.moves
		if g.hooks.Inform != nil {
			seat.Player = g.hooks.Inform(g.state, seat.State, player, seat.Orders)
			seat.begin()
		} else if seat.moves {
			g.tell(player)
		}
	}
}

// update works out whether the game is over, and who is asked for an answer.
func (g *referee[S, O]) update() {
	moves, left := false, 0
	for player, seat := range g.seats {
		seat.moves = g.rules.Moves(player)
		moves = moves || seat.moves
		if g.forfeited[player] == 0 {
			left++
		}
	}
	abandoned := g.hooks.Forfeit == nil && left < len(g.seats) && left < 2
	g.done = !moves || abandoned || g.turn >= g.spec.MaxTurns
	for player, seat := range g.seats {
		seat.moves = seat.moves && !g.done && g.forfeited[player] == 0
	}
}

// tell sends a seat its input as text, so that it cannot know more than a submission would.
func (g *referee[S, O]) tell(player int) {
	if g.scanner == nil {
		g.scanner = NewScanner(&g.text)
	}
	g.out = Writer{text: g.out.text[:0]}
	g.rules.WriteInput(&g.out, player)
	g.text.Reset(g.out.text)
	g.scanner.in.Reset(&g.text)
	g.scanner.err, g.scanner.midLine = nil, false
	if err := g.seats[player].Read(g.scanner); err != nil {
		panic(fmt.Errorf("%s's ReadInput cannot read what its WriteInput wrote for player %d on turn %d: %w",
			g.spec.Name, player, g.turn+1, err))
	}
}

func (g *referee[S, O]) AppendInput(dst []byte, player int) []byte {
	if !g.seats[player].moves {
		return dst
	}
	own := g.out.text
	g.out = Writer{text: dst}
	g.rules.WriteInput(&g.out, player)
	dst, g.out.text = g.out.text, own
	return dst
}

func (g *referee[S, O]) Lines(player int) int {
	if !g.seats[player].moves {
		return 0
	}
	return g.rules.Lines(player)
}

func (g *referee[S, O]) Answer(player int, lines []string) error {
	if len(lines) != g.Lines(player) {
		return fmt.Errorf("got %d lines, want %d", len(lines), g.Lines(player))
	}
	seat := g.seats[player]
	if !seat.moves {
		return nil
	}
	orders, err := g.rules.ReadOrders(lines, player)
	if err != nil && g.hooks.Forfeit == nil {
		orders = nil
	}
	seat.Orders = append(seat.Orders[:0], orders...)
	return err
}

func (g *referee[S, O]) Forfeit(player int) {
	if g.forfeited[player] > 0 {
		return
	}
	g.forfeited[player] = g.turn + 1
	if g.hooks.Forfeit != nil {
		g.hooks.Forfeit(g.state, player)
	} else {
		g.asked[player] = false
	}
	g.update()
}

func (g *referee[S, O]) Step() {
	if g.done {
		return
	}
	for player, seat := range g.seats {
		g.orders[player] = nil
		if g.asked[player] {
			g.orders[player] = seat.Orders
		}
	}
	g.rules.Step(g.orders, &g.dice)
	g.turn++
	g.beginTurn()
}

func (g *referee[S, O]) Seat(player int) Seat { return g.seats[player] }
func (g *referee[S, O]) State() any           { return g.state }
func (g *referee[S, O]) Turn() int            { return g.turn }
func (g *referee[S, O]) Done() bool           { return g.done }
func (g *referee[S, O]) Score(player int) int { return g.rules.Score(player) }

// standings are the scores, except that a player who is out stands below all who outlasted it.
func (g *referee[S, O]) standings() standings {
	all := scoresOf(g.rules, len(g.seats))
	for player, turn := range g.forfeited {
		if turn > 0 && g.hooks.Forfeit == nil {
			all.scores[player] = lowestScore + turn
		}
	}
	return all
}

func (g *referee[S, O]) Rank(player int) int {
	better, _ := g.standings().compare(player)
	return better
}

func (g *referee[S, O]) Result(player int) int {
	switch outcome := g.Outcome(player); {
	case outcome == 1:
		return 1
	case g.done && g.Rank(player) > 0:
		return -1
	}
	return 0
}

func (g *referee[S, O]) Outcome(player int) float32 {
	if !g.done {
		return 0
	}
	return g.standings().outcome(player)
}

func (g *referee[S, O]) Measure(player int, terms []float32) {
	g.rules.Measure(player, g.Outcome(player), terms)
}

func (g *referee[S, O]) Clone() Game {
	clone := &referee[S, O]{
		spec: g.spec, hooks: g.hooks, state: new(S), progress: g.progress, orders: make([][]O, len(g.seats)),
	}
	copier[S]()(clone.state, g.state)
	clone.rules = g.seats[0].bind(clone.state)
	for _, seat := range g.seats {
		clone.seats = append(clone.seats, seat.Clone().(*SeatOf[S, O]))
	}
	return clone
}
