package server

import (
	"errors"
	"fmt"

	"github.com/broadside/broadside/env/gym"
)

func (s *session) checkIndex(index int) error {
	if index < 0 || index >= s.batch.Len() {
		return fmt.Errorf("there is no game %d in a batch of %d", index, s.batch.Len())
	}
	return nil
}

func (s *session) reset(r *request) (any, error) {
	indices := r.Indices
	if indices == nil {
		for i := range s.batch.Len() {
			indices = append(indices, int32(i))
		}
	}
	if len(r.Seeds) != len(indices) {
		return nil, fmt.Errorf("got %d seeds for %d games", len(r.Seeds), len(indices))
	}
	// Options can suit one seed and not another, so try them all before losing any game.
	trial := s.batch.Env(0).Clone()
	for i, index := range indices {
		if err := errors.Join(s.checkIndex(int(index)), trial.Reset(r.Seeds[i])); err != nil {
			return nil, err
		}
	}
	for i, index := range indices {
		if err := s.batch.Env(int(index)).Reset(r.Seeds[i]); err != nil {
			return nil, err
		}
	}
	return s.observe(r)
}

func (s *session) observe(*request) (any, error) { return fields{"state": s.state()}, nil }

func (s *session) state() *state {
	players := s.batch.Space().Players
	s.present.clear()
	for i := range s.batch.Len() {
		s.present.add(i, s.batch.Env(i), players)
	}
	return s.present.finish()
}

func (s *session) step(r *request) (any, error) {
	if len(r.Actions) == 0 {
		return nil, errors.New("the step has no actions")
	}
	s.actions = s.actions[:0]
	for _, action := range r.Actions {
		s.actions = append(s.actions, int(action))
	}
	out, err := s.batch.Step(s.actions)
	if err != nil {
		return nil, err
	}
	reply := &s.stepped
	*reply = stepReply{
		State: s.state(), Rewards: out.Rewards,
		Terminated: appendFlags(reply.Terminated[:0], out.Terminated), Truncated: appendFlags(reply.Truncated[:0], out.Truncated),
	}
	s.last.clear()
	for i := range s.batch.Len() {
		if s.batch.AutoReset == gym.SameStep && (out.Terminated[i] || out.Truncated[i]) {
			s.last.add(i, s.batch.Last(i), s.batch.Space().Players)
		}
	}
	if len(s.last.state.Indices) > 0 {
		reply.Last = s.last.finish()
	}
	return reply, nil
}

func (s *session) copy(r *request) (any, error) {
	if err := errors.Join(s.checkIndex(r.Index), s.checkIndex(r.Source)); err != nil {
		return nil, err
	}
	s.batch.Copy(r.Index, r.Source)
	return fields{}, nil
}
