package caribbean

import "github.com/broadside/broadside/env/hex"

// A place numbers an offset as a ship sees it: ring by ring, anticlockwise from
// dead ahead, exact to distance 5 and then in 3 bands of 12 sectors. These are
// the numbers of places within each distance.
const (
	within2 = 19
	within3 = 37
	within4 = 61
	within5 = 91
	places  = within5 + 3*12
	// A zone is coarser than a place: one of 5 bands by 6 sectors.
	zones = 5 * 6
)

// frame maps offsets to places, for one heading, mirrored or not.
type frame [hex.Offsets]uint8

var frames, zoneOf, toStarboard = buildFrames()

func (f *frame) place(offset hex.Cell) int { return int(f[offset.OffsetIndex()]) }
func (f *frame) zone(offset hex.Cell) int  { return int(zoneOf[f[offset.OffsetIndex()]]) }

func buildFrames() (all *[2][6]frame, zone [256]uint8, starboard [256]bool) {
	all = new([2][6]frame)
	hex.EachOffset(func(dq, dr int) {
		index, d := hex.Offset(dq, dr).OffsetIndex(), hex.Length(dq, dr)
		if d == 0 {
			return
		}
		ring, along := 6*d, 0
		for ; dq != d || dr == -d; along += d {
			dq, dr = -dr, dq+dr // a sixth of a turn clockwise
		}
		along -= dr
		band := atMost((d+1)/3, 3) + b2i(d > 10)
		for h := 0; h < 6; h++ {
			k := (along - h*d + ring) % ring
			for mirrored, k := range [2]int{k, (ring - k) % ring} {
				place, sector := 1+3*d*(d-1)+k, (2*k+d)/(2*d)%6
				if d > 5 {
					twelfth := (4*k + d) / (2 * d) % 12
					place, sector = within5+12*(band-2)+twelfth, (twelfth+1)/2%6
					k = twelfth * d / 2
				}
				all[mirrored][h][index] = uint8(place)
				zone[place], starboard[place] = uint8(6*band+sector), k > 3*d
			}
		}
	})
	return all, zone, starboard
}

// lookout is what both the features and the actions need to know of a ship's enemies.
type lookout struct {
	ship    *Ship
	origin  hex.Cell // where the ship will be if it waits; most of what it sees is measured from here
	enemies [FleetSize]*Ship
	slots   [FleetSize]int      // theirs
	offsets [FleetSize]hex.Cell // from origin to where they will be if they wait
	count   int
	// mirrored is 1 if the nearest enemy is to starboard. The ship then sees
	// everything in a mirror, so the network has half as much to learn.
	mirrored int
}

// look finds a ship's enemies, nearest first.
func (l *lookout) look(s *State, slot int) {
	l.ship = &s.Ships[slot]
	l.origin = l.ship.Coast(1)
	// A key sorts by distance and then by slot, and carries the offset. Three need no branch to sort.
	const none = 1 << 30
	a, b, c := none, none, none
	first := FleetSize * b2i(slot < FleetSize)
	for i := first; i < first+FleetSize; i++ {
		if s.Ships[i].Afloat {
			offset := s.Ships[i].Coast(1) - l.origin
			key := hex.Distance(offset, 0)<<19 | i<<16 | int(uint16(offset))
			a, b, c = atMost(a, key), clamp(key, a, b), clamp(key, b, c)
			l.count++
		}
	}
	for rank, key := range [FleetSize]int{a, b, c} {
		l.slots[rank], l.offsets[rank], l.enemies[rank] = key>>16&7, hex.Cell(key), &s.Ships[key>>16&7]
	}
	l.mirrored = b2i(toStarboard[frames[0][l.ship.Heading].place(l.offsets[0])])
}

// turn turns a heading n sixths to port, or to starboard in the mirror.
func (l *lookout) turn(h hex.Heading, n int) hex.Heading { return h.Turn(n - 2*n*l.mirrored) }

// nearestBarrel returns the barrel nearest c. There must be one.
func (s *State) nearestBarrel(c hex.Cell) Barrel {
	best := 1 << 16
	for i, b := range s.Barrels() {
		best = atMost(best, hex.Distance(c, b.Cell)<<8|i)
	}
	return s.barrels[best&255]
}

func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}
