// Package selfplay plays training games and turns them into batches of experience.
package selfplay

import (
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/internal/forward"
	"github.com/broadside/broadside/train/settings"
)

// Config is what stays the same throughout a run.
type Config struct {
	Spec     env.Spec
	Set      env.FeatureSet
	League   int
	Shape    nn.Shape
	Reward   []float32
	Discount float32 // for each turn on which a player is asked to move
	Lambda   float32 // of generalised advantage estimation
	// Joint, unless 0, judges a position by both sides' values, and is how freely the two may divide the work.
	// It counts only in a zero-sum game of two players.
	Joint float32
	// Steps is the most decisions in a batch, unless one team of each player at each table has more.
	Steps int
	// Stages is the curriculum. A game keeps the stage in which it was dealt.
	Stages []settings.Stage
	// Teacher, unless nil, labels the positions that an Actor reaches, through its own feature set.
	Teacher    *models.Model
	TeacherSet env.FeatureSet
}

// stage returns a stage by its number, and for 0 the run's own league and reward.
func (c *Config) stage(number int) settings.Stage {
	if number == 0 {
		return settings.Stage{League: c.League, Reward: c.Reward}
	}
	return c.Stages[number-1]
}

// Opponent is an agent that takes a share of the games, in some or all of the other seats. The rest are self-play.
type Opponent struct {
	Name  string
	Share float32
	New   func() agents.Agent // is called for each seat
	// OneSeat says that it cannot play several seats of a game.
	OneSeat bool
}

// Policy is what to play one batch with.
type Policy struct {
	Weights   []float32
	Updates   int64
	Opponents []Opponent
	Stage     int // in which to deal games: a number from 1 among Config.Stages, or 0 for none
}

// Collector fills batches with what there is to learn, on one goroutine.
type Collector interface {
	Collect(batch *Batch, policy *Policy) error
}

// Actor plays games by drawing from the policy, on one goroutine, and keeps its State up to date.
// In each round, every learner that has a team due takes it.
type Actor struct {
	dealer
	net       forward.Pass
	teacher   forward.Pass       // if it has the same feature set
	decisions []*env.Observation // of the round
	chances   []float32
	steps     []step
}

// NewActor returns an actor that goes on from state.
func NewActor(config Config, state *State) *Actor {
	if !config.Spec.ZeroSum || config.Spec.Players != 2 {
		config.Joint = 0
	}
	a := &Actor{dealer: newDealer(config, state)}
	switch {
	case a.Teacher == nil: // the learner turns a teacher's decisions
		a.symmetries = Symmetries(a.Set)
	case a.TeacherSet.Name == a.Set.Name:
		a.teacher.Load(a.Teacher.Shape, a.Teacher.Weights)
	default:
		a.tutor = newTutor(a.Config)
	}
	return a
}

// Collect refills b with new experience. Games that it leaves unfinished are valued by the network, not treated
// as over, and go on in the next call. A player that has nothing to observe then, because it waits or has been
// knocked out, keeps its last team for a later batch, which will know what came of it.
func (a *Actor) Collect(b *Batch, policy *Policy) error {
	if err := a.seatOpponents(policy); err != nil {
		return err
	}
	a.net.Load(a.Shape, policy.Weights)
	b.Clear()
	b.Updates, a.steps = policy.Updates, a.steps[:0]
	for {
		if err := a.observe(); err != nil {
			return err
		}
		a.net.Run(a.decisions...)
		waiting := a.judge(b)
		if b.Steps() > 0 && b.Steps()+waiting+len(a.decisions) > a.Steps || b.Heavy() {
			break
		}
		if err := a.play(b, policy.Opponents); err != nil {
			return err
		}
	}
	for i := range a.tables {
		a.tables[i].logWaiting()
		for _, p := range a.tables[i].learners {
			p.link = -1
		}
	}
	a.estimateAdvantages(b)
	return nil
}

