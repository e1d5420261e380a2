package opening

import (
	"bytes"
	"hash/crc32"

	"github.com/broadside/broadside/env"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Trace identifies a game by what its players were told, and by how it ended.
// Answers are left out, because a bot's message may differ while its move does
// not. So is the order of an input's lines, which a seed may shuffle. League
// files store traces, so the definition is fixed.
type Trace uint64

// NewTrace starts the trace of a game in which the match's first player has the given seat.
func NewTrace(seat int) Trace { return Trace(seat) }

// Input adds what a player reads on a turn.
func (t *Trace) Input(text []byte) {
	var sum uint64 // of the lines' hashes, so their order is lost
	for line := range bytes.Lines(text) {
		sum += mix(uint64(crc32.Checksum(line, castagnoli)))
	}
	t.add(sum)
}

// Answer adds what a player answered. In a game without chance, that can stand for its next input.
func (t *Trace) Answer(text []byte) { t.add(uint64(crc32.Checksum(text, castagnoli))) }

// End adds the results of a finished game, and returns its identity.
func (t Trace) End(game env.Game, players int) uint64 {
	for player := range players {
		t.add(uint64(game.Score(player)))
		t.add(uint64(game.Result(player)))
	}
	return uint64(t)
}

func (t *Trace) add(x uint64) { *t = Trace(mix(uint64(*t)) + x) }

func mix(x uint64) uint64 { return (*env.Rand)(&x).Uint64() }
