package viewer

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/terminal"
	"github.com/broadside/broadside/models"
)

// Features shows a terminal what the network reads for each decision of a turn, for one player
// or Everyone. The feature set is the model's, or the game's default if that is nil.
func Features(r *replay.Replay, model *models.Model, turn, player int) (string, error) {
	judge, err := analysis.NewJudge(r.Row.Spec, model)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) }
	line("Turn %d of %d, in the feature set %s", turn, len(r.Turns), judge.Set.Name)
	for p, name := range r.Names {
		if player != Everyone && p != player || !r.Turns[turn-1].Moves(p) {
			continue
		}
		opinions, err := judge.Opinions(r, p, nil)
		if err != nil {
			return "", err
		}
		if opinions[turn-1] == nil {
			_, err := r.Play(nil)
			return "", fmt.Errorf("cannot reach turn %d: %w", turn, err)
		}
		who, decisions := fmt.Sprintf("player %d, %s,", p, terminal.Printable(name)), opinions[turn-1].Played.Decisions
		if len(decisions) == 0 {
			line("\n%s has no decision to take", who)
		}
		for _, d := range decisions {
			line("\n%s %s", who, strings.TrimSuffix(keyName(judge.Set, d.Key)+": "+d.Order, ": "))
			for _, row := range factRows(judge.Set, d) {
				line("  %s\t%s", row[0], row[1])
			}
			if judge.Set.MaxCandidates > 0 {
				line("  candidates:")
			} else {
				line("  legal actions:")
			}
			for _, row := range actionRows(judge.Set, d) {
				line("    %s\t%s", row[0], row[1])
			}
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return terminal.PrintableLines(out.String()), nil
}

// factRows has each group's name, and its features that are on or its values.
func factRows(set env.FeatureSet, d analysis.Decision) (rows [][2]string) {
	for _, group := range set.Groups {
		names := analysis.FactNames(set.Inputs, group, d.Seen.Facts)
		rows = append(rows, [2]string{group.Name, cmp.Or(strings.Join(names, " "), "-")})
	}
	return rows
}

// actionRows has each action's order, with the model's probability, and its name or its facts.
func actionRows(set env.FeatureSet, d analysis.Decision) (rows [][2]string) {
	for i, choice := range d.Choices {
		order := cmp.Or(choice.Order, "-")
		if d.Chances != nil {
			order += fmt.Sprintf(" (%.0f%%)", 100*d.Chances[i])
		}
		rows = append(rows, [2]string{order, analysis.ActionName(set, &d.Seen, i)})
	}
	return rows
}

// featureBudget is how many bytes of a page the features may take, before they are spelt in base64.
const featureBudget = 600 << 10

// sights has the rows of every decision, under "FRAME.PLAYER.KEY". The page lists fixed actions elsewhere.
type sights map[string]sight

type sight struct {
	Facts      [][2]string `json:"facts"`
	Candidates [][2]string `json:"candidates,omitempty"`
}

func (all sights) add(frame, player int, set env.FeatureSet, d analysis.Decision) {
	s := sight{Facts: factRows(set, d)}
	if set.MaxCandidates > 0 {
		s.Candidates = actionRows(set, d)
	}
	all[fmt.Sprintf("%d.%d.%d", frame, player, d.Key)] = s
}

// pack compresses the features, which a page opens only on demand. To keep within a budget it
// leaves out the candidates' and then all, and reports that it is not whole.
func (all sights) pack(budget int) (packed []byte, whole bool) {
	for _, whole := range []bool{true, false} {
		var out bytes.Buffer
		zip := gzip.NewWriter(&out)
		_ = json.NewEncoder(zip).Encode(all) // neither strings nor a buffer can fail
		_ = zip.Close()
		if out.Len() <= budget {
			return out.Bytes(), whole
		}
		for key, s := range all {
			all[key] = sight{Facts: s.Facts}
		}
	}
	return nil, false
}
