package features

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
)

// Set describes all that has been declared, for env.Encode.
func (l *Layout) Set() env.FeatureSet {
	set := env.FeatureSet{
		Name: l.Name, Units: l.Units, Inputs: l.inputs(),
		Candidate: l.Candidate.inputs(), MaxCandidates: l.MaxCandidates,
	}
	for action := 0; action < l.Actions.Size; action++ {
		set.Actions = append(set.Actions, l.Actions.label(action))
	}
	if l.Symmetries > 1 {
		set.Symmetries = l.symmetries
	}
	return set
}

func (g *Groups) inputs() env.Inputs {
	in := env.Inputs{Features: g.features, Values: g.values}
	for _, group := range g.list {
		names, about := &in.ValueNames, env.FeatureGroup{
			Name: group.name, Real: group.real, Start: group.Start, Size: group.size,
		}
		if !group.real {
			names, about.Most, about.Repeats = &in.FeatureNames, group.most, group.repeats
			in.MaxActive += group.most
		}
		in.Groups = append(in.Groups, about)
		group.each(func(places []int) { *names = append(*names, group.nameAt(places)) })
	}
	return in
}

// each visits the group's members in order, with their place on each axis.
func (g *Group) each(visit func(places []int)) {
	places := make([]int, len(g.axes))
	for member := 0; member < g.size; member++ {
		for i, rest := len(places)-1, member; i >= 0; i-- {
			places[i], rest = rest%g.axes[i].Size, rest/g.axes[i].Size
		}
		visit(places)
	}
}

func (g *Group) nameAt(places []int) string {
	labels := make([]any, len(places))
	for i, place := range places {
		labels[i] = g.axes[i].label(place)
	}
	if g.format == "" {
		return g.name + fmt.Sprintf(strings.Repeat("-%s", len(labels)), labels...)
	}
	return fmt.Sprintf(g.format, labels...)
}

func (a *Axis) label(place int) string {
	switch {
	case a.Label != nil:
		return a.Label(place)
	case a.edges == nil:
		return strconv.Itoa(a.first + place)
	case place == 0:
		return "<" + strconv.Itoa(a.edges[0])
	}
	return strconv.Itoa(a.edges[place-1]) + "+"
}

func (a *Axis) turn(symmetry, place int) int {
	if a.Turn == nil {
		return place
	}
	return a.Turn(symmetry, place)
}

func (l *Layout) symmetries() []env.Symmetry {
	all := make([]env.Symmetry, l.Symmetries)
	for i := range all {
		all[i] = env.Symmetry{Renumbering: l.renumber(i), Candidate: l.Candidate.renumber(i)}
		for action := 0; action < l.Actions.Size; action++ {
			all[i].Actions = append(all[i].Actions, uint16(l.Actions.turn(i, action)))
		}
	}
	return all
}

func (g *Groups) renumber(symmetry int) (r env.Renumbering) {
	for _, group := range g.list {
		group.each(func(places []int) {
			index, negated := 0, false
			for i, place := range places {
				axis := &group.axes[i]
				index = index*axis.Size + axis.turn(symmetry, place)
				negated = negated != (axis.Negates != nil && axis.Negates(symmetry, place))
			}
			if group.real {
				r.Values, r.Negated = append(r.Values, uint16(group.Start+index)), append(r.Negated, negated)
			} else {
				r.Features = append(r.Features, uint16(group.Start+index))
			}
		})
	}
	return r
}
