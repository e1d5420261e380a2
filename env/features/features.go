// Package features declares a feature set once, and gives its offsets, names, buckets, bounds and symmetries.
//
//	var (
//		layout = features.Layout{Name: "tower/1", Units: 1, Actions: features.Labels("wait", "up", "down")}
//		floor  = layout.Flags("floor", features.Labels("own", "enemy"), features.Count(20))
//		fuel   = layout.Flags("fuel", features.Buckets(1, 5, 20))
//		speed  = layout.Values("speed")
//	)
//
// An encoder's Observe then calls floor.On(&obs.Facts, 0, s.Floor) or speed.Set(&obs.Facts, s.Speed/100).
// Groups are numbered in the order of their declaration, so a trained set must not be reordered.
package features

import "github.com/broadside/broadside/env"

// Layout is a feature set under construction. Its fields are those of env.FeatureSet.
type Layout struct {
	Name  string
	Units int
	// A set has either fixed Actions, or candidates with groups of their own.
	Actions       Axis
	MaxCandidates int
	// Symmetries is how many there are, counting the one that changes nothing. Each Axis says what they do to it.
	Symmetries int

	// Groups has the position's groups, and Candidate each candidate's.
	Groups
	Candidate Groups
}

// Groups hands out the numbers of features and of values.
type Groups struct {
	features, values int
	list             []*Group
}

// Group is a table of binary features or of real values, with one for each combination of its axes.
type Group struct {
	// Start is the number of its first feature or value. The last axis changes fastest.
	Start int

	name, format  string
	axes          []Axis
	offsets       [][2 * common]int32 // that each axis adds for the numbers from -common
	real          bool
	size          int
	most, repeats int
}

// Numbers nearer to 0 than this are looked up, which is several times as fast as placing them.
const common = 128

// Flags declares binary features. By default, one is on for each combination of all axes but the last.
func (g *Groups) Flags(name string, axes ...Axis) *Group { return g.add(name, axes, &g.features) }

// Values declares real values, which should be scaled to about -1 to 1.
func (g *Groups) Values(name string, axes ...Axis) *Group {
	group := g.add(name, axes, &g.values)
	group.real = true
	return group
}

func (g *Groups) add(name string, axes []Axis, count *int) *Group {
	group := &Group{Start: *count, name: name, axes: axes, size: 1, most: 1, repeats: 1}
	for _, axis := range axes {
		group.most = group.size
		group.size *= axis.Size
	}
	group.offsets = make([][2 * common]int32, len(axes))
	for i := range axes {
		for n := range group.offsets[i] {
			group.offsets[i][n] = int32(group.offset(i, n-common))
		}
	}
	*count += group.size
	g.list = append(g.list, group)
	return group
}

// Most says that up to n different features of the group are on at once.
func (g *Group) Most(n int) *Group {
	g.most = n
	return g
}

// Counting says that the group is turned on up to n times, and that one feature may take them all.
func (g *Group) Counting(n int) *Group {
	g.most, g.repeats = n, n
	return g
}

// Named sets the names of the group's members, as a format with a %s for each axis.
// By default they are the group's name and the axes' labels, joined by dashes.
func (g *Group) Named(format string) *Group {
	g.format = format
	return g
}

// On turns on the feature at a number on each axis.
func (g *Group) On(facts *env.Facts, at ...int) {
	facts.Features = append(facts.Features, uint16(g.index(at)))
}

// Set sets the value at a number on each axis.
func (g *Group) Set(facts *env.Facts, value float32, at ...int) { facts.Values[g.index(at)] = value }

func (g *Group) index(at []int) int {
	if len(at) != len(g.axes) {
		panic("the feature group " + g.name + " needs one number for each of its axes")
	}
	index, offsets := g.Start, g.offsets[:len(at)]
	for i, n := range at {
		if uint(n+common) < 2*common {
			index += int(offsets[i][n+common])
		} else {
			index += g.offset(i, n)
		}
	}
	return index
}

func (g *Group) offset(axis, n int) int {
	offset := g.axes[axis].place(n)
	for i := axis + 1; i < len(g.axes); i++ {
		offset *= g.axes[i].Size
	}
	return offset
}
