package evaluation

import (
	"context"
	"testing"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

func TestACutMatchScoresOnlyItsFirstWholePairs(t *testing.T) {
	won, drawn, lost := stats.Versus(1), stats.Versus(0), stats.Versus(-1)
	m := &match{Schedule: arena.Schedule{Seats: 2, Games: 10}, played: map[int]playedGame{
		0: {place: won, id: 1}, 1: {place: drawn, id: 2},
		2: {place: won, id: 3}, 3: {fault: context.DeadlineExceeded},
		4: {place: lost, id: 4},
		6: {place: lost, id: 5}, 7: {place: lost, id: 6},
	}}
	m.count()
	if m.score.Games != 2 || m.score.Score != 0.75 || len(m.faults) != 1 {
		t.Errorf("got %+v, with %d faults", m.score, len(m.faults))
	}
}
