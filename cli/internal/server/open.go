package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
)

var (
	views      = map[string]gym.View{"features": gym.Indices, "planes": gym.Planes}
	autoResets = map[string]gym.AutoReset{"same_step": gym.SameStep, "next_step": gym.NextStep, "never": gym.Never}
)

// batch is the games that a client has opened.
type batch struct {
	*gym.Batch
	log    io.Writer
	game   *games.Game
	config gym.Config // without the opponents
	// spare has that config. It tries what may fail, and lends its Controls.
	spare     *gym.Env
	compact   *gym.Env // see inspect
	opponents *opponents
	relay     *relay
	unstarted []bool // see start
	experts   map[string]*expert
	steps     []int // counts each game's, so that an expert knows when to think again

	listed, actions []int
	present, last   recorder
	stepped         stepReply
}

// open replaces the batch, but only once nothing more can go wrong.
func (s *session) open(r *request) (any, error) {
	b := &batch{log: s.log, experts: map[string]*expert{}}
	if err := b.open(s, r); err != nil {
		b.close()
		return nil, err
	}
	s.batch.close()
	s.batch = b
	return fields{"players": b.Space().Players}, nil
}

func (b *batch) open(s *session, r *request) (err error) {
	if b.game, err = s.gameOf(r); err != nil {
		return err
	}
	if b.config, err = r.config(b.game.Spec); err != nil {
		return err
	}
	autoReset, err := pick("auto_reset", cmp.Or(r.AutoReset, "same_step"), autoResets)
	if err != nil {
		return err
	}
	if r.Games < 1 || r.Games > maxGames {
		return fmt.Errorf("a batch cannot have %d games: want 1 to %d", r.Games, maxGames)
	}
	if r.Opponent != "" && r.Opponents != nil {
		return errors.New("give opponent or opponents, not both")
	}
	if b.spare, err = gym.New(b.game.Spec, b.config); err != nil {
		return err
	}
	b.relay = &relay{session: s, spare: b.spare, workers: r.Workers}
	if b.opponents, err = s.findOpponents(b.game, r); err != nil {
		return err
	}
	config, opening := b.config, true
	if b.opponents != nil {
		config.OpponentFor = func(seed int64) env.Agent {
			if opening {
				b.unstarted = slices.Repeat([]bool{true}, r.Games)
				return random.New(b.spare.Space().Set.NewControls(), random.Defaults())
			}
			return b.opponents.newAgent(seed, b.relay, 1-config.Player) // only a game for two has a mirror
		}
	}
	if b.Batch, err = gym.NewBatch(b.game.Spec, config, r.Games); err != nil {
		return err
	}
	b.steps = make([]int, r.Games)
	opening, b.AutoReset, b.Workers = false, autoReset, r.Workers
	if b.opponents.hasGuest() {
		b.Spread = b.relay.run
	}
	return nil
}

// start resets the games in which a stand-in moved first for the opponent. Most
// clients reset them anyway, and a real opponent may think for a second in each.
func (b *batch) start() error {
	if b.unstarted == nil {
		return nil
	}
	unstarted, errs := b.unstarted, make([]error, b.Len())
	b.unstarted = nil
	b.relay.run(b.Len(), func(i int) {
		if unstarted[i] {
			errs[i] = b.Env(i).Reset(int64(i))
		}
	})
	return errors.Join(errs...)
}

// replaced notes that a game has given way to another.
func (b *batch) replaced(index int) {
	if b.unstarted != nil {
		b.unstarted[index] = false
	}
	for _, expert := range b.experts {
		expert.forget(index)
	}
}

func (b *batch) close() {
	if b == nil {
		return
	}
	if b.Batch != nil {
		b.Close()
	}
	b.opponents.close()
}

func (r *request) config(spec env.Spec) (gym.Config, error) {
	config := gym.Defaults()
	config.FullActions, config.OwnSide, config.Record = r.FullActions, r.OwnSide, true
	config.FeatureSet, config.TurnLimit, config.Player = r.FeatureSet, r.TurnLimit, r.Player
	if r.League != nil {
		config.League = *r.League
	}
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		config.Options = append(config.Options, env.Option{Name: name, Value: r.Options[name]})
	}
	if r.Views != nil {
		config.Views = 0
	}
	for _, name := range r.Views {
		view, err := pick("view", name, views)
		if err != nil {
			return config, err
		}
		config.Views |= view
	}
	terms := map[string]int{}
	for i, term := range spec.Terms {
		terms[term.Name], config.Weights = i, append(config.Weights, term.Weight)
	}
	for name, weight := range r.Weights {
		i, err := pick("reward term", name, terms)
		if err != nil {
			return config, err
		}
		if !(math.Abs(weight) <= math.MaxFloat32) {
			return config, fmt.Errorf("the weight of %s is %v", name, weight)
		}
		config.Weights[i] = float32(weight)
	}
	return config, nil
}
