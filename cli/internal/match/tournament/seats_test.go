package tournament

import (
	"context"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

var byStrength = []string{"rule", "flee", "random"}

// rankByName stands in for a game in which the stronger entrant is always ahead, and random is always late.
func rankByName(m *series.Match, _ context.Context, number int) (series.Pair, error) {
	pair := series.Pair{Number: number, Efforts: make([]arena.Effort, len(m.Players))}
	for i := range m.Schedule().PairSize(number) {
		var ranks []int
		for _, player := range m.Schedule().Seating(number, i) {
			ranks = append(ranks, slices.Index(byStrength, m.Players[player].Name))
			if m.Players[player].Name == "random" {
				pair.Efforts[player].Late++
			}
		}
		id := uint64(m.Schedule().GameNumber(number, i))
		pair.Games = append(pair.Games, series.PairGame{ID: id, Place: stats.Places(ranks)[i], Faults: []string{"", ""}})
	}
	return pair, nil
}

func TestALeagueOfMoreSeatsIsFairToBothEntrantsAndIsStored(t *testing.T) {
	for seats := 3; seats <= stats.MaxSeats; seats++ {
		wide, path := *game, newPath(t)
		l, err := Open(path)
		check(t, err)
		check(t, l.Enter(t.Context(), &wide, []string{"flee", "rule", "random"}, io.Discard))
		wide.Spec.Players = seats
		l.Begin(wide.Spec, series.Terms{League: 3, Games: 6 * seats, Timeout: time.Second})
		check(t, l.Play(t.Context(), &wide, Runner{1, rankByName, func(*series.Match, series.Pair, int, int) {}}))
		table := l.Table()
		l.Close()
		for i, row := range table.Players {
			late := i / 2 * 6 * seats * seats // random fills half of the seats of its games
			if row.Name != byStrength[i] || row.Games != 12*seats || row.Wins != (2-i)*6*seats ||
				row.MeanRank != 1+float64(i*(seats-1))/2 || row.Late != late {
				t.Errorf("%d seats: row %d is %+v", seats, i, row)
			}
		}
		if !strings.Contains(table.String(), "won mean rank") {
			t.Errorf("got\n%s", table)
		}
		stored, err := Open(path)
		check(t, err)
		stored.Close()
		if !reflect.DeepEqual(stored.Results[2], l.Results[2]) || !stored.IsOf(wide.Spec) || stored.IsOf(game.Spec) {
			t.Errorf("%d seats: stored %+v", seats, stored.Record)
		}
	}
}
