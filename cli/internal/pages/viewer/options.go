package viewer

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/broadside/broadside/cli/internal/pages/analysis"
)

// With more options than this, a unit's unlikely and untried ones are left out of the page.
const (
	allOptions  = 81
	leastChance = 0.001
)

// option is an order, with what the model and the search made of it.
type option struct {
	analysis.Option
	judged, only bool
	tries        int
	merit        float64
}

// MarshalJSON writes a list, as options are most of a page: see options.js.
func (o option) MarshalJSON() ([]byte, error) {
	fields := []any{o.Order, o.Name, nil, o.Actions}
	if o.judged {
		fields[2] = rounded(o.Chance)
		if !o.only && fields[2] == 1.0 { // rounding must not make it a certainty
			fields[2] = 0.9999
		}
	}
	if o.tries > 0 {
		fields = append(fields, o.tries, rounded(o.merit))
	}
	return json.Marshal(fields)
}

// listOptions sets the search's candidates beside the model's options.
func (u *unit) listOptions(options []analysis.Option, weighed []analysis.Candidate) {
	for _, o := range options {
		u.Options = append(u.Options, option{Option: o, judged: true, only: len(options) == 1})
	}
	for _, c := range weighed {
		i := slices.IndexFunc(u.Options, func(o option) bool { return o.Choice == c.Choice })
		if i < 0 {
			i, u.Options = len(u.Options), append(u.Options, option{Option: analysis.Option{Choice: c.Choice}})
		}
		if o := &u.Options[i]; c.Tries > 0 {
			if o.tries == 0 { // the best comes first
				o.merit = c.Merit
			}
			o.tries += c.Tries
		}
	}
	slices.SortStableFunc(u.Options, func(a, b option) int {
		return cmp.Or(b.tries-a.tries, cmp.Compare(b.Chance, a.Chance))
	})
	if i := slices.IndexFunc(u.Options, func(o option) bool { return o.tries > 0 && o.String() == u.Asked }); i > 0 {
		u.Options = slices.Concat(u.Options[i:i+1], u.Options[:i], u.Options[i+1:]) // a search's choice leads
	}
	if len(u.Options) > allOptions {
		u.Options = slices.DeleteFunc(u.Options, func(o option) bool {
			return o.Chance < leastChance && o.tries == 0 && o.String() != u.Played
		})
	}
}
