package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/terminal"
)

// How many pairs are in play at once, and so the most rows in a question. Each
// holds its agents, so there are few if one is a process or has a full-size search tree.
const (
	widePairs   = 128
	narrowPairs = 8
)

const (
	maxMatchGames = 1_000_000_000
	maxWorkers    = 1024
	maxTimeout    = 1e6 // seconds
	faultsLogged  = 3
)

// evaluation is a match as broadside eval plays it, in which the client may be either player or both.
type evaluation struct {
	series.Match
	relay  *relay
	guests []int // the players that the client moves
	faults int
}

func (s *session) evaluate(r *request) (any, error) {
	game, err := s.gameOf(r)
	if err != nil {
		return nil, err
	}
	config, err := r.config(game.Spec)
	if err != nil {
		return nil, err
	}
	v := &evaluation{Match: series.Match{Game: game}, relay: &relay{session: s, workers: min(r.Workers, maxWorkers)}}
	if v.relay.spare, err = gym.New(game.Spec, config); err != nil {
		return nil, err
	}
	if v.Terms, err = r.terms(game, config.League); err != nil {
		return nil, err
	}
	defer v.close()
	if err := v.findPlayers(r); err != nil {
		return nil, err
	}
	if r.Save != "" {
		if v.Archive, err = series.OpenArchive(r.Save, r.Losses); err != nil {
			return nil, err
		}
	} else if r.Losses {
		return nil, errors.New("saving losses needs a folder to save them in")
	}
	if r.Openings != nil && v.OpeningMoves() != v.Openings {
		_, _ = fmt.Fprintln(s.log, "no openings are played, because an outside program cannot be handed one")
	}
	summary, err := v.play()
	if err != nil {
		return nil, err
	}
	report, err := json.Marshal(v.Report(summary, nil))
	return fields{"report": string(report)}, err
}

func (r *request) terms(game *games.Game, league int) (series.Terms, error) {
	terms := series.Terms{League: league, Seed: r.Seed, Games: r.Games, Timeout: time.Second}
	if r.Games < 1 || r.Games > maxMatchGames {
		return terms, fmt.Errorf("a match cannot have %d games: want 1 to %d", r.Games, maxMatchGames)
	}
	if r.Timeout != nil {
		if !(*r.Timeout > 0 && *r.Timeout <= maxTimeout) {
			return terms, fmt.Errorf("the timeout is %v: want seconds, above 0 and at most %.0f", *r.Timeout, maxTimeout)
		}
		terms.Timeout = time.Duration(*r.Timeout * float64(time.Second))
	}
	err := terms.SetOpenings(game, r.Openings)
	return terms, err
}

func (v *evaluation) findPlayers(r *request) error {
	s, spec, texts := v.relay.session, v.Game.Spec, r.Agents
	switch {
	case len(texts) == 0:
		return errors.New("the match has no agents")
	case len(texts) > spec.Players && spec.Players == 1:
		return fmt.Errorf("%s has one player, so it takes no opponent", spec.Name)
	case len(texts) > spec.Players:
		return fmt.Errorf("got %d agents for the %d players of %s", len(texts), spec.Players, spec.Name)
	case len(texts) == 1 && spec.Players > 1:
		texts = append(texts, v.Game.DefaultOpponent)
	}
	for i, text := range texts {
		player := &series.Player{Name: "client"}
		if text == "" {
			v.guests = append(v.guests, i)
		} else {
			var err error
			if player, err = s.findPlayer(v.Game, text, s.log); err != nil {
				return err
			}
		}
		if i < len(r.Names) && r.Names[i] != "" {
			player.Name = r.Names[i]
		}
		v.Players = append(v.Players, player)
	}
	v.Match = *v.forPair(0)
	return nil
}

func (v *evaluation) close() {
	for _, player := range v.Players {
		player.Close()
	}
}

// forPair returns the match with guests that know their place in a question.
func (v *evaluation) forPair(number int) *series.Match {
	match := v.Match
	match.Players = slices.Clone(match.Players)
	for _, i := range v.guests {
		match.Players[i] = &series.Player{Name: v.Players[i].Name, Guest: func(seat int) agents.Agent {
			return &guest{relay: v.relay, policy: i, player: seat, order: int64(number)}
		}}
	}
	return &match
}

func (v *evaluation) width() int {
	costly := func(p *series.Player) bool {
		return p.IsOutside() || p.Recipe != nil && games.WatchesClock(p.Recipe.Config)
	}
	if slices.ContainsFunc(v.Players, costly) {
		return max(narrowPairs, v.relay.workers)
	}
	return max(widePairs, v.relay.workers)
}

func (v *evaluation) play() (*series.Summary, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	v.relay.abandon = cancel
	summary, width := v.NewSummary(), v.width()
	for first := 0; first < v.Pairs(); first += width {
		count := min(width, v.Pairs()-first)
		pairs, errs := make([]series.Pair, count), make([]error, count)
		v.relay.run(count, func(i int) { pairs[i], errs[i] = v.forPair(first+i).PlayPair(ctx, first+i) })
		if err := v.relay.check(); err != nil {
			return nil, err
		}
		for i, pair := range pairs {
			if errs[i] != nil {
				return nil, errs[i]
			}
			summary.Add(pair)
			v.logFaults(pair)
		}
	}
	return summary, v.CheckAnswers(summary)
}

func (v *evaluation) logFaults(pair series.Pair) {
	for _, game := range pair.Games {
		for i, player := range v.Players {
			if game.Faults[i] != "" && v.faults < faultsLogged {
				v.faults++
				line := fmt.Errorf("map seed %d: %s forfeits on %s", v.Setup(pair.Number).Seed, player.Name, game.Faults[i])
				_, _ = fmt.Fprintln(v.relay.session.log, terminal.Printable(oneLine(line)))
			}
		}
	}
}
