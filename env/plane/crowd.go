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
type path struct {
	centre Vec
	radius float64
}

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
	own := uint32(1) << i
	for busy := c.busy; busy != 0; busy &= busy - 1 {
		c.later[bits.TrailingZeros32(busy)%MaxCrowd] &^= own
	}
	c.later[i], c.paths[i] = 0, path{centre: Vec{X: Never}}
	c.busy &^= own
}

// pairUp lists what disc i may meet, among the first count. Most of a turn's time goes here,
// and which pairs pass is hard for a processor to foresee, so the tests give bits and do not branch.
func (c *Crowd) pairUp(i, count int, time float64) {
	d, own := c.discs[i], uint32(1)<<(i%MaxCrowd)
	centre, radius := d.At(time/2), (d.Radius+d.Vel.Len()*time/2)*margin
	var crossed, met uint32
	for paths, j := c.paths[:count], count-1; j >= 0; j-- {
		p := &paths[j]
		reach := p.radius + radius
		crossed += crossed + bit(p.centre.Sub(centre).Square() <= reach*reach)
	}
	c.paths[i] = path{centre, radius}
	for ; crossed != 0; crossed &= crossed - 1 {
		j := bits.TrailingZeros32(crossed) % MaxCrowd
		nears := -d.nears(c.discs[j], time) // all ones, or 0
		met |= nears & (1 << j)
		c.later[j] |= nears & own & -(1 << j)
	}
	// A straight path is farthest from the origin at one of its ends.
	room := c.walls[i]*(1/margin) - d.Radius
	met |= own * (bit(d.Pos.Square() >= room*room) | bit(d.At(time).Square() >= room*room) | bit(room <= 0))
	c.later[i] = met & -own // that keeps its own bit and those above
	c.busy |= met&(own-1) | own*bit(met >= own)
}

func bit(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

// nears is 1 if two discs come within the margin of touching: now, after a time, or where they pass in between.
func (d *Disc) nears(other *Disc, time float64) uint32 {
	apart, closing, reach := d.Pos.Sub(other.Pos), d.Vel.Sub(other.Vel), (d.Radius+other.Radius)*margin
	gap, gain, speed := apart.Square()-reach*reach, -apart.Dot(closing), closing.Square()
	passes := bit(gain > 0) & bit(gain < speed*time) & bit(gap*speed <= gain*gain)
	return bit(gap <= 0) | bit(gap <= (2*gain-speed*time)*time) | passes
}

// Next returns the first collision, and the time until it. If none comes in the time that is left, that is
// later than its end, and may be Never. A tie goes to the lowest first disc, then to its wall, then to the lowest second.
func (c *Crowd) Next() (first, second int, soonest float64) {
	soonest = Never
	for busy := c.busy; busy != 0; busy &= busy - 1 {
		i := bits.TrailingZeros32(busy)
		for later := c.later[i]; later != 0; later &= later - 1 {
			// Times are worked out afresh, as their last bits depend on where the discs are now.
			var time float64
			j := bits.TrailingZeros32(later)
			if j == i {
				j, time = Wall, c.discs[i].Leaves(c.walls[i])
			} else {
				time = c.discs[i].Meets(c.discs[j])
			}
			if time == 0 {
				return i, j, 0
			} else if time < soonest {
				first, second, soonest = i, j, time
			}
		}
	}
	return first, second, soonest
}

// Advance moves every disc on for a time, even those that have been removed.
func (c *Crowd) Advance(time float64) {
	if time == 0 {
		return
	}
	for _, d := range c.discs[:c.count] {
		d.Pos = d.At(time)
	}
}