// observe lists the round's decisions.
func (a *Actor) observe() error {
	a.decisions = a.decisions[:0]
	for i := range a.tables {
		t := &a.tables[i]
		for _, p := range t.learners {
			if !p.due {
				continue
			}
			if err := t.observe(p); err != nil {
				return err
			}
			if len(a.symmetries) > 0 {
				p.next.symmetry = a.state.Rand.Intn(len(a.symmetries))
				p.next.show(a.symmetries, &a.spare)
			}
			a.decisions = append(a.decisions, p.next.decisions...)
		}
	}
	return nil
}

// judge values the teams that are due, and so can add those before them to the batch.
// It returns the number of decisions that go on waiting.
func (a *Actor) judge(b *Batch) (waiting int) {
	row := 0
	for i := range a.tables {
		learners := a.tables[i].learners
		for _, p := range learners {
			if p.due {
				p.next.value, p.next.surplus = meanValue(&a.net, row, len(p.next.decisions)), 0
				row += len(p.next.decisions)
			}
		}
		if a.Joint > 0 && len(learners) == 2 && learners[0].due && learners[1].due {
			one, other := learners[0].next, learners[1].next
			excess := (one.value + other.value) / 2
			one.value, other.value = one.value-excess, other.value-excess
			one.surplus, other.surplus = a.Joint*excess, a.Joint*excess
		}
		for _, p := range learners {
			if p.waiting && p.due {
				a.record(b, p, p.next.value)
			} else if p.waiting {
				waiting += len(p.last.decisions)
			}
		}
	}
	return waiting
}

func meanValue(net *forward.Pass, first, count int) (sum float32) {
	for i := range count {
		sum += net.Value(first + i)
	}
	return sum / float32(count)
}

// play takes the round's decisions, and plays each game on to its next.
func (a *Actor) play(b *Batch, opponents []Opponent) error {
	if a.Teacher != nil && a.tutor == nil {
		a.teacher.Run(a.decisions...)
	}
	row := 0
	for i := range a.tables {
		t := &a.tables[i]
		for _, p := range t.learners {
			if !p.due {
				continue
			}
			if err := a.takeTeam(b, t, p, row); err != nil {
				return err
			}
			row += len(p.last.decisions)
		}
		t.advance()
		if !t.game.Done() {
			continue
		}
		for _, p := range t.learners {
			if p.waiting {
				a.record(b, p, 0)
			}
		}
		if err := a.finish(b, t, opponents); err != nil {
			return err
		}
	}
	return nil
}

// takeTeam draws an action for each of a team's decisions, which are the network's from row on.
func (a *Actor) takeTeam(b *Batch, t *table, p *player, row int) error {
	team := p.next
	for i, obs := range team.decisions {
		if a.Teacher != nil {
			if err := a.label(b, p, obs, row+i); err != nil {
				return err
			}
		}
		a.chances = a.net.Chances(a.chances, row+i)
		place := draw(a.chances, &a.state.Rand)
		team.taken, team.probabilities = append(team.taken, place), append(team.probabilities, a.chances[place])
		action := int(obs.Actions[place])
		if len(a.symmetries) > 0 && a.Shape.Scorer == 0 {
			action = slices.Index(a.symmetries[team.symmetry].Actions, uint16(action))
		}
		t.take(p, action, place)
	}
	switch {
	case a.Teacher == nil:
		p.waiting = true
	case p.coach == nil:
		b.EndTeam(meanValue(&a.teacher, row, len(team.decisions)))
	default:
		b.EndTeam(p.coach.value)
	}
	p.endTeam()
	return nil
}

// draw returns an index by its chance.
func draw(chances []float32, rng *env.Rand) (drawn int) {
	left := rng.Float32()
	for i, chance := range chances {
		// Rounding can leave some of the draw over, and it must not go to an action that has no chance.
		if chance > 1e-12 {
			drawn, left = i, left-chance
			if left < 0 {
				break
			}
		}
	}
	return drawn
}
