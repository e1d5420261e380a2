package caribbean

import (
	"testing"

	"github.com/broadside/broadside/env/hex"
)

// column lines six ships up bow to stern along row 10, heading east at full speed, the last at the front.
func column(front int) State {
	s := State{League: 3}
	for slot := range s.Ships {
		s.Ships[slot] = Ship{Centre: hex.At(front-3*(Slots-1-slot), 10), Speed: 2, Rum: 50, Afloat: true}
	}
	return s
}

// Each pass of collisions sends one more ship of the column back.
func TestAStopPassesDownAColumn(t *testing.T) {
	for _, test := range []struct {
		name         string
		front        int
		speed        int8
		order        Action
		moved, after int
	}{
		{"free to sail", 18, 2, Wait, 2, 2},
		{"behind a ship at rest", 18, 0, Wait, 0, 0},
		{"behind a ship that stops", 18, 1, Slower, 0, 0},
		{"at the edge", 22, 2, Wait, 0, 0},
		{"in the second round", 21, 2, Wait, 1, 0},
	} {
		s := column(test.front)
		s.Ships[Slots-1].Speed = test.speed
		s.Step(&Orders{Slots - 1: {Action: test.order}})
		for slot, want := range column(test.front + test.moved).Ships {
			want.Speed, want.Rum = int8(test.after), 49
			if s.Ships[slot] != want {
				t.Errorf("%s: ship %d is %+v, want %+v", test.name, slot, s.Ships[slot], want)
			}
		}
	}
}

func TestAShipSentBackTouchesNothing(t *testing.T) {
	s := State{League: 3}
	s.Ships[0] = Ship{Centre: hex.At(5, 10), Speed: 1, Rum: 50, Afloat: true}
	s.Ships[3] = Ship{Centre: hex.At(9, 10), Heading: 3, Speed: 1, Rum: 50, Afloat: true}
	s.Mines.Add(hex.At(7, 10)) // where both bows try to go
	s.Step(&Orders{})
	if !s.Mines.Has(hex.At(7, 10)) || s.Ships[0].Rum != 49 || s.Ships[3].Speed != 0 {
		t.Errorf("got %+v", s.Ships)
	}
}

func TestTheLastTurnEndsTheGameOnTotalRum(t *testing.T) {
	s := column(18)
	s.Turn, s.Ships[0].Rum, s.Ships[3].Rum, s.Ships[4].Rum = MaxTurns-1, 70, 61, 60
	if s.Done() {
		t.Fatal("the game is over a turn early")
	}
	s.Step(&Orders{})
	if s.Result(0) != -1 || s.Result(1) != 1 {
		t.Errorf("results %d and %d, want the larger total to beat the richest ship", s.Result(0), s.Result(1))
	}
}
