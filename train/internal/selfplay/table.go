package selfplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
)

// GameLog is a game in progress. Games and opponents are deterministic, so
// playing the learner's actions again restores both, memory and all.
type GameLog struct {
	Seed     int64            `msgpack:"seed"`
	Group    int              `msgpack:"group"`
	Opponent string           `msgpack:"opponent"` // empty in self-play
	Against  int              `msgpack:"against"`  // the player that the opponent plays
	Actions  frame.Raw[uint8] `msgpack:"actions"`  // two bytes each, low first, in a game with over 256
}

// table is where one game after another is played.
type table struct {
	log      *GameLog
	game     env.Game
	seats    [env.MaxPlayers]env.Seat // as the feature set shows them
	opponent agents.Agent
	learners []int                         // the players that the policy plays
	worth    [env.MaxPlayers]float32       // the weighted terms, as last measured
	moving   [env.MaxPlayers]bool          // on this turn
	last     [env.MaxPlayers]int           // the player's latest team in the batch, or -1
	shown    [env.MaxPlayers]*env.Symmetry // how the player sees this turn, or nil
}

// dealer keeps an actor's tables supplied with games.
type dealer struct {
	Config
	state  *State
	groups []env.Group
	tables []table
	terms  [env.MaxTerms]float32
}

func newDealer(config Config, state *State) dealer {
	a := dealer{
		Config: config, state: state, groups: config.Spec.Groups(config.League), tables: make([]table, len(state.Games)),
	}
	for i := range a.tables {
		a.tables[i].log = &state.Games[i]
	}
	return a
}

// seatOpponents opens logged games. It replaces those whose opponent has left
// the pool, or plays by the clock and so does not replay.
func (a *dealer) seatOpponents(opponents []Opponent) error {
	for i := range a.tables {
		t := &a.tables[i]
		closed := t.game == nil
		if closed {
			t.game = a.Spec.NewGame()
		}
		var opponent *Opponent
		if at := slices.IndexFunc(opponents, func(o Opponent) bool { return o.Name == t.log.Opponent }); at >= 0 {
			opponent = &opponents[at]
		}
		if t.log.Seed == 0 || opponent == nil && t.log.Opponent != "" || closed && a.open(t, opponent) != nil {
			if err := a.deal(t, opponents); err != nil {
				return err
			}
		}
	}
	return nil
}

var errOver = errors.New("the game is over before the learner's next move")

func (a *dealer) actionBytes() int { return 1 + min(len(a.Spec.Actions)/257, 1) }

// take chooses a learner's action, and logs it.
func (a *dealer) take(t *table, player, unit, action int) {
	t.seats[player].Choose(unit, action)
	t.log.Actions = append(t.log.Actions, []uint8{uint8(action), uint8(action >> 8)}[:a.actionBytes()]...)
}

// open starts the logged game and replays its actions.
func (a *dealer) open(t *table, opponent *Opponent) error {
	if t.log.Group < 0 || t.log.Group >= len(a.groups) {
		return errors.New("a game in progress has an unknown setup")
	}
	setup := env.Setup{Seed: t.log.Seed, League: a.League, Options: a.groups[t.log.Group].Options}
	if err := t.game.Reset(setup); err != nil {
		return err
	}
	t.opponent, t.learners = nil, t.learners[:0]
	if opponent != nil {
		t.opponent = opponent.New()
	}
	for player := range a.Spec.Players {
		if t.seats[player] = a.Spec.View(t.game.Seat(player)); opponent == nil || player != t.log.Against {
			t.learners = append(t.learners, player)
		}
	}
	t.wait()
	for actions := t.log.Actions; len(actions) > 0 && !t.game.Done(); t.step() {
		for _, player := range t.learners {
			for unit := 0; unit < a.Spec.Units && len(actions) >= a.actionBytes(); unit++ {
				if seat := t.seats[player]; seat.Active(unit) {
					action := int(actions[0]) | int(actions[a.actionBytes()-1])<<8*(a.actionBytes()-1)
					seat.Choose(unit, action%len(a.Spec.Actions))
					actions = actions[a.actionBytes():]
				}
			}
		}
	}
	if t.game.Done() {
		return errOver
	}
	if err := CheckTurns(t.game); err != nil {
		return err
	}
	for _, player := range t.learners {
		t.worth[player], t.last[player] = a.worth(t, player), -1
	}
	return nil
}

// deal starts a new game. Its seed is negative, which leaves the others for honest evaluation.
func (a *dealer) deal(t *table, opponents []Opponent) (err error) {
	const tries = 100 // an opponent that moves first may forfeit at once
	for range tries {
		rng := &a.state.Rand
		*t.log = GameLog{
			Seed: int64(rng.Uint64() | 1<<63), Group: rng.Intn(len(a.groups)), Against: rng.Intn(a.Spec.Players),
			Actions: t.log.Actions[:0],
		}
		var opponent *Opponent
		for i, draw := 0, rng.Float32(); i < len(opponents) && opponent == nil; i++ {
			if draw -= opponents[i].Share; draw < 0 {
				opponent, t.log.Opponent = &opponents[i], opponents[i].Name
			}
		}
		if err = a.open(t, opponent); err != errOver {
			break
		}
	}
	return err
}

// finish records a game that is over, and deals the next.
func (a *dealer) finish(b *Batch, t *table, opponents []Opponent) error {
	b.Outcomes = append(b.Outcomes, Outcome{t.log.Opponent, t.game.Result(t.learners[0]), t.game.Turn()})
	return a.deal(t, opponents)
}

// maxTurns is far more than any contest allows.
const maxTurns = 10_000

// CheckTurns refuses a game that seems to go on for ever.
func CheckTurns(game env.Game) error {
	if game.Turn() < maxTurns || game.Done() {
		return nil
	}
	return fmt.Errorf("a game is not over after %d turns: its rules need a turn limit", maxTurns)
}

// step plays a turn, and then any in which the learners only wait.
func (t *table) step() {
	t.playTurn()
	t.wait()
}

func (t *table) wait() {
	moves := func(player int) bool { return env.Moves(t.seats[player]) }
	for !t.game.Done() && t.game.Turn() < maxTurns && !slices.ContainsFunc(t.learners, moves) {
		t.playTurn()
	}
}

func (t *table) playTurn() {
	if t.opponent != nil {
		if seat := t.game.Seat(t.log.Against & 1); env.Moves(seat) {
			t.opponent.Decide(seat)
		}
	}
	t.game.Step()
}

func (a *dealer) worth(t *table, player int) float32 {
	t.game.Measure(player, a.terms[:])
	return env.Weigh(a.terms[:], a.Reward)
}
