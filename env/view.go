package env

// NewView returns a seat that observes and chooses through a FeatureSet's
// functions, in its simulations too. Submissions call it; others use Spec.View.
func NewView(seat Seat, observe func(Side, int, *Observation), choose func(Side, int, int)) Seat {
	return &seatView{sideView: sideView{seat, observe, choose}, seat: seat}
}

// Plain returns the game's own seat behind a view, or else the seat itself.
func Plain(seat Seat) Seat {
	if view, ok := seat.(*seatView); ok {
		return view.seat
	}
	return seat
}

type sideView struct {
	side    Side
	observe func(Side, int, *Observation)
	choose  func(Side, int, int)
}

func (v *sideView) Active(unit int) bool { return v.side.Active(unit) }

func (v *sideView) Observe(unit int, obs *Observation) {
	if v.observe == nil {
		v.side.Observe(unit, obs)
	} else {
		v.observe(v.side, unit, obs)
	}
}

func (v *sideView) Choose(unit, action int) {
	if v.choose == nil {
		v.side.Choose(unit, action)
	} else {
		v.choose(v.side, unit, action)
	}
}

type seatView struct {
	sideView
	seat     Seat
	imagined simulationView
	position positionView
}

func (v *seatView) Read(in *Scanner) error         { return v.seat.Read(in) }
func (v *seatView) AppendAnswer(dst []byte) []byte { return v.seat.AppendAnswer(dst) }

func (v *seatView) Certain() bool {
	seat, ok := v.seat.(Certain)
	return ok && seat.Certain()
}

func (v *seatView) Imagine(rng *Rand) Simulation {
	v.imagined = simulationView{v.seat.Imagine(rng), [MaxPlayers]sideView{v.sideView, v.sideView}}
	if position, ok := v.imagined.Simulation.(Position); ok && v.choose == nil { // its actions are the game's own
		v.position = positionView{position, &v.imagined}
		return &v.position
	}
	return &v.imagined
}

type simulationView struct {
	Simulation
	sides [MaxPlayers]sideView
}

func (v *simulationView) Side(player int) Side {
	side := v.Simulation.Side(player)
	if side == nil {
		return nil
	}
	v.sides[player].side = side
	return &v.sides[player]
}

type positionView struct {
	Position
	view *simulationView
}

func (v *positionView) Side(player int) Side { return v.view.Side(player) }
