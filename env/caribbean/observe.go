package caribbean

import "github.com/broadside/broadside/env/hex"

// This file has what the feature sets share.

// featureList collects active features. The count wraps, so writes need no bounds check.
type featureList struct {
	list [256]uint16
	n    uint8
}

func (f *featureList) add(feature int) {
	f.list[f.n] = uint16(feature)
	f.n++
}

func (f *featureList) addIf(on bool, feature int) {
	f.list[f.n] = uint16(feature)
	f.n += uint8(b2i(on))
}

// addWithin adds a place to a block if the block reaches that far, without a branch.
func (f *featureList) addWithin(block, place, limit int) {
	f.list[f.n] = uint16(block + place)
	f.n += uint8(uint32(place-limit) >> 31) // the sign bit is set just if place < limit
}

func (l *lookout) walls(c hex.Cell, h hex.Heading) int {
	return (atMost(c.Room(h), 5)*3+atMost((c.Room(l.turn(h, 1))+1)/2, 2))*3 + atMost((c.Room(l.turn(h, -1))+1)/2, 2)
}

// leadBuckets is finest near 0, where a single rum can decide the game.
var leadBuckets = func() (table [1024]uint8) {
	for i := range table {
		table[i] = leads / 2
		for _, edge := range [leads / 2]int{1, 2, 3, 5, 8, 11, 16, 21, 26, 31, 41, 51, 66, 81, 111, 151} {
			table[i] += uint8(b2i(i-512 >= edge) - b2i(512-i >= edge))
		}
	}
	return table
}()

func leadBucket(lead int) int { return int(leadBuckets[(lead+512)&1023]) }

var barrelsLeft = [8]int{0, 1, 2, 2, 3, 3, 3, 4}
