package server

import (
	"fmt"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

// A snapshot has to fit in a request.
var snapshotFormat = frame.Format{Name: "snapshot", Magic: "BSSN", Version: 1, MaxSize: 1 << 19, MaxValues: 1 << 10}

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
	Fault      string   `msgpack:"fault,omitempty"`
	Forfeiter  int      `msgpack:"forfeiter,omitempty"`
	Unreported bool     `msgpack:"unreported,omitempty"`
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
		Game: b.spec.Name, Rules: b.spec.Rules, League: h.Setup.League, Seed: h.Setup.Seed, NextSeed: e.NextSeed,
		Turn: h.Turn, Answers: []byte(h.Answers), Fault: h.Fault, Forfeiter: h.Forfeiter, Unreported: h.Unreported,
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
	if s.Game != b.spec.Name || s.Rules != b.spec.Rules {
		return nil, fmt.Errorf("the snapshot is of %.40q with rules %d, but the batch plays %q with rules %d",
			s.Game, s.Rules, b.spec.Name, b.spec.Rules)
	}
	h := gym.History{
		Setup: env.Setup{Seed: s.Seed, League: s.League}, Turn: s.Turn, Answers: string(s.Answers),
		Fault: s.Fault, Forfeiter: s.Forfeiter, Unreported: s.Unreported,
	}
	for _, o := range s.Options {
		h.Setup.Options = append(h.Setup.Options, env.Option(o))
	}
	e, err := b.spare.Replay(h)
	if err != nil {
		return nil, fmt.Errorf("the snapshot cannot be played: %w", err)
	}
	e.NextSeed = s.NextSeed
	return e, nil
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
		if e.Restore(source, b.opponents.repeats(source.Seed())); r.LaterSeeds {
			e.NextSeed = source.NextSeed
		}
	})
	over := make([]bool, len(listed))
	for place, index := range listed {
		over[place] = b.Env(index).Over()
	}
	return fields{"over": frame.Raw[uint8](appendFlags(nil, over))}, nil
}
