package caribbean

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/hex"
)

// Seat is what one player knows. It implements env.Seat.
type Seat struct {
	// State is the position as the player believes it to be, with itself as
	// player 0: the mines it has seen and not seen go, and deduced cooldowns.
	State State
	// Orders is this turn's answer. Ships wait unless told otherwise.
	Orders [FleetSize]Order

	started  bool
	guessing bool // whether State.League is worked out from the input
	imagined *simulation
	// The survey is of surveyOf. Callers may change State at any time, so only a comparison tells if it is stale.
	surveyOf State
	survey   survey
}

// NewSeat returns a *Seat for a game in the given league, which the input never names.
// With env.AnyLeague the seat works the league out as it plays.
func NewSeat(league int) env.Seat {
	if league == env.AnyLeague {
		return &Seat{State: State{League: env.DefaultLeague}, guessing: true}
	}
	return &Seat{State: State{League: int8(league)}}
}

// Active reports whether the player's ship is afloat.
func (s *Seat) Active(unit int) bool { return unit < FleetSize && s.State.Ships[unit].Afloat }

// Observe gives a ship's features and legal actions.
func (s *Seat) Observe(unit int, obs *env.Observation) { s.State.Observe(unit, obs) }

// Choose gives a ship the order that one of the network's actions stands for.
func (s *Seat) Choose(unit, action int) { s.Orders[unit] = s.State.OrderFor(unit, action) }

func (s *Seat) find(unit int) (*State, int, *Order) { return &s.State, unit, &s.Orders[unit] }

func (s *Seat) surveyed() *survey {
	if s.surveyOf != s.State {
		s.surveyOf = s.State
		s.survey.take(&s.State)
	}
	return &s.survey
}

// sight is the area in which a player is told of mines.
func (s *State) sight(player int) (area hex.Set) {
	for _, ship := range s.Fleet(player) {
		if ship.Afloat {
			area.AddDisc(ship.Centre, SightRange)
		}
	}
	return area
}

// see merges one turn's input with what the player remembers.
func (s *Seat) see(view *State, sight *hex.Set) {
	old := &s.State
	if s.started {
		view.Turn = old.Turn + 1
		for row := range sight {
			view.Mines[row] |= old.Mines[row] &^ sight[row] &^ view.barrelCells[row]
		}
		var newBalls [Slots]int
		for _, b := range old.Balls() {
			if b.Turns > 0 {
				newBalls[b.Slot]--
			}
		}
		for _, b := range view.Balls() {
			newBalls[b.Slot]++
			if b.Turns == 0 {
				view.Mines.Remove(b.Cell)
			}
		}
		for i := range view.Ships {
			if view.Ships[i].Afloat {
				s.deduce(view, i, newBalls[i] > 0)
			}
		}
	}
	s.State, s.Orders, s.started = *view, [FleetSize]Order{}, true
}

// deduce works out a ship's cooldowns, and forgets the mines that it has run over.
func (s *Seat) deduce(view *State, slot int, fired bool) {
	ship, was := &view.Ships[slot], &s.State.Ships[slot]
	ship.CannonCooldown, ship.MineCooldown = countDown(was.CannonCooldown), countDown(was.MineCooldown)
	if fired {
		ship.CannonCooldown = cannonCooldown
	}
	mined := view.Mines.Has(was.Wake()) && !s.State.Mines.Has(was.Wake())
	if slot < FleetSize {
		mined = s.Orders[slot].Action == Mine && s.State.CanMine(slot)
	}
	if mined {
		ship.MineCooldown = mineCooldown
	}
	for _, c := range [...]hex.Cell{ship.Stern(), ship.Centre, ship.Bow(), ship.Centre + was.Heading.Step()} {
		view.Mines.Remove(c)
	}
}

// Read takes in one turn of input.
func (s *Seat) Read(in *env.Scanner) error {
	if !in.More() {
		return io.EOF
	}
	view := State{League: s.State.League}
	unread := in.Int(1, FleetSize)
	side := 0 // the parity of the reader's ship ids; ships are listed first
	barrelID := firstBarrelID
	for n := in.Int(2, hex.Width*hex.Height+maxBalls); n > 0 && in.Err() == nil; n-- {
		id := in.Int(0, 1<<20)
		var word [24]byte
		kind := word[:copy(word[:], in.Word())]
		at := hex.At(in.Int(0, hex.Width-1), in.Int(0, hex.Height-1))
		a, b, c, own := in.Int(0, MaxRum), in.Int(0, 4), in.Int(0, MaxRum), in.Int(0, 1)
		ok := true
		switch string(kind) {
		case "SHIP":
			slot := id/2 + (1-own)*FleetSize
			if ok = id < Slots && a < 6 && b <= 2 && !view.Ships[slot].Afloat; ok {
				view.Ships[slot] = Ship{Centre: at, Heading: hex.Heading(a), Speed: int8(b), Rum: int8(c), Afloat: true}
				side, unread = (id+1-own)&1, unread-own
			}
		case "MINE":
			view.Mines.Add(at)
		case "CANNONBALL":
			ok = a < Slots && view.AddBall(Ball{at, int8(b), int8(a/2 + (a+side)&1*FleetSize)})
		case "BARREL":
			ok = view.AddBarrel(Barrel{at, int8(a)})
			barrelID = atMost(barrelID, id)
		default:
			ok = false
		}
		if !ok {
			in.Fail(fmt.Errorf("entity %d, a %q, is impossible", id, string(kind)))
		}
	}
	if unread != 0 {
		in.Fail(errors.New("the ship count does not match the ships listed"))
	}
	if in.Err() != nil {
		return in.Err()
	}
	if s.guessing {
		view.League = guessLeague(&s.State, &s.Orders, &view, barrelID)
	}
	sight := view.sight(0)
	s.see(&view, &sight)
	return nil
}

// AppendAnswer appends a line for each of the player's ships.
func (s *Seat) AppendAnswer(dst []byte) []byte {
	for unit, order := range s.Orders {
		if s.Active(unit) {
			dst = append(order.Append(dst), '\n')
		}
	}
	return dst
}

// Append appends the order as the protocol spells it.
func (o Order) Append(dst []byte) []byte {
	dst = append(dst, o.Action.String()...)
	if o.Action == Fire {
		x, y := o.Target.XY()
		dst = strconv.AppendInt(append(dst, ' '), int64(x), 10)
		dst = strconv.AppendInt(append(dst, ' '), int64(y), 10)
	}
	return dst
}
