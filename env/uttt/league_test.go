package uttt

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
)

// A tester may list only some of the valid moves. These games keep to the top
// left as long as they can, where the two leagues look most alike.
func TestAnUntoldSeatFindsTheBoardWhateverIsListed(t *testing.T) {
	rng := env.Rand(1)
	doubted := 0
	for game := range 4000 {
		league, held := 1+game%2, game/2%5
		state := NewState(league)
		seats := [2]*Seat{spec.NewSeat(env.AnyLeague).(*Seat), spec.NewSeat(env.AnyLeague).(*Seat)}
		for !state.Done() {
			seat, valid := seats[state.Mover()], state.AppendValid(nil)
			move := int(valid[rng.Intn(len(valid))])
			if state.Turn() < 3 {
				move = int(valid[rng.Intn(1+rng.Intn(min(len(valid), 9)))])
			}
			if state.Turn() < held {
				valid = []int32{int32(move)}
			}
			input := []byte("-1 -1\n")
			if state.Last() >= 0 {
				input = fmt.Appendln(nil, cellName(state.Last()))
			}
			input = fmt.Appendln(input, len(valid))
			for _, action := range valid {
				input = fmt.Appendln(input, cellName(int(action)))
			}
			if err := seat.Read(env.NewScanner(bytes.NewReader(input))); err != nil {
				t.Fatalf("game %d, turn %d: %v", game, state.Turn(), err)
			}
			if seat.State.State != state {
				// Only a cut list, or a reply to 0 0, leaves the full board unseen.
				excused := state.Turn() < held && state.Turn() < 2 || state.Turn() == 1 && state.Last() == 0
				if !excused || seat.State.Size() != 3 || !seat.State.Valid(move) {
					t.Fatalf("game %d, turn %d: the seat believes %+v of %+v", game, state.Turn(), seat.State, state)
				}
				doubted++
			}
			seat.Add(move)
			state.Play(move)
		}
	}
	if doubted < 100 {
		t.Errorf("the league was in doubt on only %d turns", doubted)
	}
}

func TestInDoubtASearchIsOfferedOnlyWhatSavesTheSingleBoard(t *testing.T) {
	seat := spec.NewSeat(env.AnyLeague)
	if err := seat.Read(env.NewScanner(strings.NewReader("0 0 8 0 1 0 2 1 0 1 1 1 2 2 0 2 1 2 2"))); err != nil {
		t.Fatal(err)
	}
	if moves := begin(seat).Imagine(nil).Position().AppendMoves(nil); len(moves) != 1 || moves[0] != 9*1+1 {
		t.Errorf("the replies to a corner are %v, want only the centre", moves)
	}
}

func TestAnUntoldSeatRefusesInputThatFitsNoLeague(t *testing.T) {
	for name, input := range map[string]string{
		"the cell just played":       "1 1 1 1 1",
		"moves from both leagues":    "1 1 2 0 0 4 4",
		"the same, the other way":    "1 1 2 4 4 0 0",
		"the wrong small board":      "1 1 1 8 8",
		"a cell off the large board": "-1 -1 1 9 0",
	} {
		if spec.NewSeat(env.AnyLeague).Read(env.NewScanner(strings.NewReader(input))) == nil {
			t.Errorf("a list with %s is accepted", name)
		}
	}
}
