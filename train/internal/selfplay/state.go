package selfplay

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
)

// State is all that an actor must keep in order to go on exactly where it stopped.
type State struct {
	Rand  env.Rand  `msgpack:"rand"`
	Games []GameLog `msgpack:"games"`
}

// NewState returns the state of an actor that plays some games side by side.
func NewState(games int, seed uint64) State {
	return State{Rand: env.Rand(seed), Games: make([]GameLog, games)}
}

// GameLog is a game in progress. Games and opponents are deterministic, so
// playing the learners' actions again restores both, memory and all.
type GameLog struct {
	Seed     int64  `msgpack:"seed"`
	Group    int    `msgpack:"group"`
	Stage    int    `msgpack:"stage,omitempty"`
	Opponent string `msgpack:"opponent"` // empty in self-play
	Against  int    `msgpack:"against"`  // a player that the opponent plays
	// Others has a bit for each further player that it plays.
	Others int `msgpack:"others,omitempty"`
	// Actions has fixed actions or the places of candidates, a team of each learner in turn.
	// Each takes two bytes, low first, unless there are fixed actions and no more than 256.
	Actions frame.Raw[uint8] `msgpack:"actions"`
	Waiting []Waiting        `msgpack:"waiting,omitempty"`
}

// Waiting is what a replay cannot restore of a learner's last team, if that is in no batch yet.
type Waiting struct {
	Player        int          `msgpack:"player"`
	Symmetry      int          `msgpack:"symmetry"`
	Value         float32      `msgpack:"value"`
	Surplus       float32      `msgpack:"surplus"`
	Probabilities frame.Floats `msgpack:"probabilities"`
}

func (g *GameLog) opposes(player int) bool {
	return g.Opponent != "" && (player == g.Against || g.Others>>player&1 == 1)
}
