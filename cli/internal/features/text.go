package features

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/broadside/broadside/internal/terminal"
)

const legend = `
on: how often one of its features is on. loss: the score that is lost when the group is shuffled between
positions. reliance: the part of that loss that luck cannot explain. sway: how much of the policy then changes.
related: how much of the group the others predict. characters: what its weights take in a submission.
`

// mostNames is how many of a group's features a line names.
const mostNames = 6

// String is the report, as tables for a terminal.
func (r *Report) String() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) }
	line("%s in league %d: %d decisions in %d games against itself\n", r.FeatureSet, r.League, r.Decisions, r.Games)
	line("group\t size\t    on\treliance\t  loss (95%%)\t  sway\trelated\tcharacters")
	for _, g := range r.Groups {
		figures := "       -\t            -\t     -\t      -"
		if g.Varies {
			figures = fmt.Sprintf("%8.3f\t%+.3f ±%.3f\t%5.1f%%\t%6.0f%%", g.Reliance, g.Loss, g.Margin, 100*g.Sway, 100*g.Related)
		}
		line("%s\t%5d\t%5.1f%%\t%s\t%10d%s", g.label(), g.Size, 100*g.On, figures, g.Characters, g.note())
	}
	list := func(heading string, namesOf func(Group) []string) {
		for _, g := range r.Groups {
			if names := namesOf(g); len(names) > 0 {
				more := ""
				if len(names) > mostNames {
					more = fmt.Sprintf(" and %d more", len(names)-mostNames)
				}
				line("%s  %s\t%s%s", heading, g.label(), strings.Join(names[:min(len(names), mostNames)], " "), more)
				heading = ""
			}
		}
	}
	list("\nNever on:\n", func(g Group) []string { return g.NeverOn })
	list("\nAlways on:\n", func(g Group) []string { return g.AlwaysOn })
	_ = table.Flush() // a strings.Builder cannot fail
	return terminal.PrintableLines(out.String()) + legend
}

func (g Group) label() string {
	if g.Candidate {
		return g.Name + " (candidate)"
	}
	return g.Name
}

func (g Group) note() string {
	switch {
	case g.On == 0:
		return "  never on"
	case !g.Varies:
		return "  always the same"
	case g.LikeNoise():
		return "  no better than noise"
	}
	return ""
}
