package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
)

// apiLog is a game as CodinGame's public API serves it. It holds no positions,
// so the seed and the orders give the game.
type apiLog struct {
	Options   string         `json:"game_options"`
	Agents    list[logAgent] `json:"agents"`
	Frames    list[logFrame] `json:"frames"`
	Scores    list[float64]  `json:"scores"`
	FailCause any            `json:"fail_cause"`
}

type logAgent struct {
	Index int    `json:"index"`
	Name  string `json:"name"`
}

type logFrame struct {
	Frame  int    `json:"frame"`
	Agent  *int   `json:"agent"` // nil for the referee's
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	Error  struct {
		Message string `json:"message"`
	} `json:"error"`
}

func noLog(status string) error {
	return fmt.Errorf("the test game has no log: its status is %.40q", status)
}

// replay fills in a blank replay. A log that the rules disagree with opens, and does not verify.
func (l *apiLog) replay(r *Replay) (*Replay, error) {
	r.fromSite = true
	if err := l.readResult(r); err != nil {
		return nil, err
	}
	seeded, err := l.readOptions(r)
	if err != nil {
		return nil, err
	}
	game, _, err := r.start()
	if err != nil {
		return nil, err
	}
	if err := l.readTurns(r, game); err != nil {
		return nil, err
	}
	if !seeded {
		// Some games are the same whatever the seed.
		if _, err := r.Play(nil); err != nil {
			return nil, errors.New("the log's options name no seed, so its game cannot be set up")
		}
	}
	return r, nil
}

func (l *apiLog) readResult(r *Replay) error {
	switch {
	case len(l.Scores) == 0 && l.FailCause != nil:
		return fmt.Errorf("the log has no scores, because the game failed: %.80q", fmt.Sprint(l.FailCause))
	case len(l.Scores) == 0:
		return errors.New("the log is cut short: it has no scores")
	case len(l.Scores) != len(r.Scores):
		return fmt.Errorf("the log has %d scores, and a game of %s has %d%s", len(l.Scores), r.Game, len(r.Scores),
			whichGame)
	}
	for player, score := range l.Scores {
		if score != math.Trunc(score) || math.Abs(score) > math.MaxInt32 {
			return fmt.Errorf("the log has the score %v: want a whole number", score)
		}
		r.Scores[player] = int(score)
	}
	for _, agent := range l.Agents {
		if p := agent.Index; p >= 0 && p < len(r.Names) {
			r.Names[p] = cmp.Or(agent.Name, r.Names[p])
		}
	}
	return nil
}

// whichGame ends an error that the wrong game or league would explain.
const whichGame = " (the file names no game or league: see -game and -league)"

// readOptions takes the seed, and the options that the game knows.
func (l *apiLog) readOptions(r *Replay) (seeded bool, err error) {
	game := r.Row.Spec.NewGame()
	var options []env.Option
	for _, line := range lines(l.Options) {
		name, text, _ := strings.Cut(line, "=")
		name = strings.TrimSpace(name)
		value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		switch isSeed := strings.EqualFold(name, "seed"); {
		case isSeed && err != nil:
			return false, fmt.Errorf("the log's options have %.60q: want a whole number", line)
		case isSeed:
			r.Setup.Seed, seeded = value, true
		case err == nil && len(options) < maxEntries:
			options = append(options, env.Option{Name: name, Value: int(value)})
		}
	}
	refused := func(options ...env.Option) bool {
		return game.Reset(env.Setup{Seed: r.Setup.Seed, League: r.Setup.League, Options: options}) != nil
	}
	if refused(options...) { // options may depend on each other, so they are first tried together
		options = slices.DeleteFunc(options, func(option env.Option) bool { return refused(option) })
	}
	r.Setup.Options = options
	return seeded, nil
}

// readTurns plays the frames' orders, and takes the inputs from the game that they give.
func (l *apiLog) readTurns(r *Replay, game env.Game) error {
	frames := slices.DeleteFunc(l.Frames, func(f logFrame) bool { return f.Agent == nil || *f.Agent < 0 })
	if len(frames) == 0 {
		return errors.New("the log has no frame in which an agent plays")
	}
	for len(frames) > 0 {
		if game.Done() { // Play will say that the record goes on
			r.Turns = append(r.Turns, newTurn(len(r.Names)))
			return nil
		}
		turn, faults, rest, err := readTurn(game, len(r.Names), frames)
		if err != nil {
			return fmt.Errorf("turn %d: %w", len(r.Turns)+1, err)
		}
		r.Turns, frames = append(r.Turns, turn), rest
		switch fault := cmp.Or(faults...); {
		case fault == "":
			game.Step()
		case len(frames) == 0:
			r.Faults = faults
		case len(r.Turns) == 1:
			return fmt.Errorf("the log is not of %s, where its first turn would forfeit: %s%s", r.Game, fault, whichGame)
		default: // Play will say who would forfeit
			return nil
		}
	}
	return nil
}

// readTurn gives the game an answer from the next frame for each player who moves.
func readTurn(game env.Game, players int, frames []logFrame) (_ Turn, faults []string, rest []logFrame, _ error) {
	turn, faults := newTurn(players), make([]string, players)
	for player := range players {
		turn.Inputs[player] = inputOf(game, player)
		want := game.Lines(player)
		switch {
		case want == 0, len(frames) == 0 && cmp.Or(faults...) != "":
			continue
		case len(frames) == 0:
			return turn, nil, nil, fmt.Errorf("the frames are cut short before agent %d's", player)
		case *frames[0].Agent != player:
			return turn, nil, nil, fmt.Errorf("frame %d is agent %d's, and should be agent %d's%s",
				frames[0].Frame, *frames[0].Agent, player, whichGame)
		}
		frame := frames[0]
		frames = frames[1:]
		answer := lines(frame.Stdout)
		turn.Answers[player] = answer[:min(want, len(answer))]
		turn.setStderr(player, frame.Stderr)
		if len(answer) < want {
			faults[player] = late
			if message := lines(frame.Error.Message); len(message) > 0 {
				faults[player] += ": " + strings.Join(message, " ")
			}
		} else if err := game.Answer(player, turn.Answers[player]); err != nil {
			faults[player] = err.Error()
		}
	}
	return turn, faults, frames, nil
}
