package train

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// sparring plays training games against an outside program, in bouts. It has an actor of its own that no round
// waits for: a bout's experience joins whichever round is next, so a slow program only gives less of it.
type sparring struct {
	*outsider
	set     env.FeatureSet
	limits  arena.Limits
	actor   selfplay.Collector
	busy    bool
	ended   chan bout
	resumes time.Time
	rest    time.Duration // after the next fault

	// These belong to the bout that is under way.
	ctx     context.Context
	games   []env.Game // those that the actor has made
	program Bot
	input   []byte
	fault   error
}

type bout struct {
	batches []*selfplay.Batch
	took    time.Duration
	err     error
}

const (
	// A bout's experience ages until it ends, so batches are small, and the last starts within boutTime.
	boutSteps = 64
	boutTime  = 100 * time.Millisecond

	shortestRest, longestRest = 100 * time.Millisecond, time.Minute
)

// startSparring readies each outside opponent. stop ends their programs.
func (t *trainer) startSparring(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	for _, o := range t.outsiders {
		if slices.Contains(t.Settings.Opponents, o.text) && t.Settings.OpponentShare*t.Settings.OutsideShare > 0 {
			t.sparring = append(t.sparring, &sparring{
				outsider: o, set: t.set, limits: evaluation.BotLimits(t.Spec), ctx: ctx,
				ended: make(chan bout, 1), rest: shortestRest,
			})
		}
	}
	return func() {
		cancel()
		for _, s := range t.sparring {
			if s.busy {
				<-s.ended
			}
			s.closeProgram()
		}
		t.sparring = nil
	}
}

// spar returns the experience of the bouts that have ended, and starts those that are due.
func (t *trainer) spar(policy *selfplay.Policy) (batches []*selfplay.Batch, err error) {
	for _, s := range t.sparring {
		select {
		case b := <-s.ended:
			if b.err != nil {
				return nil, b.err
			}
			t.endBout(s, b)
			batches = append(batches, b.batches...)
		default:
		}
		if !s.busy && time.Now().After(s.resumes) && s.ctx.Err() == nil {
			t.startBout(s, policy)
		}
	}
	return batches, nil
}

func (t *trainer) startBout(s *sparring, latest *selfplay.Policy) {
	if s.actor == nil {
		small, state := *t, selfplay.NewState(1, rand.Uint64())
		small.Settings.ActorSteps, s.games = boutSteps, nil
		small.Spec.NewGame = func() env.Game {
			s.games = append(s.games, t.Spec.NewGame())
			return s.games[len(s.games)-1]
		}
		s.actor = small.newActor(&state)
	}
	policy := &selfplay.Policy{
		Weights: slices.Clone(latest.Weights), Updates: latest.Updates, Stage: latest.Stage,
		Opponents: []selfplay.Opponent{{Name: s.text + "@0", Share: 1, New: s.newAgent, OneSeat: true}},
	}
	settings := &t.Settings
	steps := float64(settings.Actors*settings.ActorSteps) * settings.OpponentShare / float64(len(settings.Opponents))
	s.busy = true
	go func() {
		// A quick program is far quicker with a core to itself. A slow one must not keep it.
		t.cores.take(1)
		release := sync.OnceFunc(func() { t.cores.give(1) })
		time.AfterFunc(boutTime, release)
		b := s.play(policy, int(steps))
		release()
		s.ended <- b
	}()
}

// endBout sets the rest that holds the program to its share of the cores, or that follows a fault.
func (t *trainer) endBout(s *sparring, b bout) {
	duty := t.Settings.OutsideShare / 2 * float64(t.Settings.Workers) / float64(len(t.sparring))
	s.busy, s.resumes = false, time.Now().Add(time.Duration(float64(b.took)*max(1/duty-1, 0)))
	for _, batch := range b.batches {
		s.steps += int64(batch.Steps())
		t.meter.outside += int64(batch.Steps())
		if len(batch.Outcomes) > 0 {
			s.rest = shortestRest
		}
	}
	if s.fault != nil && s.ctx.Err() == nil {
		t.fault(s.outsider, s.fault)
		s.actor, s.fault = nil, nil
		s.resumes, s.rest = s.resumes.Add(s.rest), min(2*s.rest, longestRest)
	}
}

// play drops the batch in which a fault falls, so the learner is never paid for one.
func (s *sparring) play(policy *selfplay.Policy, steps int) (b bout) {
	for start := time.Now(); b.batches == nil || steps > 0 && b.took < boutTime; {
		batch := new(selfplay.Batch)
		b.err = s.actor.Collect(batch, policy)
		b.took = time.Since(start)
		if b.err != nil || s.fault != nil {
			s.closeProgram()
			break
		}
		b.batches, steps = append(b.batches, batch), steps-batch.Steps()
	}
	return b
}

func (s *sparring) closeProgram() {
	if s.program != nil {
		s.program.Close()
		s.program = nil
	}
}

func (s *sparring) newAgent() agents.Agent {
	s.closeProgram()
	return &sparringAgent{s, random.New(s.set.NewControls(), random.Defaults())}
}

// sparringAgent passes the text of a game between its referee and the program.
// After a fault, a stand-in plays out the batch that will be dropped.
type sparringAgent struct {
	*sparring
	standIn agents.Agent
}

func (a *sparringAgent) Decide(seat env.Seat) {
	if a.fault == nil {
		a.fault = a.ask(seat)
	}
	if a.fault != nil {
		a.standIn.Decide(seat)
	}
}

func (s *sparring) ask(seat env.Seat) error {
	for _, game := range s.games {
		for player := range s.set.Traits.Players {
			if game.Seat(player) != seat {
				continue
			}
			first := s.program == nil
			if first {
				s.program = s.start()
			}
			s.input = game.AppendInput(s.input[:0], player)
			lines, err := s.program.Ask(s.ctx, s.input, game.Lines(player), s.limits.Of(first))
			if err == nil {
				err = game.Answer(player, lines)
			}
			if err != nil {
				return fmt.Errorf("turn %d: %w", game.Turn()+1, err)
			}
			return nil
		}
	}
	return errors.New("the game's Seat method does not return the same seat each time")
}
