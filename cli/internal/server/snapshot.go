package server

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

// A snapshot has to fit in a request.
var snapshotFormat = frame.Format{Name: "snapshot", Magic: "BSSN", Version: 2, MaxSize: 1 << 19, MaxValues: 1 << 10}

// snapshot is a gym.History as it is stored.
type snapshot struct {
	Game       string   `msgpack:"game"`
	Rules      int      `msgpack:"rules"`
	League     int      `msgpack:"league"`
	Seed       int64    `msgpack:"seed"`
	NextSeed   int64    `msgpack:"next_seed"`
	Options    []option `msgpack:"options"`
	Turn       int      `msgpack:"turn"`
	Answers    []byte   `msgpack:"answers"`
	Unreported bool     `msgpack:"unreported,omitempty"`

	Faults    []storedFault `msgpack:"faults,omitempty"`
	Decisions frame.Int32s  `msgpack:"decisions,omitempty"` // the turn, player and action of each
	Encoding  string        `msgpack:"encoding,omitempty"`

	// Version 1 has these in place of Faults, since a forfeit then ended any game.
	Fault     string `msgpack:"fault,omitempty"`
	Forfeiter int    `msgpack:"forfeiter,omitempty"`
}

type storedFault struct {
	Turn     int    `msgpack:"turn"`
	Player   int    `msgpack:"player"`
	Reason   string `msgpack:"reason"`
	Answered bool   `msgpack:"answered,omitempty"`
}

type option struct {
	Name  string `msgpack:"name"`
	Value int    `msgpack:"value"`
}

func (b *batch) snapshot(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	snapshots := make([][]byte, len(listed))
	for place, index := range listed {
		if snapshots[place], err = b.encode(b.Env(index)); err != nil {
			return nil, err
		}
	}
	return fields{"snapshots": snapshots}, nil
}

func (b *batch) encode(e *gym.Env) ([]byte, error) {
	h, err := e.History()
	if err != nil {
		return nil, err
	}
	s := snapshot{
		Game: b.game.Spec.Name, Rules: b.game.Spec.Rules, League: h.Setup.League, Seed: h.Setup.Seed, NextSeed: e.NextSeed,
		Turn: h.Turn, Answers: []byte(h.Answers), Unreported: h.Unreported, Encoding: h.Encoding,
	}
	for _, fault := range h.Faults {
		s.Faults = append(s.Faults, storedFault(fault))
	}
	for _, d := range h.Decisions {
		s.Decisions = append(s.Decisions, d.Turn, d.Player, d.Action)
	}
	for _, o := range h.Setup.Options {
		s.Options = append(s.Options, option(o))
	}
	return snapshotFormat.Marshal(s)
}

func (b *batch) decode(data []byte) (*gym.Env, error) {
	var s snapshot
	if err := snapshotFormat.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	if s.Game != b.game.Spec.Name || s.Rules != b.game.Spec.Rules {
		return nil, fmt.Errorf("the snapshot is of %.40q with rules %d, but the batch plays %q with rules %d",
			s.Game, s.Rules, b.game.Spec.Name, b.game.Spec.Rules)
	}
	h, err := s.history()
	if err != nil {
		return nil, err
	}
	e, err := b.spare.Replay(h)
	if err != nil {
		return nil, fmt.Errorf("the snapshot cannot be played: %w", err)
	}
	e.NextSeed = s.NextSeed
	return e, nil
}

func (s *snapshot) history() (gym.History, error) {
	h := gym.History{
		Setup: env.Setup{Seed: s.Seed, League: s.League}, Turn: s.Turn, Answers: string(s.Answers),
		Unreported: s.Unreported, Encoding: s.Encoding,
	}
	for _, o := range s.Options {
		h.Setup.Options = append(h.Setup.Options, env.Option(o))
	}
	for _, fault := range s.Faults {
		h.Faults = append(h.Faults, gym.Fault(fault))
	}
	if s.Fault != "" {
		h.Faults = append(h.Faults, gym.Fault{Turn: s.Turn, Player: s.Forfeiter, Reason: s.Fault})
	}
	if len(s.Decisions)%3 != 0 {
		return h, errors.New("the snapshot is damaged: its last decision is cut short")
	}
	for d := range slices.Chunk(s.Decisions, 3) {
		h.Decisions = append(h.Decisions, gym.Decision{Turn: d[0], Player: d[1], Action: d[2]})
	}
	return h, nil
}

// restore takes a snapshot for each listed game, or one for them all.
func (b *batch) restore(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	if len(r.Snapshots) != 1 && len(r.Snapshots) != len(listed) {
		return nil, fmt.Errorf("got %d snapshots for %d games: want one for each, or one for all",
			len(r.Snapshots), len(listed))
	}
	sources := make([]*gym.Env, len(r.Snapshots))
	for i, data := range r.Snapshots {
		if sources[i], err = b.decode(data); err != nil {
			return nil, err
		}
	}
	b.replace(listed, func(place int, e *gym.Env) {
		source := sources[place%len(sources)]
		e.Restore(source, b.opponents.repeats(source.Seed()))
		if r.LaterSeeds {
			e.NextSeed = source.NextSeed
		}
	})
	over := make([]bool, len(listed))
	for place, index := range listed {
		over[place] = b.Env(index).Over()
	}
	return fields{"over": frame.Raw[uint8](appendFlags(nil, over))}, nil
}
