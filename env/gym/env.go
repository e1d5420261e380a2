package gym

import (
	"errors"
	"slices"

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
	rewards [env.MaxPlayers]float32
	terms   [env.MaxTerms]float32
	text    []byte
	lines   []string
	tensors *tensors
}

// episode is all that belongs to one game.
type episode struct {
	game      env.Game
	setup     env.Setup
	controls  [env.MaxPlayers]*Controls // of the caller's players
	opponents [env.MaxPlayers]env.Agent // made when first needed
	worth     [env.MaxPlayers]float32   // the weighted sum of each player's terms
	// These are as in a History.
	answers   []byte
	decisions []Decision
	faults    []Fault
	// unpaid is set if the game ended before the caller could step it.
	// The next step reports the ending, with the rewards since this position.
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

// Fault says why Programs have forfeited this game, if any has.
func (e *Env) Fault() (err error) {
	for _, fault := range e.faults {
		err = errors.Join(err, errors.New(fault.Reason))
	}
	return err
}

// Over reports whether a step has found the game terminated or truncated.
func (e *Env) Over() bool { return e.unpaid == nil && e.ended() }

func (e *Env) ended() bool {
	limit := e.rules.config.TurnLimit
	return e.game.Done() || limit > 0 && e.game.Turn() >= limit
}

// Reset starts the game that the arena would start with this seed, and plays up to the caller's first step.
func (e *Env) Reset(seed int64) error {
	setup := env.Setup{Seed: seed, League: e.rules.config.League, Options: e.rules.config.Options}
	if err := e.game.Reset(setup); err != nil {
		return err
	}
	e.Close()
	rng := env.Rand(seed)
	e.NextSeed = int64(rng.Uint64() >> 1)
	e.episode = episode{game: e.game, setup: setup, controls: e.controls, answers: e.answers[:0], decisions: e.decisions[:0]}
	for _, c := range e.controls {
		if c != nil {
			c.forget()
		}
	}
	e.begin()
	return e.checkDecisions()
}

// begin takes a new position up to the caller's step, from which rewards count.
func (e *Env) begin() {
	if !e.ended() && e.waits(true) {
		start := e.game.Clone()
		e.await(true)
		if e.ended() {
			e.unpaid = start
		}
	}
	e.appraise()
}

func (e *Env) appraise() {
	from := e.game
	if e.unpaid != nil {
		from = e.unpaid
	}
	for _, player := range e.rules.Players {
		e.worth[player] = e.weigh(from, player)
	}
}

// Clone returns an independent copy, with the encoders' memory and any half-made answers.
// Agents cannot be copied, so the copy's opponents are new ones that join the game at this turn; see Restore.
func (e *Env) Clone() *Env {
	return &Env{NextSeed: e.NextSeed, rules: e.rules, episode: e.cloneFor(e.rules)}
}

// cloneFor copies the episode for an environment with those rules. It changes nothing in e.
func (e *Env) cloneFor(r *rules) episode {
	clone := episode{
		game: e.game.Clone(), setup: e.setup, worth: e.worth, unpaid: e.unpaid,
		answers: slices.Clone(e.answers), faults: slices.Clone(e.faults),
	}
	if r.encoding != e.rules.encoding {
		return clone
	}
	clone.decisions = slices.Clone(e.decisions)
	for _, player := range r.Players {
		if c := e.controls[player]; c != nil {
			clone.controls[player] = c.cloneFor(r, clone.game.Seat(player))
		}
	}
	return clone
}

// Step takes an action for each unit of each of Space.Players. Once their answers are whole it plays the
// turn, and then any turns that need nothing from the caller. An inactive unit's action is ignored;
// for a masked one, see Controls.Choose. If the actions are refused, nothing has changed.
//
// With nil, the players give the answers that are on their seats, as from an env.Agent,
// and the step ends at the next turn on which one of them moves.
func (e *Env) Step(actions []int) (Outcome, error) {
	if err := e.rules.checkActions(actions, 1); err != nil {
		return Outcome{}, err
	}
	if e.Over() {
		return Outcome{}, ErrOver
	}
	outcome := Outcome{Rewards: e.rewards[:len(e.rules.Players)]}
	err := e.play(actions, outcome.Rewards)
	outcome.Terminated, outcome.Truncated = e.ending()
	return outcome, err
}

func (e *Env) ending() (terminated, truncated bool) {
	over := e.Over()
	return over && e.game.Done(), over && !e.game.Done()
}

func (e *Env) play(actions []int, rewards []float32) error {
	reward, before := e.rules.config.Reward, e.unpaid
	e.unpaid = nil
	if before == nil {
		if actions != nil && e.choose(actions) {
			clear(rewards)
			return e.checkDecisions()
		}
		if reward != nil {
			before = e.game.Clone()
		}
		e.playTurn(actions != nil)
		e.await(actions != nil)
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
	return e.checkDecisions()
}

func (e *Env) weigh(game env.Game, player int) float32 {
	weights := e.rules.config.Weights
	game.Measure(player, e.terms[:len(weights)])
	return env.Weigh(e.terms[:], weights)
}

// Render returns the position as text, as the player knows it. A game without a Picture shows the player's input.
func (e *Env) Render(player int) string {
	if picture := e.rules.Spec.Picture; picture != nil {
		return picture(e.game.Seat(player))
	}
	return string(e.game.AppendInput(nil, player))
}
