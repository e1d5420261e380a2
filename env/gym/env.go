package gym

import (
	"errors"
	"io"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// ErrOver is the error for a step after the end of a game.
var ErrOver = errors.New("the game is over: reset it")

// Env is one game at a time. It is not safe for concurrent use.
type Env struct {
	rules *rules
	episode
	rewards [env.MaxPlayers]float32
	terms   [env.MaxTerms]float32
	unit    env.Observation
	input   []byte
	tensors *tensors
}

// episode is all that belongs to one game.
type episode struct {
	game     env.Game
	seed     int64
	opponent agents.Agent // made when first needed
	fault    error
	worth    [env.MaxPlayers]float32 // the weighted sum of each player's terms
}

// Outcome is what a step brought.
type Outcome struct {
	// Rewards has one for each of Space.Players. The next Step reuses it.
	Rewards []float32
	// Terminated is set if the rules ended the game, and Truncated if only Config.TurnLimit did.
	Terminated, Truncated bool
}

// New returns an environment at the start of the game with seed 0.
func New(spec env.Spec, config Config) (*Env, error) {
	r, err := newRules(spec, config)
	if err != nil {
		return nil, err
	}
	return r.newEnv(0)
}

func (r *rules) newEnv(seed int64) (*Env, error) {
	e := &Env{rules: r, episode: episode{game: r.Spec.NewGame()}}
	if err := e.Reset(seed); err != nil {
		return nil, err
	}
	return e, nil
}

// Space describes the environment. Its slices must not be changed.
func (e *Env) Space() Space { return e.rules.Space }

// Game returns the referee, which knows everything.
func (e *Env) Game() env.Game { return e.game }

// Seed is the seed of the present game.
func (e *Env) Seed() int64 { return e.seed }

// Fault says why a Program forfeited this game, if it did.
func (e *Env) Fault() error { return e.fault }

// Over reports whether the game is terminated or truncated.
func (e *Env) Over() bool {
	limit := e.rules.config.TurnLimit
	return e.game.Done() || limit > 0 && e.game.Turn() >= limit
}

// Reset starts the game that the arena would start with this seed.
func (e *Env) Reset(seed int64) error {
	config := &e.rules.config
	if err := e.game.Reset(env.Setup{Seed: seed, League: config.League, Options: config.Options}); err != nil {
		return err
	}
	e.Close()
	e.seed, e.fault = seed, nil
	for _, player := range e.rules.Players {
		e.worth[player] = e.weigh(player)
	}
	return nil
}

// Close lets go of the opponent. Only one that is an io.Closer needs it, and only in mid-game.
func (e *Env) Close() {
	if closer, ok := e.opponent.(io.Closer); ok {
		_ = closer.Close() // its game no longer matters
	}
	e.opponent = nil
}

// Clone returns an independent copy. Agents cannot be copied, so the copy's
// opponent is a new one that joins the game at this turn.
func (e *Env) Clone() *Env {
	clone := &Env{rules: e.rules, episode: e.episode}
	clone.game, clone.opponent = e.game.Clone(), nil
	return clone
}

// Step plays a turn, given an action for each unit of each of Space.Players.
// An inactive unit's action is ignored, and a masked one goes to the game as
// it is. With nil, the players do what has been chosen on their seats, as by
// an agents.Agent. After an error nothing has changed.
func (e *Env) Step(actions []int) (Outcome, error) {
	if err := e.rules.checkActions(actions, 1); err != nil {
		return Outcome{}, err
	}
	if e.Over() {
		return Outcome{}, ErrOver
	}
	outcome := Outcome{Rewards: e.rewards[:len(e.rules.Players)]}
	e.play(actions, outcome.Rewards)
	outcome.Terminated, outcome.Truncated = e.ending()
	return outcome, nil
}

func (e *Env) ending() (terminated, truncated bool) {
	return e.game.Done(), e.Over() && !e.game.Done()
}

func (e *Env) play(actions []int, rewards []float32) {
	config := &e.rules.config
	var before env.Game
	if config.Reward != nil {
		before = e.game.Clone()
	}
	if config.Opponent != nil {
		e.moveOpponent(1 - config.Player)
	}
	if actions != nil {
		e.choose(actions)
	}
	e.game.Step()
	for i, player := range e.rules.Players {
		if before != nil {
			rewards[i] = config.Reward(before, e.game, player)
			continue
		}
		worth := e.weigh(player)
		rewards[i], e.worth[player] = worth-e.worth[player], worth
	}
	if e.Over() {
		e.Close()
	}
}

func (e *Env) choose(actions []int) {
	units := e.rules.Spec.Units
	for i, player := range e.rules.Players {
		seat := e.game.Seat(player)
		for unit, action := range actions[i*units:][:units] {
			switch {
			case !seat.Active(unit):
			case e.rules.config.FullActions:
				seat.(env.Board).ChooseFull(unit, action)
			default:
				seat.Choose(unit, action)
			}
		}
	}
}

func (e *Env) moveOpponent(player int) {
	if e.opponent == nil {
		e.opponent = e.rules.config.Opponent()
	}
	program, ok := e.opponent.(Program)
	if !ok {
		e.opponent.Decide(e.game.Seat(player))
		return
	}
	e.input = e.game.AppendInput(e.input[:0], player)
	lines, err := program.Respond(e.input, e.game.Lines(player))
	if err == nil {
		err = e.game.Answer(player, lines)
	}
	if err != nil {
		e.fault = err
		e.game.Forfeit(player)
	}
}

func (e *Env) weigh(player int) (worth float32) {
	weights := e.rules.config.Weights
	e.game.Measure(player, e.terms[:len(weights)])
	for i, weight := range weights {
		worth += weight * e.terms[i]
	}
	return worth
}

// Render returns the position as text, as the player knows it. A game without
// an env.Board shows the player's input.
func (e *Env) Render(player int) string {
	if board, ok := e.game.Seat(player).(env.Board); ok {
		return string(board.AppendPicture(nil))
	}
	return string(e.game.AppendInput(nil, player))
}
