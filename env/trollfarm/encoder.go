package trollfarm

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/grid"
)

// The keys of the decisions that choose the troll to save for. That of an errand is its troll's id.
const (
	keySaving = MaxTrolls + iota
	keySpeed
	keyCapacity
	keyHarvest
	keyChop
)

// The actions of keySaving.
const (
	saveNothing = iota
	saveOn
	saveAnew
)

// How many turns a choice lasts at most, and how many are left when no troll can earn its price any more.
const (
	errandTurns  = 6
	shortTurns   = 2 // for waiting, and for all errands once lateTurns are left
	lateTurns    = 12
	savingTurns  = 12
	lastTraining = 30
)

// Encoder is the feature set trollfarm/1. Each troll chooses among errands, and keeps one until it is done or has
// lasted a few turns. The player also chooses a design to save for, and trains it as soon as it can pay.
type Encoder struct {
	jobs    [MaxTrolls]job
	traffic Traffic

	design   Design // its Speed is 0 if there is none
	team     int    // the number of the player's trolls when that was chosen
	review   int    // the turn on which it is next put in question
	key      int    // the next that may be due
	training bool   // whether this turn has a TRAIN
}

// job is a troll's errand, kept small because the Encoder is copied every turn.
type job struct {
	action uint16
	turns  uint8 // those that it may still last
	state  uint8
}

// The states of a job.
const (
	jobDue     = iota // the troll is to choose
	jobWalking        // it has had no order yet this turn
	jobSent
	jobWorked // it has given the errand's own order, and not only a MOVE
)

// action is the errand's number as a candidate.
func (e Errand) action() int { return int(e.Verb)<<10 | int(e.Good)<<8 | int(e.Cell) }

// ErrandOf returns the errand that a troll's action stands for.
func ErrandOf(action int) Errand {
	return Errand{Verb(action >> 10), Good(action >> 8 & 3), grid.Cell(action & 0xff)}
}

func (j job) errand() Errand { return ErrandOf(int(j.action)) }

// Next asks about the design, and then for each errand that is due. Trolls who only walk on are sent last,
// when it is known who stays.
func (e *Encoder) Next(s *State, plan *env.Plan[Order]) (int, bool) {
	if plan.Key == env.NoKey {
		e.beginTurn(s, plan)
	}
	if e.key >= keySaving {
		return e.key, true
	}
	if e.key == 0 && s.CanTrain(plan.Player, e.design) {
		plan.Add(Order{Verb: Train, Design: e.design})
		e.training = true
	}
	for id := e.key; id < len(s.Trolls); id++ {
		if s.Trolls[id].Owner == plan.Player && e.jobs[id].state == jobDue {
			return id, true
		}
	}
	for rank := 1; rank <= 2; rank++ {
		for id := range s.Trolls {
			if e.jobs[id].state == jobWalking && s.RightOfWay(&s.Trolls[id], e.jobs[id].errand()) == rank {
				e.send(s, plan, id)
			}
		}
	}
	return 0, false
}

func (e *Encoder) beginTurn(s *State, plan *env.Plan[Order]) {
	e.traffic, e.key, e.training = Traffic{}, 0, false
	if e.team != s.Teams[plan.Player] || s.TurnsLeft() < lastTraining {
		e.design, e.team, e.review = Design{}, s.Teams[plan.Player], s.Turn
	}
	if s.League >= Farming && s.Turn >= e.review && s.TurnsLeft() >= lastTraining {
		e.key, e.review = keySaving, s.Turn+savingTurns
	}
	for id := range s.Trolls {
		t, j := &s.Trolls[id], &e.jobs[id]
		if t.Owner != plan.Player {
			continue
		}
		if j.turns == 0 || !j.goesOn(s, t) {
			j.state = jobDue
		} else if s.Arrived(t, j.errand()) {
			e.send(s, plan, id)
		} else {
			j.state = jobWalking
		}
	}
}

// goesOn reports whether there is anything left of the errand to do.
func (j job) goesOn(s *State, t *Troll) bool {
	errand := j.errand()
	tree := s.TreeAt(errand.Cell)
	switch errand.Verb {
	case Harvest:
		return tree != nil && t.Room() > 0 && (tree.Fruits > 0 || j.state != jobWorked)
	case Chop:
		return tree != nil
	case Plant:
		return tree == nil && t.Load[errand.Good] > 0
	case Pick:
		return t.Load[errand.Good] == 0 && s.Stocks[t.Owner][errand.Good] > 0
	case Drop:
		return t.Room() < t.Capacity
	case Mine:
		return t.Room() > 0
	}
	return true
}

func (e *Encoder) send(s *State, plan *env.Plan[Order], id int) {
	j, given := &e.jobs[id], len(plan.Orders)
	plan.Orders = e.traffic.Send(s, plan.Orders, id, j.errand())
	j.turns, j.state = j.turns-1, jobSent
	if len(plan.Orders) > given && plan.Orders[given].Verb != Move {
		j.state = jobWorked
	}
}

// Choose takes a part of the design, or starts an errand.
func (e *Encoder) Choose(s *State, plan *env.Plan[Order], action int) {
	e.key = (plan.Key + 1) % (keyChop + 1)
	switch id := plan.Key; {
	case id < keySaving:
		e.jobs[id] = job{action: uint16(action), turns: errandTurns}
		if ErrandOf(action).Verb == Wait || s.TurnsLeft() <= lateTurns {
			e.jobs[id].turns = shortTurns
		}
		e.send(s, plan, id)
	case plan.Key > keySaving:
		*e.design.parts()[plan.Key-keySpeed] = action
	case action == saveOn:
		e.key = 0
	case action == saveNothing:
		e.key, e.design = 0, Design{}
	default:
		e.design = Design{}
	}
}

func (d *Design) parts() [4]*int { return [4]*int{&d.Speed, &d.Capacity, &d.Harvest, &d.Chop} }

// Observe describes the position, and offers the decision's candidates.
func (e *Encoder) Observe(s *State, plan *env.Plan[Order], obs *env.Observation) {
	v := view{State: s, Board: s.Board, memory: e, player: plan.Player, obs: obs}
	v.survey(plan.Key)
	decision.On(&obs.Facts, plan.Key-keySaving+1)
	v.showEconomy()
	v.showTrees()
	v.showTeams()
	if plan.Key < keySaving {
		v.showTroll()
	}
	switch {
	case obs.ValueOnly:
	case plan.Key == keySaving:
		v.offerSaving()
	case plan.Key > keySaving:
		v.offerLevels(plan.Key - keySpeed)
	default:
		v.offerErrands()
	}
}
