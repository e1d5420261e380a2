package gym

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// History is a position as plain data, which another process can Replay. It
// does not depend on who moved the players, or with which actions.
type History struct {
	Setup env.Setup
	Turn  int
	// Answers has the lines of the game's text protocol, turn by turn and player by player.
	Answers string
	// Fault, unless empty, says why Forfeiter lost after those turns.
	Fault     string
	Forfeiter int
	// Unreported is set if the game has ended, and no step has said so yet.
	Unreported bool
}

// History returns the game so far. It needs Config.Record.
func (e *Env) History() (History, error) {
	if !e.rules.config.Record {
		return History{}, errors.New("the game has no history, because Config.Record is not set")
	}
	e.spellOut()
	h := History{Setup: e.setup, Turn: e.game.Turn(), Answers: string(e.answers), Unreported: e.unpaid != nil}
	if e.fault != nil {
		h.Fault, h.Forfeiter = e.fault.Error(), e.forfeiter
	}
	return h, nil
}

// record keeps the turn that is about to be played, given the opponent's lines if it is a Program.
func (e *Env) record(actions []int, said []string) {
	if actions == nil || e.rules.opposed() {
		e.spellOut()
		e.recordAnswers(said)
		return
	}
	if len(e.moves) == 0 {
		e.movesFrom = e.game.Turn()
	}
	for _, action := range actions {
		e.moves = append(e.moves, int32(action))
	}
}

// spellOut turns moves into answers by playing them again. Most games are never
// asked for their history, and writing text on every turn would slow self-play by 4%.
func (e *Env) spellOut() {
	if len(e.moves) == 0 {
		return
	}
	past := &Env{rules: e.rules, episode: episode{game: e.rules.Spec.NewGame(), answers: e.answers}}
	// Neither fails unless the game was changed by other means than Step, and then Replay refuses the history.
	if past.game.Reset(e.setup) == nil && past.playAgain(e.movesFrom, func() {}) == nil {
		actions := make([]int, e.rules.units())
		for turn := range slices.Chunk(e.moves, len(actions)) {
			for i, action := range turn {
				actions[i] = int(action)
			}
			past.choose(actions)
			past.recordAnswers(nil)
			past.game.Step()
		}
	}
	e.answers, e.moves = past.answers, e.moves[:0]
}

func (e *Env) recordAnswers(said []string) {
	for player := range e.rules.Spec.Players {
		if said != nil && player != e.rules.config.Player {
			e.answers = append(append(e.answers, strings.Join(said, "\n")...), '\n')
		} else if seat := e.game.Seat(player); env.Moves(seat) {
			e.answers = seat.AppendAnswer(e.answers)
		}
	}
}

// Replay returns a new environment with e's settings and a history's position,
// to hand to Restore. No opponent is asked anything.
func (e *Env) Replay(h History) (*Env, error) {
	r := e.rules
	twin := &Env{rules: r, episode: episode{game: r.Spec.NewGame(), setup: h.Setup, answers: []byte(h.Answers)}}
	if h.Forfeiter < 0 || h.Forfeiter >= r.Spec.Players {
		return nil, fmt.Errorf("%s has no player %d", r.Spec.Name, h.Forfeiter)
	}
	if err := twin.game.Reset(h.Setup); err != nil {
		return nil, err
	}
	start := twin.game.Clone()
	if err := twin.playAgain(h.Turn, func() {}); err != nil {
		return nil, err
	}
	if h.Fault != "" {
		twin.fault, twin.forfeiter = errors.New(h.Fault), h.Forfeiter
		twin.game.Forfeit(h.Forfeiter)
	}
	if h.Unreported && twin.ended() {
		twin.unpaid = start
	}
	for _, player := range r.Players {
		twin.worth[player] = twin.weigh(twin.game, player)
	}
	return twin, nil
}

// playAgain takes a game at its start through the recorded answers, and calls visit before each turn.
func (e *Env) playAgain(turns int, visit func()) error {
	lines := strings.Split(string(e.answers), "\n")
	lines = lines[:len(lines)-1]
	for !e.game.Done() && (len(lines) > 0 || e.game.Turn() < turns) {
		visit()
		var refused [env.MaxPlayers]bool
		for player := range e.rules.Spec.Players {
			if !env.Moves(e.game.Seat(player)) {
				continue
			}
			count := e.game.Lines(player)
			if count > len(lines) {
				return fmt.Errorf("the answers run out on turn %d of %d", e.game.Turn()+1, turns)
			}
			refused[player], lines = e.game.Answer(player, lines[:count]) != nil, lines[count:]
		}
		for player, lost := range refused {
			if lost {
				e.game.Forfeit(player)
			}
		}
		e.game.Step()
	}
	if len(lines) > 0 || e.game.Turn() != turns {
		return fmt.Errorf("the answers lead to turn %d with %d lines to spare, not to turn %d",
			e.game.Turn(), len(lines), turns)
	}
	return nil
}

// Restore makes e's game a copy of another's, such as an earlier Clone, and keeps NextSeed.
//
// Agents cannot be copied, so the opponent is a new one. With remind and
// Config.Record, it first thinks through the turns so far: one that repeats
// itself then plays on just as the old one would. A Program is always reminded
// if there is a record, because it cannot read a game from the middle.
func (e *Env) Restore(from *Env, remind bool) {
	if from == e {
		return
	}
	if from.rules != e.rules && len(from.moves) > 0 { // its actions may mean something else here
		from = from.Clone()
		from.spellOut()
	}
	e.Close()
	e.episode = from.clone()
	if e.rules.opposed() && e.rules.config.Record && from.rules.config.Record && !e.ended() {
		if _, isProgram := e.meetOpponent().(Program); remind || isProgram {
			e.remind()
		}
	}
	e.begin()
}

// remind shows the opponent the game again. It overrules what the opponent answers this time.
func (e *Env) remind() {
	past := &Env{rules: e.rules, episode: e.episode}
	past.game = e.rules.Spec.NewGame()
	var fault error
	err := past.game.Reset(e.setup)
	if err == nil {
		err = past.playAgain(e.game.Turn(), func() {
			if fault != nil {
				return
			}
			// Lines that the game refuses are no fault here: they may follow from moves that were overruled.
			if said, err := past.askOpponent(); said == nil {
				fault = err
			}
		})
	}
	switch {
	case fault != nil:
		e.unpaid = e.game.Clone()
		e.forfeit(fault)
	case err != nil:
		e.Close() // the game was changed by other means than Step, so a new opponent joins it here
	default:
		e.game = past.game // the seat that the opponent knows
	}
}
