package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// late is the fault of a player whose answer is missing from one of CodinGame's files.
const late = "timed out"

// mayBeIdle reports whether the frame is like the one that the engine adds when a referee's turn asks nobody.
func (f logFrame) mayBeIdle() bool { return *f.Agent == 0 && f.Stdout == "" }

// readFrames cuts frames into turns by playing them, as only the rules say who moves.
// Where the rules cannot go on, the turns end and departure says why.
func (r *Replay) readFrames(game env.Game, frames []logFrame) {
	for !game.Done() && len(frames) > 0 && len(r.Turns) < maxEntries {
		turn, faults := newTurn(len(r.Names)), make([]string, len(r.Names))
		for player := range turn.Inputs {
			turn.Inputs[player] = inputOf(game, player)
		}
		rest, err := turn.take(game, frames, faults)
		if err != nil {
			r.departure = &Mismatch{len(r.Turns) + 1, err.Error()}
		}
		if len(r.Turns) < len(r.keyframes) {
			turn.Inputs = r.keyframes[len(r.Turns)].Inputs
		}
		r.Turns = append(r.Turns, turn)
		if r.departure != nil {
			r.keepRest(rest)
			return
		}
		for player, fault := range faults {
			if fault != "" {
				r.Faults[player] = fault
				game.Forfeit(player)
			}
		}
		game.Step()
		frames = rest
	}
	if first := slices.IndexFunc(frames, func(f logFrame) bool { return !f.mayBeIdle() }); first >= 0 {
		r.departure = &Mismatch{len(r.Turns), goesOn}
		for player, fault := range slices.Backward(r.Faults) { // so that the first is named
			if fault != "" && r.FaultTurn(player) == len(r.Turns) {
				r.departure.Detail, r.Faults[player] = wouldForfeit(player, fault), ""
			}
		}
		r.keepRest(frames[first:])
	}
}

// take gives the game an answer from the next frame for each player who moves, and notes their faults.
func (t *Turn) take(game env.Game, frames []logFrame, faults []string) (rest []logFrame, _ error) {
	for player := range faults {
		want := game.Lines(player)
		if want == 0 {
			continue
		}
		// An empty frame is player 0's time-out only if it was asked, and its next frame does not follow at once.
		for len(frames) > 0 && frames[0].mayBeIdle() && (player != 0 || len(frames) > 1 && *frames[1].Agent == 0) {
			frames = frames[1:]
		}
		switch {
		case len(frames) == 0 && slices.Max(faults) != "":
			return nil, nil
		case len(frames) == 0:
			return nil, fmt.Errorf("the frames are cut short before agent %d's", player)
		case *frames[0].Agent != player:
			return frames, fmt.Errorf("frame %d is agent %d's, and should be agent %d's", frames[0].Frame,
				*frames[0].Agent, player)
		}
		frame := frames[0]
		frames = frames[1:]
		playsOn := slices.ContainsFunc(frames, func(f logFrame) bool { return *f.Agent == player && f.Stdout != "" })
		answer := firstLines(frame.Stdout, want)
		if playsOn && answer == nil && want == 1 { // a log leaves out an answer that is an empty line
			answer = []string{""}
		}
		t.Answers[player] = answer
		t.setStderr(player, frame.Stderr)
		if len(answer) < want || frame.late && !playsOn {
			faults[player] = late
			if message := strings.Fields(fmt.Sprintf("%.1000s", frame.Error.Message)); len(message) > 0 {
				faults[player] += ": " + strings.Join(message, " ")
			}
		} else if err := game.Answer(player, answer); err != nil {
			faults[player] = err.Error()
		}
	}
	return frames, nil
}

// keepRest adds the frames that the rules could not follow, so that the replay has its recorded length.
// A turn is then a run of frames in the order of the players, or one frame in a turn-based game.
func (r *Replay) keepRest(frames []logFrame) {
	const maxLines = 64
	last := len(r.Names)
	for _, frame := range frames {
		if frame.mayBeIdle() {
			continue
		}
		if *frame.Agent <= last || r.Row.Spec.TurnBased {
			turn := newTurn(len(r.Names))
			if len(r.Turns) < len(r.keyframes) {
				turn.Inputs = r.keyframes[len(r.Turns)].Inputs
			}
			r.Turns = append(r.Turns, turn)
		}
		last = *frame.Agent
		r.Turns[len(r.Turns)-1].Answers[last] = firstLines(frame.Stdout, maxLines)
	}
}
