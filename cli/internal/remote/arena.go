package remote

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/models"
)

// Arena has pairs played by a host's workers. Those with an outside program are played here.
type Arena struct {
	host       *cluster.Host
	localCores chan struct{}
	explain    func()

	mu          sync.Mutex
	checkpoints map[*models.Model]checkpoint
}

type checkpoint struct {
	name string
	data []byte
}

// NewArena returns an arena that plays at most localCores pairs here at once.
func NewArena(host *cluster.Host, localCores int, log io.Writer) *Arena {
	return &Arena{
		host: host, localCores: make(chan struct{}, localCores), checkpoints: map[*models.Model]checkpoint{},
		explain: sync.OnceFunc(func() {
			_, _ = fmt.Fprintln(log, "games with an outside program are played on this machine")
		}),
	}
}

// PlayPair gives what the match's own PlayPair would.
func (a *Arena) PlayPair(m *series.Match, ctx context.Context, number int) (pair series.Pair, err error) {
	if slices.ContainsFunc(m.Players, func(p *series.Player) bool { return p.Recipe == nil }) {
		return a.playHere(ctx, m, number)
	}
	done, err := a.host.Admit(ctx, number)
	if err != nil {
		return pair, err
	}
	defer done()
	data, attachments, err := a.order(m, number)
	if err != nil {
		return pair, err
	}
	var outcomes []*series.Outcome
	err = a.host.Do(ctx, data, attachments, func(answer []byte) (err error) {
		pair, outcomes, err = decodeResult(answer, m, number)
		return err
	})
	if err != nil {
		return pair, err
	}
	return pair, m.Keep(pair, outcomes)
}

func (a *Arena) playHere(ctx context.Context, m *series.Match, number int) (series.Pair, error) {
	a.explain()
	select {
	case <-ctx.Done():
		return series.Pair{}, ctx.Err()
	case a.localCores <- struct{}{}:
		defer func() { <-a.localCores }()
		return m.PlayPair(ctx, number)
	}
}

func (a *Arena) order(m *series.Match, number int) (data []byte, attachments map[string][]byte, err error) {
	o := order{
		League: m.League, Seed: m.Seed, Games: m.Games, Timeout: m.Timeout, Openings: m.OpeningMoves(),
		Group: m.Group(), Pair: number, Record: m.Archive != nil,
	}
	attachments = map[string][]byte{}
	for _, p := range m.Players {
		var c checkpoint
		if p.Recipe.Model != nil {
			if c, err = a.checkpoint(p.Recipe.Model); err != nil {
				return nil, nil, err
			}
			attachments[c.name] = c.data
		}
		o.Players = append(o.Players, player{p.Recipe.String(), c.name})
	}
	data, err = orderFormat.Marshal(o)
	return data, attachments, err
}

func (a *Arena) checkpoint(m *models.Model) (checkpoint, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, known := a.checkpoints[m]; !known {
		data, err := m.Encode()
		if err != nil {
			return checkpoint{}, err
		}
		a.checkpoints[m] = checkpoint{fmt.Sprintf("model-%x", sha256.Sum256(data)), data}
	}
	return a.checkpoints[m], nil
}
