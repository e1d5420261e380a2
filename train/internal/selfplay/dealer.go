package selfplay

import (
	"errors"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// dealer keeps an actor's tables supplied with games.
type dealer struct {
	*Config
	state   *State
	groups  [][]env.Group // by stage
	dealing int           // the stage of new games
	tables  []table

	// PPO turns a position before it acts and not when it learns, because its ratio
	// needs the probability that the acting policy gave in the very position that is learned from.
	symmetries []env.Symmetry
	spare      env.Observation
	tutor      *tutor // nil unless a teacher has another feature set
}

func newDealer(config Config, state *State) dealer {
	d := dealer{Config: &config, state: state, tables: make([]table, len(state.Games))}
	for number := range len(config.Stages) + 1 {
		d.groups = append(d.groups, config.Spec.Groups(config.stage(number).League))
	}
	for i := range d.tables {
		t := &d.tables[i]
		t.Config, t.log = d.Config, &state.Games[i]
		for number := range t.players {
			t.players[number] = player{next: new(team), last: new(team)}
		}
	}
	return d
}

// seatOpponents opens logged games. It replaces those whose opponent has left
// the pool, or plays by the clock and so does not replay.
func (d *dealer) seatOpponents(policy *Policy) error {
	if policy.Stage < 0 || policy.Stage >= len(d.groups) {
		return errors.New("the run has no such stage")
	}
	opponents := policy.Opponents
	d.dealing = policy.Stage
	for i := range d.tables {
		t := &d.tables[i]
		closed := t.game == nil
		if closed {
			t.game = d.Spec.NewGame()
		}
		var opponent *Opponent
		if at := slices.IndexFunc(opponents, func(o Opponent) bool { return o.Name == t.log.Opponent }); at >= 0 {
			opponent = &opponents[at]
		}
		if t.log.Seed == 0 || opponent == nil && t.log.Opponent != "" || closed && d.open(t, opponent) != nil {
			if err := d.deal(t, opponents); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	errOver   = errors.New("the game is over before a learner has a decision to take")
	errReplay = errors.New("a game in progress does not replay")
)

// open starts the logged game and replays its actions.
func (d *dealer) open(t *table, opponent *Opponent) error {
	if t.log.Stage < 0 || t.log.Stage >= len(d.groups) || t.log.Group < 0 || t.log.Group >= len(d.groups[t.log.Stage]) {
		return errReplay
	}
	stage, group := d.stage(t.log.Stage), d.groups[t.log.Stage][t.log.Group]
	setup := env.Setup{Seed: t.log.Seed, League: stage.League, Options: slices.Concat(group.Options, stage.Options)}
	t.weights = stage.Reward
	if err := t.game.Reset(setup); err != nil {
		return err
	}
	t.opponents, t.learners = [env.MaxPlayers]agents.Agent{}, t.learners[:0]
	for number := range d.Spec.Players {
		if t.log.opposes(number) {
			t.opponents[number] = opponent.New()
			continue
		}
		p := &t.players[number]
		*p = player{number: number, controls: d.Set.NewControls(), chosen: p.chosen, next: p.next, last: p.last, link: -1}
		p.last.decisions = p.last.decisions[:0]
		if d.tutor != nil {
			p.coach = d.tutor.newCoach(env.Rand(t.log.Seed + int64(number)))
		}
		t.learners = append(t.learners, p)
	}
	t.beginTurn()
	if err := t.replay(); err != nil {
		return err
	}
	if t.game.Done() {
		return errOver
	}
	return d.restoreWaiting(t)
}

func (t *table) replay() (err error) {
	actions := t.log.Actions
	for t.advance(); len(actions) > 0 && !t.game.Done(); t.advance() {
		for _, p := range t.learners {
			if !p.due {
				continue
			}
			if actions, err = t.replayTeam(p, actions); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) replayTeam(p *player, actions []uint8) (rest []uint8, err error) {
	if err := t.observe(p); err != nil {
		return nil, err
	}
	size := t.actionBytes()
	if len(actions) < size*len(p.next.decisions) {
		return nil, errReplay
	}
	for _, obs := range p.next.decisions {
		place := int(actions[0])
		if size == 2 {
			place |= int(actions[1]) << 8
		}
		if t.Shape.Scorer == 0 {
			place = obs.Index(place)
		}
		if place < 0 || place >= len(obs.Actions) {
			return nil, errReplay
		}
		p.choose(int(obs.Actions[place]))
		p.next.taken, actions = append(p.next.taken, place), actions[size:]
	}
	p.endTeam()
	return actions, nil
}

func (d *dealer) restoreWaiting(t *table) error {
	for _, w := range t.log.Waiting {
		at := slices.IndexFunc(t.learners, func(p *player) bool { return p.number == w.Player && !p.waiting })
		if at < 0 || len(w.Probabilities) == 0 || len(w.Probabilities) != len(t.learners[at].last.decisions) ||
			w.Symmetry < 0 || w.Symmetry >= max(len(d.symmetries), 1) {
			return errReplay
		}
		p := t.learners[at]
		p.waiting, p.last.symmetry, p.last.value, p.last.surplus = true, w.Symmetry, w.Value, w.Surplus
		p.last.probabilities = append(p.last.probabilities, w.Probabilities...)
		if len(d.symmetries) > 0 {
			p.last.show(d.symmetries, &d.spare)
		}
	}
	return nil
}

func (t *table) logWaiting() {
	t.log.Waiting = nil
	for _, p := range t.learners {
		if last := p.last; p.waiting {
			t.log.Waiting = append(t.log.Waiting,
				Waiting{p.number, last.symmetry, last.value, last.surplus, slices.Clone(last.probabilities)})
		}
	}
}

// deal starts a new game. Its seed is negative, which leaves the others for honest evaluation.
func (d *dealer) deal(t *table, opponents []Opponent) (err error) {
	const tries = 100 // an opponent that moves first may forfeit at once
	for range tries {
		rng, stage := &d.state.Rand, d.drawStage()
		*t.log = GameLog{
			Seed: int64(rng.Uint64() | 1<<63), Group: rng.Intn(len(d.groups[stage])), Against: rng.Intn(d.Spec.Players),
			Stage: stage, Actions: t.log.Actions[:0],
		}
		var opponent *Opponent
		for i, draw := 0, rng.Float32(); i < len(opponents) && opponent == nil && d.Spec.Players > 1; i++ {
			draw -= opponents[i].Share
			if draw < 0 {
				opponent, t.log.Opponent = &opponents[i], opponents[i].Name
			}
		}
		if players := d.Spec.Players; opponent != nil && !opponent.OneSeat && players > 2 {
			// One seat is the policy's for certain, and each of the rest is as likely to be the opponent's.
			kept := (t.log.Against + 1 + rng.Intn(players-1)) % players
			t.log.Others = rng.Intn(1<<players) &^ (1<<kept | 1<<t.log.Against)
		}
		if err = d.open(t, opponent); err != errOver {
			break
		}
	}
	return err
}

// drawStage gives each stage that has a share of the games its chance, and leaves the rest to the present one.
func (d *dealer) drawStage() int {
	left := 1.0
	for i, stage := range d.Stages {
		if stage.Share > 0 && float64(d.state.Rand.Float32())*left < stage.Share {
			return i + 1
		}
		left -= stage.Share
	}
	return d.dealing
}

// finish records a game that is over, and deals the next.
func (d *dealer) finish(b *Batch, t *table, opponents []Opponent) error {
	var sum float32
	for _, p := range t.learners {
		sum += t.game.Outcome(p.number)
	}
	b.Outcomes = append(b.Outcomes, Outcome{t.log.Opponent, sum / float32(len(t.learners)), t.game.Turn()})
	return d.deal(t, opponents)
}
