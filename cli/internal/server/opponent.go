package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena"
)

// programLimit is generous, because it is there to end a hang and not to judge speed.
const programLimit = 10 * time.Second

// findPlayer resolves any agent string.
func findPlayer(game *games.Game, text string, log io.Writer) (*series.Player, error) {
	return series.NewPlayer(context.Background(), game, text, log)
}

// opponents are those that a batch's games draw from. A nil *opponents is none.
type opponents struct {
	players []*series.Player // nil for one that the client plays
	listed  bool             // whether states say who was drawn
	// fixedStart is set for a game that always starts alike. Its agents would then too, unless seeded by the game.
	fixedStart bool
	// failure is why a program could not play, when that was not its own doing.
	failure atomic.Pointer[error]
}

func (s *session) findOpponents(game *games.Game, r *request) (*opponents, error) {
	texts := r.Opponents
	switch {
	case r.Opponent != "":
		texts = []string{r.Opponent}
	case texts == nil:
		return nil, nil
	case len(texts) == 0:
		return nil, errors.New("the list of opponents is empty")
	}
	o := &opponents{players: make([]*series.Player, len(texts)), listed: r.Opponent == "", fixedStart: game.Openings != nil}
	for i, text := range texts {
		if text == "" {
			continue
		}
		var err error
		if o.players[i], err = s.findPlayer(game, text, s.log); err != nil {
			o.close()
			return nil, err
		}
	}
	return o, nil
}

func (o *opponents) close() {
	if o == nil {
		return
	}
	for _, player := range o.players {
		if player != nil {
			player.Close()
		}
	}
}

// check returns an error, once, if a game has ended that must not be scored.
func (o *opponents) check() error {
	if o != nil {
		if failure := o.failure.Swap(nil); failure != nil {
			return fmt.Errorf("the opponent could not play, so reset its games: %w", *failure)
		}
	}
	return nil
}

func (o *opponents) hasGuest() bool { return o != nil && slices.Contains(o.players, nil) }

// draw depends on the seed alone, so that a game can be played again.
func (o *opponents) draw(seed int64) int {
	rng := env.Rand(^seed) // the seed itself draws the next game's
	return rng.Intn(len(o.players))
}

func (o *opponents) newAgent(seed int64, relay *relay, seat int) agents.Agent {
	drawn := o.draw(seed)
	switch player := o.players[drawn]; {
	case player == nil:
		return &guest{relay: relay, policy: drawn, player: seat, order: seed}
	case player.IsOutside():
		return program{player.NewProcess(), &o.failure}
	case o.fixedStart:
		return player.Recipe.Reseeded(uint64(seed)).New()
	default:
		return player.Recipe.New()
	}
}

// repeats reports whether a game's opponent is a built-in agent that would think the same again.
func (o *opponents) repeats(seed int64) bool {
	if o == nil {
		return false
	}
	player := o.players[o.draw(seed)]
	return player != nil && player.Recipe != nil && !games.WatchesClock(player.Recipe.Config)
}

// program is an outside bot as a gym.Program.
type program struct {
	process *series.Process
	failure *atomic.Pointer[error]
}

// Decide is never called, because the gym speaks to a program in text.
func (program) Decide(env.Seat) {}

func (p program) Respond(input []byte, lines int) ([]string, error) {
	answer, err := p.process.Ask(context.Background(), input, lines, programLimit)
	if errors.Is(err, arena.ErrNotPlayed) {
		p.failure.Store(&err)
	}
	return answer, err
}

func (p program) Close() error {
	p.process.Close()
	return nil
}
