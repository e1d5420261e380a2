package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/series"
)

// How much of a list the text shows. The JSON has all.
const shownTurns, shownNames, shownOfGroup = 5, 30, 6

// Difference is the first place where the referee departs from the port.
type Difference struct {
	Seed int64 `json:"seed,string"`
	spot
	Summary string `json:"summary"`
	// The player's whole input on that turn.
	RefereeInput []string `json:"referee_input,omitempty"`
	PortInput    []string `json:"port_input,omitempty"`
	// Stderr is the line of the referee's that is most likely to matter.
	Stderr  string       `json:"referee_stderr,omitempty"`
	Agents  []string     `json:"agents"`
	Answers [][][]string `json:"answers"` // those that led there, by turn and player

	// The caller saves Game, and says where, and how to repeat it.
	Game   *series.Outcome `json:"-"`
	Saved  string          `json:"saved,omitempty"`
	Repeat string          `json:"repeat"`
}

func newDifference(s script, r run) *Difference {
	d := &Difference{Seed: s.seed, spot: r.spot, RefereeInput: r.input, Agents: s.game.Names, Game: s.game}
	played := d.Turn
	if d.Player != nobody {
		played--
	}
	d.Answers = make([][][]string, played)
	for i := range played {
		d.Answers[i] = s.game.Turns[i].Answers
	}
	if d.Player != nobody && d.Turn <= len(s.game.Turns) {
		d.PortInput = lines(s.game.Turns[d.Turn-1].Inputs[d.Player])
	}
	if d.Player == nobody || d.Kind == kindUnasked { // otherwise it complains only that a bot stopped answering
		d.Stderr = r.stderr
	}
	d.Summary = d.summarise(r.scores)
	return d
}

func (d *Difference) summarise(scores []int) string {
	switch {
	case d.Kind == kindInput && len(d.RefereeInput) != len(d.PortInput):
		return fmt.Sprintf("line %d of player %d's input differs, and the referee writes %s where the port writes %d",
			d.Line, d.Player, counted(len(d.RefereeInput), "line"), len(d.PortInput))
	case d.Kind == kindInput && slices.Equal(strings.Fields(d.Referee), strings.Fields(d.Port)):
		return fmt.Sprintf("line %d of player %d's input differs, in its spaces only", d.Line, d.Player)
	case d.Kind == kindInput:
		return fmt.Sprintf("line %d of player %d's input differs", d.Line, d.Player)
	case d.Kind == kindAnswer && d.Player == nobody:
		return "the number of lines in an answer differs: the referee waits for more than the port gives"
	case d.Kind == kindAnswer:
		return fmt.Sprintf("the number of lines that player %d must answer differs", d.Player)
	case d.Kind == kindAsked && d.Turn > len(d.Game.Turns):
		return fmt.Sprintf("the length differs: the port's game is over, but the referee still asks player %d", d.Player)
	case d.Kind == kindAsked:
		return fmt.Sprintf("the referee asks player %d, whom the port asks no more", d.Player)
	case d.Kind == kindUnasked && len(scores) > 0 && slices.Min(scores) < 0:
		return fmt.Sprintf("the port asks player %d, but the referee does not. Its scores are %s,"+
			" and a negative one marks an answer that was invalid or late", d.Player, spaced(scores))
	case d.Kind == kindUnasked:
		return fmt.Sprintf("the port asks player %d, but the referee does not: for that player its game is over", d.Player)
	}
	return fmt.Sprintf("the game ends, and the %s differ", d.Kind)
}

func (d *Difference) String() string {
	var text strings.Builder
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(&text, format, args...) }
	printf("Seed %d, turn %d: %s.\n", d.Seed, d.Turn, d.Summary)
	if d.Kind == kindInput {
		printf("  referee: %s\n  port:    %s\n", quoteLine(d.RefereeInput, d.Line), quoteLine(d.PortInput, d.Line))
	} else if d.Referee != "" {
		printf("  referee: %s\n  port:    %s\n", d.Referee, d.Port)
	}
	if d.Stderr != "" {
		printf("The referee's stderr says %.300q.\n", d.Stderr)
	}
	for player, fault := range d.Game.Faults {
		if fault != "" && d.Game.FaultTurn(player) <= len(d.Answers) {
			printf("In the port, player %d has forfeited on %s.\n", player, fault)
		}
	}
	first := max(0, len(d.Answers)-shownTurns)
	if len(d.Answers) == 0 {
		printf("\nNo turn has been played yet: look at how the game is set up, and at the league.\n")
	} else if first > 0 {
		printf("\nThe last of the answers that led there:\n")
	} else {
		printf("\nThe answers that led there:\n")
	}
	for i, answers := range d.Answers[first:] {
		for player, answer := range answers {
			if len(answer) > 0 {
				printf("  turn %d, player %d: %s\n", first+i+1, player, strings.Join(answer, " | "))
			}
		}
	}
	if d.Saved != "" {
		printf("\nThe port's game is saved as %s.", d.Saved)
	}
	printf("\nTo repeat it: %s\n", d.Repeat)
	return text.String()
}

func quoteLine(input []string, number int) string {
	if number > len(input) {
		return "no such line"
	}
	return fmt.Sprintf("%.1000q", input[number-1])
}

func (r *Report) String() string {
	if r.Difference != nil {
		return r.Difference.String()
	}
	text := fmt.Sprintf("The port agrees with the referee in %s: %s, %s of input and %s.\n",
		counted(r.Games, "game"), counted(r.Turns, "turn"), counted(r.Lines, "line"), counted(r.Forfeits, "forfeit"))
	if r.Retried > 0 {
		text += fmt.Sprintf("%s agreed only when played again, as happens when a busy machine makes a bot late.\n",
			counted(r.Retried, "game"))
	}
	return text + r.Coverage.String()
}

func (c *Coverage) String() (text string) {
	words := slices.SortedFunc(maps.Keys(c.Words), func(a, b string) int {
		return cmp.Or(c.Words[b]-c.Words[a], cmp.Compare(a, b))
	})
	for i, word := range words {
		words[i] = fmt.Sprintf("%s (%d)", word, c.Words[word])
	}
	if len(words) > 0 {
		text += fmt.Sprintf("Words played: %s. An order with any other word is unproven.\n", listed(words, shownNames))
	}
	if len(c.UnplayedWords) > 0 {
		text += fmt.Sprintf("Words never played: %s.\n", listed(c.UnplayedWords, shownNames))
	}
	switch {
	case len(c.Unplayed) > 0 && c.Candidates:
		text += fmt.Sprintf("No candidate of %s that was played had these features, so they are unproven:\n", c.Set)
		for _, names := range c.byGroup {
			text += "  " + listed(names, shownOfGroup) + "\n"
		}
	case len(c.Unplayed) > 0:
		text += fmt.Sprintf("Actions of %s never played, and so unproven: %s.\n", c.Set, listed(c.Unplayed, shownNames))
	case !c.Candidates:
		text += fmt.Sprintf("Every action of %s was played.\n", c.Set)
	case len(c.UnplayedWords) == 0:
		text += fmt.Sprintf("Every kind of candidate of %s was played.\n", c.Set)
	}
	return text
}

func listed(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
