package evaluation

import (
	"context"
	"testing"
)

func TestACutMatchScoresOnlyItsFirstWholePairs(t *testing.T) {
	m := &match{games: 10, played: map[int]playedGame{
		0: {result: 1, id: 1}, 1: {result: 0, id: 2},
		2: {result: 1, id: 3}, 3: {fault: context.DeadlineExceeded},
		4: {result: -1, id: 4},
		6: {result: -1, id: 5}, 7: {result: -1, id: 6},
	}}
	if m.count(2); m.score.Games != 2 || m.score.Score != 0.75 || len(m.faults) != 1 {
		t.Errorf("got %+v, with %d faults", m.score, len(m.faults))
	}
}
