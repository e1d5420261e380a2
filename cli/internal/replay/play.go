package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// Mismatch is the first place where a game, played again, departs from its record.
type Mismatch struct {
	// Turn counts from 1. It is 0 if the game does not even start alike.
	Turn   int
	Detail string
}

func (m *Mismatch) Error() string {
	if m.Turn == 0 {
		return "the start differs: " + m.Detail
	}
	return fmt.Sprintf("turn %d differs: %s", m.Turn, m.Detail)
}

// Visitor is shown the game as it stands before a turn, counted from 1. It may
// choose moves on the seats: the recorded ones replace them.
type Visitor func(turn int, game env.Game) error

// ErrStop is what a Visitor returns when it has seen enough.
var ErrStop = errors.New("stop")

// Play plays the recorded answers again, checks every position and the result,
// and returns the game as it ends. A difference is a *Mismatch, which comes with
// the game if it concerns only how the game ends. visit may be nil.
func (r *Replay) Play(visit Visitor) (env.Game, error) {
	game, spec, err := r.start()
	if err != nil {
		return nil, err
	}
	if r.Rules != spec.Rules {
		return nil, fmt.Errorf("the game was played by version %d of the rules, and this release has version %d",
			r.Rules, spec.Rules)
	}
	faultTurns := make([]int, len(r.Names))
	for player := range faultTurns {
		faultTurns[player] = r.FaultTurn(player)
	}
	for i, turn := range r.Turns {
		if game.Done() {
			return game, &Mismatch{i, goesOn}
		}
		if err := r.compare(game, i, turn.Inputs); err != nil {
			return nil, err
		}
		if visit != nil {
			if err := visit(i+1, game); errors.Is(err, ErrStop) {
				return game, nil
			} else if err != nil {
				return nil, err
			}
		}
		if r.departure != nil && r.departure.Turn == i+1 && r.departure.Detail != goesOn {
			return nil, r.departure
		}
		if err := turn.play(game, i+1, faultTurns); err != nil {
			return nil, err
		}
	}
	if last := len(r.Turns); last < len(r.keyframes) && !r.Faulted() {
		if err := r.compare(game, last, r.keyframes[last].Inputs); err != nil {
			return nil, err
		}
	}
	return game, r.finish(game)
}

const goesOn = "it ends the game, but the record goes on"

func wouldForfeit(player int, cause string) string {
	return fmt.Sprintf("player %d would forfeit: %s", player, cause)
}

// play gives the game the turn's answers and forfeits, and steps it.
func (t Turn) play(game env.Game, number int, faultTurns []int) error {
	for player, answer := range t.Answers {
		switch {
		case game.Lines(player) == 0 && len(answer) > 0:
			return &Mismatch{number, fmt.Sprintf("player %d answers out of turn", player)}
		case game.Lines(player) == 0:
		case len(answer) == 0 && slices.Contains(faultTurns, number): // it was late, or a forfeit left it unasked
		case faultTurns[player] == number:
			// The game sees an invalid answer, of which a part may count, but never a late one.
			if len(answer) == game.Lines(player) && game.Clone().Answer(player, answer) != nil {
				_ = game.Answer(player, answer)
			}
		default:
			if err := game.Answer(player, answer); err != nil {
				return &Mismatch{number, wouldForfeit(player, err.Error())}
			}
		}
	}
	for player, turn := range faultTurns {
		if turn == number {
			game.Forfeit(player)
		}
	}
	game.Step()
	return nil
}

// inputOf is what a player reads now, which is nothing if it waits. At the end it is what the player
// would read if the game went on, since a keyframe records that position too.
func inputOf(game env.Game, player int) string {
	if !game.Done() {
		return string(game.AppendInput(nil, player))
	}
	var out env.Writer
	game.State().(interface{ WriteInput(*env.Writer, int) }).WriteInput(&out, player)
	return out.String()
}

// compare checks the position after some turns. A difference is laid to the turn that led to it.
func (r *Replay) compare(game env.Game, played int, inputs []string) error {
	for player, input := range inputs {
		if detail := firstDifference(lines(input), lines(inputOf(game, player))); detail != "" {
			return &Mismatch{played, fmt.Sprintf("in player %d's next input, %s", player, detail)}
		}
	}
	if played < len(r.keyframes) && r.keyframes[played].Difference != nil {
		if detail := r.keyframes[played].Difference(game); detail != "" {
			return &Mismatch{played, detail}
		}
	}
	return nil
}

func (r *Replay) finish(game env.Game) error {
	last := len(r.Turns)
	if !game.Done() {
		return &Mismatch{last, "the record ends here, but the game is not over"}
	}
	if r.FromCodinGame() && r.Faulted() {
		return nil // how the site scores the unfinished turn is not published
	}
	for player, score := range r.Scores {
		if r.Faults[player] == "" && score != game.Score(player) {
			const detail = "player %d's score is recorded as %d, and the rules give %d"
			return &Mismatch{last, fmt.Sprintf(detail, player, score, game.Score(player))}
		}
	}
	return nil
}

func firstDifference(recorded, played []string) string {
	quote := func(all []string, i int) string {
		if i >= len(all) {
			return "nothing"
		}
		return fmt.Sprintf("%.60q", all[i])
	}
	for i := range max(len(recorded), len(played)) {
		if i >= min(len(recorded), len(played)) || recorded[i] != played[i] {
			return fmt.Sprintf("line %d is recorded as %s, and the rules give %s",
				i+1, quote(recorded, i), quote(played, i))
		}
	}
	return ""
}
