package series

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/internal/arena"
	"github.com/broadside/broadside/internal/stats"
)

// matchWith is a match that is never played, with the Caribbean's three groups and any number of seats.
func matchWith(seats, opponents, games int) *Match {
	game := *caribbean
	game.Spec.Players = seats
	m := &Match{Game: &game, Terms: Terms{League: 3, Games: games}}
	for i := range 1 + opponents {
		m.Players = append(m.Players, &Player{Name: string(rune('a' + i))})
	}
	return m
}

// pairOf is a pair whose games are all new, and give the first player one place.
func pairOf(m *Match, number int, place stats.Place) Pair {
	pair := Pair{Number: number, Efforts: make([]arena.Effort, len(m.Players))}
	for i := range m.Schedule().PairSize(number) {
		id := uint64(m.Schedule().GameNumber(number, i))
		pair.Games = append(pair.Games, PairGame{ID: id, Place: place, Faults: make([]string, len(m.Players))})
	}
	return pair
}

func TestEveryOpponentHasEverySeatOnEveryKindOfMapEquallyOften(t *testing.T) {
	for seats := 2; seats <= stats.MaxSeats; seats++ {
		for opponents := 1; opponents <= 5; opponents++ {
			m, counts := matchWith(seats, opponents, 3*opponents*seats), map[string]int{}
			for pair := range m.Pairs() {
				for game := range m.Schedule().PairSize(pair) {
					seating := m.Schedule().Seating(pair, game)
					different := slices.Compact(slices.Sorted(slices.Values(seating)))
					if seating[game] != 0 || len(different) != min(seats, 1+opponents) {
						t.Errorf("%d opponents, pair %d, game %d: %v", opponents, pair, game, seating)
					}
					for seat, player := range seating {
						if player > 0 {
							counts[fmt.Sprint(player, seat, m.Setup(pair).Options)]++
						}
					}
				}
			}
			if all := slices.Collect(maps.Values(counts)); len(all) != m.Games || slices.Min(all) != slices.Max(all) {
				t.Errorf("%d seats, %d opponents: %v", seats, opponents, counts)
			}
		}
	}
}

func TestAReportOfFourSeatsHasWinsAndMeanRank(t *testing.T) {
	m := matchWith(4, 2, 10)
	summary := m.NewSummary()
	for number, place := range []stats.Place{{Below: 3}, {Above: 2, Below: 1}, {Level: 1, Below: 2}} {
		summary.Add(pairOf(m, number, place))
	}
	report := m.Report(summary, nil)
	text := strings.Join(strings.Fields(report.String()), " ")
	for _, want := range []string{"a against b and c:", "lost mean rank score", "all 10 4 2 4 1.90 0.700"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, report)
		}
	}
	data, err := json.Marshal(report)
	if err != nil || !strings.Contains(string(data), `"mean_rank":1.9`) || strings.Contains(string(data), "pairs") {
		t.Errorf("got %s and %v", data, err)
	}
}
