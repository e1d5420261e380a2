package gym

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
)

// History is a position as plain data, which another process can Replay with any settings.
type History struct {
	Setup env.Setup
	Turn  int
	// Answers has the lines of the game's text protocol, turn by turn and player by player.
	Answers string
	Faults  []Fault
	// Decisions has the caller's actions, in the same order, where the answers do not say enough: all of them if the
	// encoder has a memory, and those of a half-made answer. Encoding names the settings that give them their meaning.
	Decisions []Decision
	Encoding  string
	// Unreported is set if the game has ended, and no step has said so yet.
	Unreported bool
}

// Fault is a Program's forfeit, after so many turns.
type Fault struct {
	Turn, Player int
	Reason       string
	// Answered is set if the history has its lines of that turn, which the game refused.
	Answered bool
}

// Decision is an action that a player took, after so many turns.
type Decision struct{ Turn, Player, Action int32 }

func hasFault(faults []Fault, player int) bool {
	return slices.ContainsFunc(faults, func(f Fault) bool { return f.Player == player })
}

// History returns the game so far. It needs Config.Record.
func (e *Env) History() (History, error) {
	if !e.rules.config.Record {
		return History{}, errors.New("the game has no history, because Config.Record is not set")
	}
	h := History{
		Setup: e.setup, Turn: e.game.Turn(), Answers: string(e.answers), Faults: slices.Clone(e.faults),
		Decisions: append([]Decision(nil), e.decisions...), Unreported: e.unpaid != nil,
	}
	for _, player := range e.rules.Players {
		if e.rules.stepwise && !e.game.Done() {
			h.Decisions = e.appendDecisions(h.Decisions, player)
		}
	}
	if len(h.Decisions) > 0 {
		h.Encoding = e.rules.encoding
	}
	return h, nil
}

// appendDecisions appends a player's actions of this turn.
func (e *Env) appendDecisions(dst []Decision, player int) []Decision {
	for _, action := range e.controlsOf(player).chosen {
		dst = append(dst, Decision{int32(e.game.Turn()), int32(player), int32(action)})
	}
	return dst
}

// Replay returns a new environment with e's settings and a history's position, to hand to Restore.
// No opponent is asked anything. Where the history has no actions in these settings, the encoders
// remember those that come nearest to its answers, and the present turn starts afresh.
func (e *Env) Replay(h History) (*Env, error) {
	r := e.rules
	if err := r.checkHistory(h); err != nil {
		return nil, err
	}
	twin := &Env{rules: r, episode: episode{
		game: r.Spec.NewGame(), setup: h.Setup, answers: []byte(h.Answers), faults: slices.Clone(h.Faults),
	}}
	if err := twin.game.Reset(h.Setup); err != nil {
		return nil, err
	}
	if h.Encoding != r.encoding {
		h.Decisions = nil
	}
	// next takes a player's actions of this turn from the front of the decisions.
	next := func(player int) (actions []int) {
		for ; len(h.Decisions) > 0; h.Decisions = h.Decisions[1:] {
			d := h.Decisions[0]
			if int(d.Turn) != twin.game.Turn() || int(d.Player) != player {
				break
			}
			actions = append(actions, int(d.Action))
		}
		return actions
	}
	remember := func(player int) {
		if actions := next(player); r.remembers && !r.opposes(player) {
			twin.controlsOf(player).follow(actions)
			twin.decisions = twin.appendDecisions(twin.decisions, player)
		}
	}
	start := twin.game.Clone()
	if err := twin.playAgain(twin.game, h.Turn, func(int) {}, remember); err != nil {
		return nil, err
	}
	for player := range r.Spec.Players {
		for _, action := range next(player) {
			if r.stepwise && !r.opposes(player) {
				twin.controlsOf(player).choose([]int{action})
			}
		}
	}
	if len(h.Decisions) > 0 {
		return nil, fmt.Errorf("%d of the decisions belong to no answer", len(h.Decisions))
	}
	if h.Unreported && twin.ended() {
		twin.unpaid = start
	}
	twin.appraise()
	return twin, twin.checkDecisions()
}

func (r *rules) checkHistory(h History) error {
	for _, fault := range h.Faults {
		if err := r.checkPlayer(fault.Player); err != nil {
			return err
		}
	}
	for _, d := range h.Decisions {
		if h.Encoding == r.encoding && (d.Action < 0 || int(d.Action) >= len(r.Actions)) {
			return fmt.Errorf("there is no action %d: want 0 to %d", d.Action, len(r.Actions)-1)
		}
	}
	return nil
}

// playAgain takes a game at its start through e's record. It calls before and after around each answer.
func (e *Env) playAgain(game env.Game, turns int, before, after func(player int)) error {
	lines := appendLines(nil, e.answers)
	for !game.Done() && game.Turn() <= turns {
		var out, silent [env.MaxPlayers]bool
		for _, fault := range e.faults {
			if fault.Turn == game.Turn() {
				out[fault.Player], silent[fault.Player] = true, !fault.Answered
			}
		}
		// A forfeit can end the game on a turn that is then never played.
		last := game.Turn() == turns && len(lines) == 0
		if last && out == [env.MaxPlayers]bool{} {
			break
		}
		for player := range e.rules.Spec.Players {
			if last || silent[player] || !game.Seat(player).Moves() {
				continue
			}
			count := game.Lines(player)
			if count > len(lines) {
				return fmt.Errorf("the answers run out on turn %d of %d", game.Turn()+1, turns)
			}
			before(player)
			out[player] = game.Answer(player, lines[:count]) != nil || out[player]
			lines = lines[count:]
			after(player)
		}
		endTurn(game, out)
	}
	if len(lines) > 0 || game.Turn() != turns {
		return fmt.Errorf("the answers lead to turn %d with %d lines to spare, not to turn %d",
			game.Turn(), len(lines), turns)
	}
	return nil
}

// Restore makes e's game a copy of another's, such as an earlier Clone, and keeps NextSeed. If the other has
// another feature set, other actions or another mirror, the encoders start without memory; Replay would keep it.
//
// Agents cannot be copied, so the opponents are new ones. With remind and
// Config.Record, they first think through the turns so far: one that repeats
// itself then plays on just as the old one would. A Program is always reminded
// if there is a record, because it cannot read a game from the middle.
func (e *Env) Restore(from *Env, remind bool) {
	if from == e {
		return
	}
	e.Close()
	e.episode = from.cloneFor(e.rules)
	if e.rules.config.Record && from.rules.config.Record && !e.ended() {
		e.remind(remind)
	}
	e.begin()
}
