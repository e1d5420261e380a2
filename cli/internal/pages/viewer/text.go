package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
)

// Text shows a terminal the game as it stood before a turn, as a player or
// Everyone knew it. Then come the answers, the bots' stderr and what the turn did.
func Text(r *replay.Replay, turn, player int) (string, error) {
	positions, err := positionsOf(r)
	if turn > len(positions) {
		if errors.As(err, new(*replay.Mismatch)) {
			err = fmt.Errorf("cannot reach turn %d: %w", turn, err)
		}
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Turn %d of %d, ", turn, len(r.Turns))
	switch name := terminal.Printable(r.Names[max(player, 0)]); {
	case r.IsDump():
		out.WriteString("as known to the bot that read it\n")
	case player == Everyone:
		fmt.Fprintf(&out, "from the side of player 0, %s\n", name)
	default:
		fmt.Fprintf(&out, "as known to player %d, %s\n", player, name)
	}
	d := drawingOf(r.Row, r.IsDump())
	out.WriteString(d.Picture(positions[turn-1], player))
	if !r.IsDump() {
		writeAnswers(&out, r, turn)
	}
	if turn < len(positions) {
		for i, event := range d.Events(positions[turn]) {
			if i == 0 {
				out.WriteString("\nwhat followed:\n")
			}
			writeIndented(&out, event.Text)
		}
	}
	return terminal.PrintableLines(out.String()), nil
}

func writeAnswers(out *strings.Builder, r *replay.Replay, turn int) {
	played := &r.Turns[turn-1]
	for p, name := range r.Names {
		who := fmt.Sprintf("player %d, %s,", p, terminal.Printable(name))
		switch {
		case !played.Moves(p):
			fmt.Fprintf(out, "\n%s waits\n", who)
		case turn <= r.Opening:
			fmt.Fprintf(out, "\n%s was given a random opening move:\n", who)
		default:
			fmt.Fprintf(out, "\n%s answered:\n", who)
		}
		writeIndented(out, strings.Join(played.Answers[p], "\n"))
		if turn == r.FaultTurn(p) {
			writeIndented(out, "(forfeits: "+r.Faults[p]+")")
		}
		if stderr := played.StderrOf(p); stderr != "" {
			out.WriteString("and wrote to stderr:\n")
			writeIndented(out, stderr)
		}
	}
}

func writeIndented(out *strings.Builder, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintf(out, "  %s\n", strings.TrimRight(line, " \r\n"))
	}
}

// Explanation shows a terminal what a search weighed.
func Explanation(advice *analysis.Advice) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for i, c := range advice.Candidates {
		if i == 0 || c.Key != advice.Candidates[i-1].Key {
			_, _ = fmt.Fprintf(table, "\n%s\n  order\tprior\t  tries\t  merit\taction\n", keyName(*advice.Set, c.Key))
		}
		chosen, merit := " ", "-"
		if c.Chosen {
			chosen = "*"
		}
		if c.Tries > 0 {
			merit = fmt.Sprintf("%+.3f", c.Merit)
		}
		_, _ = fmt.Fprintf(table, "%s %s\t%.4f\t%7d\t%7s\t%s\n",
			chosen, cmp.Or(c.Order, "-"), c.Prior, c.Tries, merit, c.ActionName)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if len(advice.Line) > 0 {
		fmt.Fprintf(&out, "\nexpected line: %s\n", lineText(advice.Line))
	}
	return terminal.PrintableLines(out.String())
}

// givenName is the feature set's own name for a decision, or "".
func givenName(set env.FeatureSet, key int) string {
	if set.KeyName == nil {
		return ""
	}
	return set.KeyName(key)
}

func keyName(set env.FeatureSet, key int) string {
	if name := givenName(set, key); name != "" {
		return name
	}
	if set.Units > 0 {
		return fmt.Sprint("unit ", key)
	}
	return fmt.Sprint("decision ", key)
}

// lineText puts the other players' moves in brackets.
func lineText(line []analysis.Move) string {
	var moves []string
	for _, move := range line {
		if move.Own {
			moves = append(moves, move.Name)
		} else {
			moves = append(moves, "("+move.Name+")")
		}
	}
	return strings.Join(moves, ", ")
}
