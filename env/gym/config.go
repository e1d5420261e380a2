// Package gym offers any game as a reinforcement-learning environment: Reset,
// Step and Observe, for one game (Env) or many (Batch).
//
// The caller moves every unit of every player at once, or of one player if
// there is an opponent. Observations hold only what each player could know.
// Features and compact actions are those of the Spec's set; see env.Spec.With.
package gym

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// View is a set of the forms that an observation can take.
type View uint8

// The views; see Observation.
const (
	Indices View = 1 << iota
	Features
	Planes
)

// Config holds an environment's settings. Start from Defaults.
type Config struct {
	League  int
	Options []env.Option
	// Views says which tensors Observe fills, besides the masks.
	Views View
	// FullActions replaces the compact set in Spec.Actions with that of env.Layout.
	FullActions bool
	// OwnSide shows player 1 the mirror image of the game, and mirrors its
	// actions back, if the game's seats are an env.Mirror.
	OwnSide bool
	// Record keeps each game's answers, for History and Restore.
	Record bool
	// TurnLimit, if not 0, truncates games. The rules' own last turn is a real ending.
	TurnLimit int

	// Opponent, if set, makes the agent that plays the other side of each game.
	// The agent may be a Program. If it is an io.Closer, it is closed after its game.
	Opponent func() agents.Agent
	// OpponentFor stands in for Opponent when the agent depends on the game's seed.
	OpponentFor func(seed int64) agents.Agent
	// Player is the caller's side against an opponent.
	Player int

	// Weights has one for each of Spec.Terms. If nil, the game's defaults are used.
	Weights []float32
	// Reward, if set, replaces the terms. It costs a clone of the game each turn.
	Reward func(before, after env.Game, player int) float32
}

// Defaults returns the full rules, the network's features and its compact actions.
func Defaults() Config { return Config{League: env.DefaultLeague, Views: Indices} }

// Program is an opponent that speaks the game's text protocol, as an outside
// bot does. The gym calls Respond instead of Decide.
type Program interface {
	agents.Agent
	// Respond returns that many lines for a turn's input. An error forfeits the game.
	Respond(input []byte, lines int) ([]string, error)
}

// Space describes what an environment takes and gives.
type Space struct {
	Spec env.Spec
	// Players lists the players that the caller moves.
	Players []int
	// Actions names the action set in use.
	Actions []string
	// Layout is empty if the game's seats are not an env.Board.
	Layout env.Layout
}

// rules is what the games of a batch, and clones, share. It is never changed.
type rules struct {
	Space
	config Config
}

func newRules(spec env.Spec, config Config) (*rules, error) {
	r := &rules{Space: Space{Spec: spec, Actions: spec.Actions}, config: config}
	if board, ok := spec.NewSeat(config.League).(env.Board); ok {
		r.Layout = board.Layout()
	} else if config.FullActions || config.Views&Planes != 0 {
		return nil, fmt.Errorf("%s has no planes and no full action set", spec.Name)
	}
	if config.FullActions {
		r.Actions = r.Layout.Actions
	}
	if config.OpponentFor == nil && config.Opponent != nil {
		r.config.OpponentFor = func(int64) agents.Agent { return config.Opponent() }
	}
	if config.Weights == nil {
		for _, term := range spec.Terms {
			r.config.Weights = append(r.config.Weights, term.Weight)
		}
	}
	for player := range spec.Players {
		if !r.opposed() || player == config.Player {
			r.Players = append(r.Players, player)
		}
	}
	switch {
	case r.opposed() && spec.Players == 1:
		return nil, fmt.Errorf("%s has one player, so it takes no opponent", spec.Name)
	case config.Player < 0 || config.Player >= spec.Players:
		return nil, fmt.Errorf("%s has no player %d", spec.Name, config.Player)
	case len(r.config.Weights) != len(spec.Terms):
		return nil, fmt.Errorf("got %d reward weights for the %d terms of %s",
			len(config.Weights), len(spec.Terms), spec.Name)
	case config.TurnLimit < 0:
		return nil, errors.New("the turn limit is negative")
	}
	return r, nil
}

func (r *rules) opposed() bool { return r.config.OpponentFor != nil }

func (r *rules) maskWords() int { return (len(r.Actions) + 63) / 64 }

// units is the number of actions that one game takes each turn.
func (r *rules) units() int { return len(r.Players) * r.Spec.Units }

// checkActions accepts nil, or an action for each unit of some games.
func (r *rules) checkActions(actions []int, games int) error {
	if actions != nil && len(actions) != games*r.units() {
		return fmt.Errorf("got %d actions, want %d: games × players × units is %d × %d × %d",
			len(actions), games*r.units(), games, len(r.Players), r.Spec.Units)
	}
	for _, action := range actions {
		if action < 0 || action >= len(r.Actions) {
			return fmt.Errorf("there is no action %d: want 0 to %d", action, len(r.Actions)-1)
		}
	}
	return nil
}
