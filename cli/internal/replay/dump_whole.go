package replay

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// Doubts says why the positions of a dump may not be the ones that the bot knew.
func (r *Replay) Doubts() []string {
	if !r.IsDump() {
		return nil
	}
	return r.dump.doubts
}

// doubtHistory warns of what no reading of a dump's turns can rule out.
func (d *dump) doubtHistory(turns []Turn) {
	switch isFirst := d.game.Records.IsFirst; {
	case d.memory.mistakesStart && (isFirst == nil || !isFirst(turns[0].Inputs[0])):
		d.doubts = append(d.doubts, "a turn's input does not tell everything, so the position is wrong if it starts in "+
			"mid-game or skips a turn, and that does not always show")
	case d.memory.needed && len(turns) > 1:
		d.doubts = append(d.doubts, "a turn's input does not tell everything, so the position is wrong if it skips a turn, "+
			"and that does not always show")
	}
	if d.unsure {
		d.doubts = append(d.doubts, "the input leaves out the bot's own answers, and this is only one history that fits it")
	}
}

// memory is how a game's seat depends on earlier turns, as seen in a few random games.
type memory struct {
	needed        bool     // a later turn's input is not enough by itself
	mistakesStart bool     // and a new seat takes it for a first turn's
	ownAnswers    bool     // what the seat makes of its input depends on what it answered
	firstInputs   []string // of those games
}

func probeMemory(spec env.Spec, league int) (m memory) {
	twins := make([]env.Seat, spec.Players) // which read the same inputs, and give other answers
	played := sampleGames(spec, league, 12, func(game env.Game, player int, first bool) {
		input, fresh := inputOf(game, player), spec.NewSeat(league)
		_, features := choices(spec, game.Seat(player))
		if first {
			m.firstInputs = append(m.firstInputs, input)
		} else if readText(fresh, input) != nil {
			m.needed = true
		} else if _, alone := choices(spec, fresh); alone != features {
			m.needed, m.mistakesStart = true, true
		}
		if first {
			twins[player] = spec.NewSeat(league)
		}
		m.ownAnswers = m.ownAnswers || readText(twins[player], input) != nil
		if !m.ownAnswers {
			options, seen := choices(spec, twins[player])
			m.ownAnswers = seen != features
			options[game.Turn()%len(options)](twins[player])
		}
	})
	if !played {
		return memory{needed: true, mistakesStart: true, ownAnswers: true}
	}
	return m
}

// sampleGames shows visit each player who moves in the first turns of a few random games, and whether
// that is its first move. It reports whether the league has games.
func sampleGames(spec env.Spec, league, turns int, visit func(game env.Game, player int, first bool)) bool {
	const games = 8
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range int64(games) {
		game := spec.NewGame()
		if game.Reset(env.Setup{Seed: seed, League: league}) != nil {
			return false
		}
		started := make([]bool, spec.Players)
		for turn := 0; turn < turns && !game.Done(); turn++ {
			for player := range spec.Players {
				if game.Lines(player) > 0 {
					visit(game, player, !started[player])
					started[player] = true
					options, _ := choices(spec, game.Seat(player))
					options[rng.IntN(len(options))](game.Seat(player))
				}
			}
			game.Step()
		}
	}
	return true
}

func readText(seat env.Seat, input string) error {
	return seat.Read(env.NewScanner(strings.NewReader(input)))
}

// readsAsLaterTurn reports whether the dump could follow some game's first turn.
func (d *dump) readsAsLaterTurn() bool {
	return slices.ContainsFunc(d.memory.firstInputs, func(first string) bool {
		seat := d.game.Spec.NewSeat(d.league)
		if readText(seat, first) != nil {
			return false
		}
		options, _ := choices(d.game.Spec, seat)
		options[0](seat)
		return seat.Read(env.NewScanner(&lineFeed{lines: d.lines})) == nil
	})
}
