package server

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

// relay lets the client's own policies play as agents, many games at a time.
// Each game runs until it ends or waits for a guest; when none can run, the
// client is asked about all that wait.
type relay struct {
	session *session
	spare   *gym.Env // says how the policies see and move
	workers int      // games that may run at once
	abandon func()   // if set, is called when the client gives up

	stopped chan *guest // a guest that waits, or nil for a job that has ended
	asked   recorder
	failure error
}

// guest is an agent whose moves come from the client. It plays only inside relay.run.
type guest struct {
	relay  *relay
	policy int   // which of the client's
	player int   // its seat
	order  int64 // sorts the rows of a question, so that a seeded policy repeats

	seat     env.Seat
	controls *gym.Controls
	actions  []int
	answered chan []int
}

func (g *guest) Decide(seat env.Seat) {
	if seat != g.seat {
		g.seat, g.controls, g.answered = seat, g.relay.spare.Controls(seat, g.player), make(chan []int)
	}
	for due := g.controls.Begin(); due; due = g.controls.Choose(<-g.answered) {
		g.relay.stopped <- g
	}
}

// Masked makes a guest a gym.Fallible.
func (g *guest) Masked() bool { return g.controls.Masked() }

// check returns an error, once, if a question could not show a decision whole.
func (r *relay) check() error {
	err := r.failure
	r.failure = nil
	return err
}

// run calls do for each number below count, and returns when all have returned.
func (r *relay) run(count int, do func(i int)) {
	r.stopped = make(chan *guest)
	waiting := r.round(count, func(i int) {
		go func() {
			do(i)
			r.stopped <- nil
		}()
	})
	for len(waiting) > 0 {
		slices.SortStableFunc(waiting, func(a, b *guest) int {
			return cmp.Or(cmp.Compare(a.policy, b.policy), cmp.Compare(a.order, b.order))
		})
		for first, i := 0, 1; i <= len(waiting); i++ {
			if i == len(waiting) || waiting[i].policy != waiting[first].policy {
				r.ask(waiting[first:i])
				first = i
			}
		}
		waiting = r.round(len(waiting), func(i int) { waiting[i].answered <- waiting[i].actions })
	}
}

// round sets count games going, a few at a time, until each has stopped. It returns the guests that wait.
func (r *relay) round(count int, release func(i int)) (waiting []*guest) {
	for released, stopped := 0, 0; stopped < count; stopped++ {
		for ; released < min(count, stopped+max(r.workers, 1)); released++ {
			release(released)
		}
		if g := <-r.stopped; g != nil {
			waiting = append(waiting, g)
		}
	}
	return waiting
}

// ask has the client move one policy's guests. If it will not, they take their first legal actions.
func (r *relay) ask(guests []*guest) {
	r.asked.clear()
	for i, g := range guests {
		r.asked.state.Indices = append(r.asked.state.Indices, int32(i))
		g.controls.Observe(&r.asked.sparse)
		r.failure = cmp.Or(r.failure, g.controls.Err())
	}
	space := r.spare.Space()
	units := space.Units
	question := fields{"ask": r.asked.finish(), "policy": guests[0].policy}
	actions := r.session.ask(question, len(guests)*units, len(space.Actions))
	if actions == nil {
		if r.abandon != nil {
			r.abandon()
		}
		for legal := range slices.Chunk(r.asked.sparse.Legal, len(r.asked.sparse.Legal)/(len(guests)*units)) {
			actions = append(actions, firstAction(legal))
		}
	}
	for i, g := range guests {
		g.actions = actions[i*units:][:units]
	}
}

func firstAction(legal []uint64) int {
	for i, word := range legal {
		if word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return 0
}

// ask returns the client's answer, which is count actions below limit, or nil if it has abandoned the request.
func (s *session) ask(question fields, count, limit int) []int {
	if s.abandoned {
		return nil
	}
	s.send(question)
	for {
		r := s.receive()
		if r == nil || r.Op != "answer" {
			s.abandoned, s.next = true, r
			return nil
		}
		if err := checkAnswer(r.Actions, count, limit); err != nil {
			s.refuse(err)
		} else {
			return appendInts(nil, r.Actions)
		}
	}
}

func checkAnswer(actions frame.Int32s, count, limit int) error {
	if len(actions) != count {
		return fmt.Errorf("the policy gave %d actions, want %d", len(actions), count)
	}
	for _, action := range actions {
		if action < 0 || int(action) >= limit {
			return fmt.Errorf("the policy gave action %d: want 0 to %d", action, limit-1)
		}
	}
	return nil
}
