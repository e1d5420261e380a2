package plane

import "math/bits"

// MaxCrowd is the most discs that a Crowd holds.
const MaxCrowd = 32

// Wall stands for the second disc of a collision with the wall.
const Wall = -1

// margin widens every test that rules a collision out, by far more than any rounding error in Meets or Leaves.
const margin = 1.001

// Crowd finds the collisions among discs, one at a time. It gives what a search of all pairs would, to the last bit,
// but remembers which pairs cannot meet in the time that is left. The zero value is empty.
type Crowd struct {
	count int
	discs [MaxCrowd]*Disc
	walls [MaxCrowd]float64
	paths [MaxCrowd]path
	// later has a bit for each later disc that one may meet, and its own bit if it may meet its wall.
	later [MaxCrowd]uint32
	busy  uint32 // has a bit for each disc whose later is not 0, and perhaps some more
}

// path is a circle that holds all that a disc will sweep over.
type path struct{ x, y, radius float64 }

// Add takes in a disc that will move for a time, inside a round wall about the origin or with a wall of Never.
// Discs are numbered from 0 in the order that they are added.
func (c *Crowd) Add(d *Disc, wall, time float64) {
	c.discs[c.count], c.walls[c.count] = d, wall
	c.count++
	c.pairUp(c.count-1, c.count-1, time)
}

// Update must be called when disc i has changed its velocity or jumped, with the time that is left.
func (c *Crowd) Update(i int, time float64) {
	c.Remove(i)
	c.pairUp(i, c.count, time)
}

// Remove takes disc i out. The others keep their numbers.
func (c *Crowd) Remove(i int) {
	bit := uint32(1) << i
	for busy := c.busy; busy != 0; busy &= busy - 1 {
		c.later[bits.TrailingZeros32(busy)%MaxCrowd] &^= bit
	}
	c.later[i], c.paths[i] = 0, path{x: Never}
	c.busy &^= bit
}

// pairUp lists what disc i may meet, among the first count.
func (c *Crowd) pairUp(i, count int, time float64) {
	d := c.discs[i]
	centre, radius := d.At(time/2), (d.Radius+d.Vel.Len()*time/2)*margin
	for near := crossed(c.paths[:count], centre, radius); near != 0; near &= near - 1 {
		if j := bits.TrailingZeros32(near); d.nears(c.discs[j], time) {
			c.pair(i, j)
		}
	}
	c.paths[i] = path{centre.X, centre.Y, radius}
	// A straight path is farthest from the origin at one of its ends.
	room := c.walls[i]/margin - d.Radius
	if d.Pos.Square() >= room*room || d.At(time).Square() >= room*room || room <= 0 {
		c.pair(i, i)
	}
}

func (c *Crowd) pair(i, j int) {
	if j < i {
		i, j = j, i
	}
	c.later[i] |= 1 << j
	c.busy |= 1 << i
}

// crossed has a bit for each path that overlaps a circle. This is the inner loop, so it is written to need no branch.
func crossed(paths []path, centre Vec, radius float64) (set uint32) {
	for i := len(paths) - 1; i >= 0; i-- {
		p := &paths[i]
		x, y, reach := p.x-centre.X, p.y-centre.Y, p.radius+radius
		var bit uint32
		if x*x+y*y <= reach*reach {
			bit = 1
		}
		set += set + bit
	}
	return set
}

// nears reports whether two discs touch within a time, or come within the margin of it.
func (d *Disc) nears(other *Disc, time float64) bool {
	apart, closing, reach := d.Pos.Sub(other.Pos), d.Vel.Sub(other.Vel), (d.Radius+other.Radius)*margin
	if gain, speed := -apart.Dot(closing), closing.Square(); gain <= 0 {
		time = 0
	} else if gain < speed*time {
		time = gain / speed
	}
	return apart.Add(closing.Scale(time)).Square() <= reach*reach
}

// Next returns the first collision, and the time until it. If none comes in the time that is left, that is
// later than its end, and may be Never. A tie goes to the lowest first disc, then to its wall, then to the lowest second.
func (c *Crowd) Next() (first, second int, soonest float64) {
	soonest = Never
	for busy := c.busy; busy != 0; busy &= busy - 1 {
		i := bits.TrailingZeros32(busy)
		for later := c.later[i]; later != 0; later &= later - 1 {
			// Times are worked out afresh, as their last bits depend on where the discs are now.
			j, time := bits.TrailingZeros32(later), Never
			if j == i {
				j, time = Wall, c.discs[i].Leaves(c.walls[i])
			} else {
				time = c.discs[i].Meets(c.discs[j])
			}
			if time < soonest {
				first, second, soonest = i, j, time
			}
		}
	}
	return first, second, soonest
}

// Advance moves every disc on for a time, even those that have been removed.
func (c *Crowd) Advance(time float64) {
	for _, d := range c.discs[:c.count] {
		d.Pos = d.At(time)
	}
}
