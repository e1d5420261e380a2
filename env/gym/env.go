package gym

import (
	"errors"
	"io"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// ErrOver is the error for a step after the end of a game.
var ErrOver = errors.New("the game is over: reset it")

// Env is one game at a time. It is not safe for concurrent use.
type Env struct {
	// NextSeed is the seed of the game that a Batch starts after this one. Reset draws it.
	NextSeed int64

	rules *rules
	episode
	controls [env.MaxPlayers]Controls
	rewards  [env.MaxPlayers]float32
	terms    [env.MaxTerms]float32
	input    []byte
	tensors  *tensors
}

// episode is all that belongs to one game.
type episode struct {
	game      env.Game
	setup     env.Setup
	opponent  agents.Agent // made when first needed
	fault     error
	forfeiter int                     // the player who is at fault
	worth     [env.MaxPlayers]float32 // the weighted sum of each player's terms
	answers   []byte                  // see History
	// moves are the actions of the turns from movesFrom on, which answers does not have yet; see spellOut.
	moves     []int32
	movesFrom int
	// unpaid is set if the opponent ended the game before the caller could step
	// it. The next step reports the ending, with the rewards since this position.
	unpaid env.Game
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
func (e *Env) Seed() int64 { return e.setup.Seed }

// Fault says why a Program forfeited this game, if it did.
func (e *Env) Fault() error { return e.fault }

// Over reports whether a step has found the game terminated or truncated.
func (e *Env) Over() bool { return e.unpaid == nil && e.ended() }

func (e *Env) ended() bool {
	limit := e.rules.config.TurnLimit
	return e.game.Done() || limit > 0 && e.game.Turn() >= limit
}

// Reset starts the game that the arena would start with this seed. An opponent
// who moves first has done so when it returns.
func (e *Env) Reset(seed int64) error {
	setup := env.Setup{Seed: seed, League: e.rules.config.League, Options: e.rules.config.Options}
	if err := e.game.Reset(setup); err != nil {
		return err
	}
	e.Close()
	rng := env.Rand(seed)
	e.NextSeed = int64(rng.Uint64() >> 1)
	e.episode = episode{game: e.game, setup: setup, answers: e.answers[:0], moves: e.moves[:0]}
	e.begin()
	return nil
}

// begin takes a new position up to the caller's turn, from which rewards count.
func (e *Env) begin() {
	if e.waits() && !e.ended() {
		start := e.game.Clone()
		if e.awaitTurn(); e.ended() {
			e.unpaid = start
		}
	}
	from := e.game
	if e.unpaid != nil {
		from = e.unpaid
	}
	for _, player := range e.rules.Players {
		e.worth[player] = e.weigh(from, player)
	}
}

// Close lets go of the opponent. Only one that is an io.Closer needs it, and only in mid-game.
func (e *Env) Close() {
	if closer, ok := e.opponent.(io.Closer); ok {
		_ = closer.Close() // its game no longer matters
	}
	e.opponent = nil
}

// Clone returns an independent copy. Agents cannot be copied, so the copy's
// opponent is a new one that joins the game at this turn; see Restore.
func (e *Env) Clone() *Env { return &Env{NextSeed: e.NextSeed, rules: e.rules, episode: e.clone()} }

func (p *episode) clone() episode {
	clone := *p
	clone.game, clone.opponent = p.game.Clone(), nil
	clone.answers, clone.moves = slices.Clone(p.answers), slices.Clone(p.moves)
	return clone
}

// Step plays a turn, given an action for each unit of each of Space.Players,
// and then any turns on which only the opponent moves. An inactive unit's
// action is ignored, and a masked one goes to the game as it is. With nil, the
// players do what has been chosen on their seats, as by an agents.Agent. After
// an error nothing has changed.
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
	over := e.Over()
	return over && e.game.Done(), over && !e.game.Done()
}

func (e *Env) play(actions []int, rewards []float32) {
	reward, before := e.rules.config.Reward, e.unpaid
	if e.unpaid = nil; before == nil {
		if reward != nil {
			before = e.game.Clone()
		}
		e.playTurn(actions)
		e.awaitTurn()
	}
	for i, player := range e.rules.Players {
		if reward != nil {
			rewards[i] = reward(before, e.game, player)
			continue
		}
		worth := e.weigh(e.game, player)
		rewards[i], e.worth[player] = worth-e.worth[player], worth
	}
	if e.Over() {
		e.Close()
	}
}

// waits reports whether the caller has to wait for its opponent.
func (e *Env) waits() bool {
	return e.rules.opposed() && !env.Moves(e.game.Seat(e.rules.config.Player)) && !e.game.Done()
}

// awaitTurn may pass the turn limit, so that a truncated game ends on a position that the caller can value.
func (e *Env) awaitTurn() {
	for e.waits() {
		e.playTurn(nil)
	}
}

func (e *Env) playTurn(actions []int) {
	var said []string
	if e.rules.opposed() {
		var err error
		if said, err = e.askOpponent(); err != nil {
			e.forfeit(err)
			return
		}
	}
	if actions != nil {
		e.choose(actions)
	}
	if e.rules.config.Record {
		e.record(actions, said)
	}
	e.game.Step()
}

func (e *Env) choose(actions []int) {
	for i, player := range e.rules.Players {
		e.controlsOf(player).Choose(row(actions, i, e.rules.Spec.Units))
	}
}

// askOpponent sets the opponent's move, if it has one. It returns a Program's lines.
func (e *Env) askOpponent() ([]string, error) {
	player := 1 - e.rules.config.Player
	seat := e.game.Seat(player)
	if !env.Moves(seat) {
		return nil, nil
	}
	program, ok := e.meetOpponent().(Program)
	if !ok {
		e.opponent.Decide(seat)
		return nil, nil
	}
	e.input = e.game.AppendInput(e.input[:0], player)
	lines, err := program.Respond(e.input, e.game.Lines(player))
	if err != nil {
		return nil, err
	}
	return lines, e.game.Answer(player, lines)
}

func (e *Env) meetOpponent() agents.Agent {
	if e.opponent == nil {
		e.opponent = e.rules.config.OpponentFor(e.setup.Seed)
	}
	return e.opponent
}

func (e *Env) forfeit(fault error) {
	e.fault, e.forfeiter = fault, 1-e.rules.config.Player
	e.game.Forfeit(e.forfeiter)
}

func (e *Env) weigh(game env.Game, player int) float32 {
	weights := e.rules.config.Weights
	game.Measure(player, e.terms[:len(weights)])
	return env.Weigh(e.terms[:], weights)
}

// Render returns the position as text, as the player knows it. A game without
// an env.Board shows the player's input.
func (e *Env) Render(player int) string {
	if board, ok := e.game.Seat(player).(env.Board); ok {
		return string(board.AppendPicture(nil))
	}
	return string(e.game.AppendInput(nil, player))
}
