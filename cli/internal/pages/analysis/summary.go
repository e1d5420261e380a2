package analysis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
)

// Summary adds up saved games. It speaks for the players who are in the most of them.
type Summary struct {
	// Seat, unless negative, speaks for whoever sat there instead.
	Seat  int
	games map[string]*gameSummary // by the game's name
}

type gameSummary struct {
	count   int
	players map[string]*record
}

// record is one player's results.
type record struct {
	games   int
	results map[pairing]*tally
	losses  []string // lines of a table
}

type pairing struct{ opponent, group string }

type tally struct {
	won, drawn, lost int
	score            float64 // in all
}

// Games is how many have been added.
func (s *Summary) Games() (count int) {
	for _, game := range s.games {
		count += game.count
	}
	return count
}

// Add counts the game from a file. judge may be nil.
func (s *Summary) Add(file string, r *replay.Replay, judge *Judge) {
	if s.games == nil {
		s.games = map[string]*gameSummary{}
	}
	game := entry(s.games, r.Game, &gameSummary{players: map[string]*record{}})
	game.count++
	names, group := seatNames(r), groupOf(r)
	for player, name := range names {
		if s.Seat >= 0 && player != s.Seat {
			continue
		}
		others := slices.Concat(names[:player], names[player+1:])
		slices.Sort(others)
		opponent := cmp.Or(strings.Join(others, " and "), "-")
		own := entry(game.players, name, &record{results: map[pairing]*tally{}})
		own.games++
		t := entry(own.results, pairing{opponent, group}, &tally{})
		t.score += r.Share(player)
		switch r.Result(player) {
		case 1:
			t.won++
		case 0:
			t.drawn++
		default:
			t.lost++
			own.losses = append(own.losses, fmt.Sprintf("%s\t%d\t%s\t%s\t%d\t%s",
				cell(file), player, opponent, group, len(r.Turns), turningPoint(r, player, judge)))
		}
	}
}

// entry returns a map's value for a key, which is first set to fresh if there is none.
func entry[K comparable, V any](m map[K]*V, key K, fresh *V) *V {
	m[key] = cmp.Or(m[key], fresh)
	return m[key]
}

func cell(text string) string { return terminal.Printable(strings.ReplaceAll(text, "\t", " ")) }

func seatNames(r *replay.Replay) (names []string) {
	for player := range r.Names {
		names = append(names, cell(r.SeatName(player)))
	}
	return names
}

// groupOf finds the group whose options the game has, or else one whose options would have made no difference.
func groupOf(r *replay.Replay) string {
	groups := r.Row.Spec.Groups(r.Setup.League)
	start := func(more []env.Option) string {
		game, setup := r.Row.Spec.NewGame(), r.Setup
		setup.Options = slices.Concat(setup.Options, more)
		if game.Reset(setup) != nil {
			return ""
		}
		return string(game.AppendInput(nil, 0))
	}
	lacks := func(option env.Option) bool { return !slices.Contains(r.Setup.Options, option) }
	i := slices.IndexFunc(groups, func(g env.Group) bool { return !slices.ContainsFunc(g.Options, lacks) })
	if i < 0 {
		i = slices.IndexFunc(groups, func(g env.Group) bool { return start(g.Options) == start(nil) })
	}
	if i < 0 {
		return "other"
	}
	return groups[i].Name
}

func turningPoint(r *replay.Replay, player int, judge *Judge) string {
	var notes []string
	if judge != nil {
		opinions, err := judge.Opinions(r, player, nil)
		if falls := Falls(opinions); err != nil {
			notes = append(notes, cell(err.Error()))
		} else if len(falls) > 0 {
			notes = append(notes, fmt.Sprintf("turn %d, from %+.2f to %+.2f", falls[0].Turn, falls[0].From, falls[0].To))
		}
	}
	if fault := r.Faults[player]; fault != "" {
		notes = append(notes, fmt.Sprintf("forfeited: %.80s", cell(fault)))
	}
	return cmp.Or(strings.Join(notes, "; "), "-")
}

// String is the summary, as tables for a terminal.
func (s *Summary) String() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) }
	for i, name := range slices.Sorted(maps.Keys(s.games)) {
		game, most := s.games[name], 0
		line("%s%s, %d games", "\n"[:min(i, 1)], name, game.count)
		for _, r := range game.players {
			most = max(most, r.games)
		}
		for _, player := range slices.Sorted(maps.Keys(game.players)) {
			if r := game.players[player]; r.games == most || s.Seat >= 0 {
				r.write(line, player)
			}
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return out.String()
}

func (r *record) write(line func(string, ...any), player string) {
	row := func(p pairing, t tally) {
		games := t.won + t.drawn + t.lost
		line("  %s\t%s\t%5d\t%5d\t%5d\t%5d\t%.3f", p.opponent, p.group, games, t.won, t.drawn, t.lost, t.score/float64(games))
	}
	line("\nResults of %s\n  opponent\tgroup\tgames\t  won\tdrawn\t lost\tscore", player)
	var all tally
	for _, p := range slices.SortedFunc(maps.Keys(r.results), func(a, b pairing) int {
		return cmp.Or(cmp.Compare(a.opponent, b.opponent), cmp.Compare(a.group, b.group))
	}) {
		t := *r.results[p]
		row(p, t)
		all = tally{all.won + t.won, all.drawn + t.drawn, all.lost + t.lost, all.score + t.score}
	}
	if len(r.results) > 1 {
		row(pairing{"all", "all"}, all)
	}
	if len(r.losses) > 0 {
		line("\nLosses of %s\n  file\tplayer\topponent\tgroup\tturns\tlargest fall in the model's value", player)
	}
	for _, loss := range r.losses {
		line("  %s", loss)
	}
}
