package nn

// The first layer keeps four 16-bit lanes in a word, and unit u in lane u%4 of word u/4.
// Lanes are offset by laneMiddle, so their top bit means "on".
const (
	laneMiddle = 1 << 15
	laneTops   = 0x8000800080008000
)

// embedding is the first layer.
type embedding struct {
	bias  []uint64
	rows  []uint64 // one for each feature, and then one of zeros
	zeros uint16   // that last row
	// wide marks the rows of which eight could move a lane by over a quarter of its range. Most networks have none.
	wide []bool
}

// addToLane may add a negative number. That borrows from the next lane, and the offset pays it back.
func addToLane(row []uint64, unit int, n int64) { row[unit/4] += uint64(n) << (unit % 4 * 16) }

// sum sets out to the bias plus the features' rows.
func (l *embedding) sum(out []uint64, features []uint16) {
	copy(out, l.bias)
	// A lane in the middle half of its range has top bits that differ. From there it cannot wrap in one step.
	calm, rest := uint64(laneTops), features
	for ; len(rest) >= 8; rest = rest[8:] {
		calm &= addEight(out, l.rows, (*[8]uint16)(rest))
	}
	if z := l.zeros; len(rest) > 0 {
		last := [8]uint16{z, z, z, z, z, z, z, z}
		copy(last[:], rest)
		calm &= addEight(out, l.rows, &last)
	}
	if l.wide != nil {
		for _, f := range features {
			if l.wide[f] {
				calm = 0
			}
		}
	}
	if calm != laneTops {
		l.sumSlowly(out, features)
	}
}

// addEight takes as many rows as Go keeps in registers. In its result, a lane's
// top bit is set if that lane's top two bits differ in every word.
func addEight(out, rows []uint64, f *[8]uint16) uint64 {
	n, calm := len(out), uint64(laneTops)
	r0, r1, r2, r3 := rows[int(f[0])*n:][:n], rows[int(f[1])*n:][:n], rows[int(f[2])*n:][:n], rows[int(f[3])*n:][:n]
	r4, r5, r6, r7 := rows[int(f[4])*n:][:n], rows[int(f[5])*n:][:n], rows[int(f[6])*n:][:n], rows[int(f[7])*n:][:n]
	for i, w := range out {
		w += r0[i] + r1[i] + r2[i] + r3[i] + r4[i] + r5[i] + r6[i] + r7[i]
		out[i], calm = w, calm&(w^w<<1)
	}
	return calm
}

// sumSlowly adds up each unit apart, so that nothing wraps around, and clips it to its lane.
func (l *embedding) sumSlowly(out []uint64, features []uint16) {
	for unit := 0; unit < 4*len(out); unit++ {
		word, shift := unit/4, unit%4*16
		total := int64(uint16(l.bias[word] >> shift))
		for _, f := range features {
			total += int64(uint16((l.rows[int(f)*len(out)+word]+laneTops)>>shift)) - laneMiddle
		}
		if total < 0 {
			total = 0
		} else if total > 1<<16-1 {
			total = 1<<16 - 1
		}
		out[word] = out[word]&^(0xffff<<shift) | uint64(total)<<shift
	}
}
