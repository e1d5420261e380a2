package selfplay

import (
	"errors"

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
	Actions  frame.Raw[uint8] `msgpack:"actions"`
}

// table is where one game after another is played.
type table struct {
	log      *GameLog
	game     env.Game
	opponent agents.Agent
	learners []int                   // the players that the policy plays
	worth    [env.MaxPlayers]float32 // the weighted terms, as last measured
	last     [env.MaxPlayers]int     // the player's latest team in the batch, or -1
}

// open starts the logged game and replays its actions.
func (a *Actor) open(t *table, opponent *Opponent) error {
	if t.log.Group < 0 || t.log.Group >= len(a.groups) {
		return errors.New("a game in progress has an unknown setup")
	}
	if err := t.game.Reset(env.Setup{Seed: t.log.Seed, League: a.League, Options: a.groups[t.log.Group].Options}); err != nil {
		return err
	}
	t.opponent, t.learners = nil, t.learners[:0]
	if opponent != nil {
		t.opponent = opponent.New()
	}
	for player := range a.Spec.Players {
		if opponent == nil || player != t.log.Against {
			t.learners = append(t.learners, player)
		}
	}
	for actions := t.log.Actions; len(actions) > 0; {
		for _, player := range t.learners {
			seat := t.game.Seat(player)
			for unit := 0; unit < a.Spec.Units && len(actions) > 0; unit++ {
				if seat.Active(unit) {
					seat.Choose(unit, int(actions[0])%len(a.Spec.Actions))
					actions = actions[1:]
				}
			}
		}
		if t.step(); t.game.Done() {
			return errors.New("a game in progress does not replay")
		}
	}
	for _, player := range t.learners {
		t.worth[player], t.last[player] = a.worth(t, player), -1
	}
	return nil
}

// deal starts a new game. Its seed is negative, which leaves the others for honest evaluation.
func (a *Actor) deal(t *table, opponents []Opponent) error {
	rng := &a.state.Rand
	*t.log = GameLog{Seed: int64(rng.Uint64() | 1<<63), Group: rng.Intn(len(a.groups)), Against: rng.Intn(a.Spec.Players), Actions: t.log.Actions[:0]}
	draw := rng.Float32()
	for i := range opponents {
		if draw -= opponents[i].Share; draw < 0 {
			t.log.Opponent = opponents[i].Name
			return a.open(t, &opponents[i])
		}
	}
	return a.open(t, nil)
}

func (t *table) step() {
	if t.opponent != nil {
		t.opponent.Decide(t.game.Seat(t.log.Against & 1))
	}
	t.game.Step()
}

func (a *Actor) worth(t *table, player int) (sum float32) {
	t.game.Measure(player, a.terms[:])
	for i, weight := range a.Reward {
		sum += weight * a.terms[i]
	}
	return sum
}
