// Package gym offers any game as a reinforcement-learning environment: Reset,
// Step and Observe, for one game (Env) or many (Batch).
//
// The caller moves every player, or one player against opponents. A step is a
// turn if the feature set has Units, and otherwise one decision of each player
// who has one due. Observations hold only what each player could know.
package gym

import (
	"errors"
	"fmt"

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
	// FeatureSet names the set that gives the features and the compact actions. By default it is the game's first.
	FeatureSet string
	// Views says which tensors Observe fills, besides the masks.
	Views View
	// FullActions replaces the compact actions with those of the Spec's Board.
	FullActions bool
	// OwnSide shows player 1 the mirror image of the game, and mirrors its
	// actions back, if the Spec's Board has a mirror.
	OwnSide bool
	// Record keeps each game's answers, for History and Restore.
	Record bool
	// TurnLimit, if not 0, truncates games. The rules' own last turn is a real ending.
	TurnLimit int

	// OpponentFor, if set, is called with a game's seed for each seat but the caller's.
	// The agent may be a Program or Fallible. If it is an io.Closer, it is closed after its game.
	OpponentFor func(seed int64) env.Agent
	// Player is the caller's side against opponents.
	Player int

	// Weights has one for each of Spec.Terms. If nil, the game's defaults are used.
	Weights []float32
	// Reward, if set, replaces the terms. It costs a clone of the game each turn.
	Reward func(before, after env.Game, player int) float32
}

// Defaults returns the full rules, the network's features and its compact actions.
func Defaults() Config { return Config{League: env.DefaultLeague, Views: Indices} }

// Space describes what an environment takes and gives.
type Space struct {
	Spec env.Spec
	Set  env.FeatureSet
	// Players lists the players that the caller moves.
	Players []int
	// Units is the number of actions that each of them takes in a step: Set.Units, or else 1.
	Units int
	// Actions names the actions in use. In a set with candidates, an action is a place in the list of those.
	Actions []string
	// Layout is the Spec's Board, or is empty.
	Layout env.Board
}

// Describe returns the Space that New would give, without starting a game.
func Describe(spec env.Spec, config Config) (Space, error) {
	r, err := newRules(spec, config)
	if err != nil {
		return Space{}, err
	}
	return r.Space, nil
}

// rules is what the games of a batch, and clones, share. It is never changed.
type rules struct {
	Space
	config Config
	// acting is the set whose actions are in use.
	acting env.FeatureSet
	// stepwise says that a step is one decision.
	stepwise bool
	// remembers says that an encoder has a memory, which the game's position does not determine.
	remembers bool
	// encoding is the same wherever an action means the same.
	encoding string
}

func newRules(spec env.Spec, config Config) (*rules, error) {
	set, err := spec.FeatureSet(config.FeatureSet)
	if err != nil {
		return nil, err
	}
	r := &rules{Space: Space{Spec: spec, Set: set, Units: max(set.Units, 1)}, config: config, stepwise: set.Units == 0}
	if spec.Board != nil {
		r.Layout = *spec.Board
	}
	if config.Weights == nil {
		r.config.Weights = spec.Weights()
	}
	for player := range spec.Players {
		if !r.opposes(player) {
			r.Players = append(r.Players, player)
		}
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	r.pickActions()
	return r, nil
}

func (r *rules) check() error {
	name, config, full := r.Spec.Name, &r.config, &r.Layout.FullActions
	switch {
	case config.Views&Planes != 0 && len(r.Layout.Planes) == 0:
		return fmt.Errorf("%s has no planes", name)
	case config.FullActions && len(full.Actions) == 0:
		return fmt.Errorf("%s has no full action set", name)
	case config.FullActions && (r.stepwise || full.Units != r.Units):
		return fmt.Errorf("the full action set needs a feature set with the same Units, above 0: it has %d, and %s has %d",
			full.Units, r.Set.Name, r.Set.Units)
	case config.OpponentFor != nil && r.Spec.Players == 1:
		return fmt.Errorf("%s has one player, so it takes no opponent", name)
	case len(config.Weights) != len(r.Spec.Terms):
		return fmt.Errorf("got %d reward weights for the %d terms of %s", len(config.Weights), len(r.Spec.Terms), name)
	case config.TurnLimit < 0:
		return errors.New("the turn limit is negative")
	}
	return r.checkPlayer(config.Player)
}

func (r *rules) checkPlayer(player int) error {
	if player < 0 || player >= r.Spec.Players {
		return fmt.Errorf("%s has no player %d", r.Spec.Name, player)
	}
	return nil
}

func (r *rules) pickActions() {
	r.acting, r.encoding = r.Set, r.Set.Name
	if r.config.FullActions {
		r.acting = r.Layout.FullActions
		r.encoding += " with full actions"
	}
	if r.mirrors(1) {
		r.encoding += " from the own side"
	}
	r.remembers = r.Set.Encoder.Size()+r.acting.Encoder.Size() > 0
	r.Actions = r.acting.Actions
	for place := range r.acting.MaxCandidates {
		r.Actions = append(r.Actions, fmt.Sprint("candidate-", place))
	}
}

// opposes reports whether an opponent has the seat.
func (r *rules) opposes(player int) bool {
	return r.config.OpponentFor != nil && player != r.config.Player
}

func (r *rules) mirrors(player int) bool {
	return player == 1 && r.config.OwnSide && r.Layout.Reflect != nil
}

func (r *rules) showsFeatures() bool { return r.config.Views&(Indices|Features) != 0 }

func (r *rules) maskWords() int { return (len(r.Actions) + 63) / 64 }

// rows is the number of actions that one game takes in a step.
func (r *rules) rows() int { return len(r.Players) * r.Units }

// checkActions accepts nil, or an action for each unit of some games.
func (r *rules) checkActions(actions []int, games int) error {
	if actions != nil && len(actions) != games*r.rows() {
		return fmt.Errorf("got %d actions, want %d: games × players × units is %d × %d × %d",
			len(actions), games*r.rows(), games, len(r.Players), r.Units)
	}
	for _, action := range actions {
		if action < 0 || action >= len(r.Actions) {
			return fmt.Errorf("there is no action %d: want 0 to %d", action, len(r.Actions)-1)
		}
	}
	return nil
}
