package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/catalog/records"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
)

// gameLog is a game as CodinGame's public API serves it, and what one of the site's replays comes to.
// The seed and the orders give the game.
type gameLog struct {
	Options   string         `json:"game_options"`
	Agents    list[logAgent] `json:"agents"`
	Frames    list[logFrame] `json:"frames"`
	Scores    list[float64]  `json:"scores"`
	FailCause any            `json:"fail_cause"`

	keyframes []records.Keyframe
	shown     env.Setup // by the keyframes, and then by the options
	seeded    bool
}

type logAgent struct {
	Index int    `json:"index"`
	Name  string `json:"name"`

	rating float64
}

type logFrame struct {
	Frame  int    `json:"frame"`
	Agent  *int   `json:"agent"` // nil for the referee's
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	Error  struct {
		Message string `json:"message"`
	} `json:"error"`

	late bool // the referee said so
}

func noLog(status string) error {
	return fmt.Errorf("the test game has no log: its status is %.40q", status)
}

// check finds what is wrong with the log in any game. It reads the options, and keeps only the players' frames.
func (l *gameLog) check() error {
	l.Frames = slices.DeleteFunc(l.Frames, func(f logFrame) bool { return f.Agent == nil || *f.Agent < 0 })
	switch {
	case len(l.Scores) == 0 && l.FailCause != nil:
		return fmt.Errorf("the file has no scores, because the game failed: %.80q", fmt.Sprint(l.FailCause))
	case len(l.Scores) == 0:
		return errors.New("the file is cut short: it has no scores")
	case len(l.Frames) == 0:
		return errors.New("the file has no frame in which an agent plays")
	}
	for _, score := range l.Scores {
		if score != math.Trunc(score) || math.Abs(score) > math.MaxInt32 {
			return fmt.Errorf("the file has the score %v: want a whole number", score)
		}
	}
	for _, f := range l.Frames {
		if *f.Agent >= len(l.Scores) {
			return fmt.Errorf("frame %d is agent %d's, and the file has %d scores", f.Frame, *f.Agent, len(l.Scores))
		}
	}
	return l.readOptions()
}

// readOptions prefers the settings that the referee was given to those that the keyframes show.
func (l *gameLog) readOptions() error {
	const maxOptions = 256
	l.seeded = len(l.keyframes) > 0
	for line := range strings.Lines(l.Options) {
		name, text, _ := strings.Cut(line, "=")
		name = strings.TrimSpace(name)
		if name == "" {
			continue
		}
		value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		known := slices.IndexFunc(l.shown.Options, func(option env.Option) bool { return option.Name == name })
		switch isSeed := strings.EqualFold(name, "seed"); {
		case err != nil && (isSeed || known >= 0):
			return fmt.Errorf("the game's options have %.60q: want a whole number", strings.TrimSpace(line))
		case err != nil:
		case isSeed:
			l.shown.Seed, l.seeded = value, true
		case known >= 0:
			l.shown.Options[known].Value = int(value)
		case len(l.shown.Options) == maxOptions:
			return fmt.Errorf("too long: a game has at most %d options", maxOptions)
		default:
			l.shown.Options = append(l.shown.Options, env.Option{Name: name, Value: int(value)})
		}
	}
	return nil
}

// replay reads the log as a game in a league. If the rules disagree with it, the replay does not verify.
func (l *gameLog) replay(row *games.Game, league int) (*Replay, error) {
	r := newReplay(row)
	if len(l.Scores) != len(r.Scores) {
		return nil, fmt.Errorf("the file has %d scores, and a game of %s has %d%s", len(l.Scores), r.Game, len(r.Scores),
			whichGame)
	}
	for player, score := range l.Scores {
		r.Scores[player] = int(score)
	}
	for _, agent := range l.Agents {
		if p := agent.Index; p >= 0 && p < len(r.Names) {
			r.Names[p], r.Ratings[p] = cmp.Or(agent.Name, r.Names[p]), agent.rating
		}
	}
	r.fromSite, r.keyframes, r.Setup = true, l.keyframes, l.setup(row.Spec, league)
	game, _, err := r.start()
	if err != nil {
		return nil, err
	}
	r.readFrames(game, l.Frames)
	return r, nil
}

// setup leaves out the options that the game does not know.
func (l *gameLog) setup(spec env.Spec, league int) env.Setup {
	game := spec.NewGame()
	with := func(options ...env.Option) env.Setup {
		return env.Setup{Seed: l.shown.Seed, League: league, Options: options}
	}
	options := slices.Clone(l.shown.Options)
	if game.Reset(with(options...)) != nil { // options may depend on each other, so they are first tried together
		options = slices.DeleteFunc(options, func(option env.Option) bool { return game.Reset(with(option)) != nil })
	}
	return with(options...)
}
