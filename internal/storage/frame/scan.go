package frame

import (
	"cmp"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

const (
	maxDepth         = 32
	defaultMaxValues = 1 << 20
)

// scan checks, without allocating, that body is exactly one msgpack value
// within the limits. The decoder trusts lengths and recurses without bound,
// so it may see only bodies that pass.
func (f Format) scan(body []byte) error {
	maxValues := int64(cmp.Or(f.MaxValues, defaultMaxValues))
	unread := [maxDepth + 1]int64{1} // the values left in each open list or map
	for depth, values := 0, int64(1); depth >= 0; {
		if unread[depth] == 0 {
			depth--
			continue
		}
		unread[depth]--
		size, children, ok := measure(body)
		if !ok || size+children > int64(len(body)) {
			return f.refuse(ErrDamaged, "its body is not whole msgpack")
		}
		body = body[size:]
		if children == 0 {
			continue
		}
		values += children
		if values > maxValues {
			return f.refuse(ErrTooLarge, "it holds more than %d values", maxValues)
		}
		depth++
		if depth > maxDepth {
			return f.refuse(ErrTooLarge, "it nests more than %d deep", maxDepth)
		}
		unread[depth] = children
	}
	if len(body) > 0 {
		return f.refuse(ErrDamaged, "bytes follow its value")
	}
	return nil
}

// layout says what follows a msgpack code: a big-endian count of countBytes,
// then fixedBytes, then bytes or child values in proportion to the count.
type layout struct{ countBytes, fixedBytes, bytesEach, childrenEach int64 }

var layouts = map[byte]layout{
	msgpcode.Nil: {}, msgpcode.False: {}, msgpcode.True: {},
	msgpcode.Uint8: {0, 1, 0, 0}, msgpcode.Uint16: {0, 2, 0, 0},
	msgpcode.Uint32: {0, 4, 0, 0}, msgpcode.Uint64: {0, 8, 0, 0},
	msgpcode.Int8: {0, 1, 0, 0}, msgpcode.Int16: {0, 2, 0, 0},
	msgpcode.Int32: {0, 4, 0, 0}, msgpcode.Int64: {0, 8, 0, 0},
	msgpcode.Float: {0, 4, 0, 0}, msgpcode.Double: {0, 8, 0, 0},
	msgpcode.Str8: {1, 0, 1, 0}, msgpcode.Str16: {2, 0, 1, 0}, msgpcode.Str32: {4, 0, 1, 0},
	msgpcode.Bin8: {1, 0, 1, 0}, msgpcode.Bin16: {2, 0, 1, 0}, msgpcode.Bin32: {4, 0, 1, 0},
	msgpcode.Ext8: {1, 1, 1, 0}, msgpcode.Ext16: {2, 1, 1, 0}, msgpcode.Ext32: {4, 1, 1, 0},
	msgpcode.FixExt1: {0, 2, 0, 0}, msgpcode.FixExt2: {0, 3, 0, 0}, msgpcode.FixExt4: {0, 5, 0, 0},
	msgpcode.FixExt8: {0, 9, 0, 0}, msgpcode.FixExt16: {0, 17, 0, 0},
	msgpcode.Array16: {2, 0, 0, 1}, msgpcode.Array32: {4, 0, 0, 1},
	msgpcode.Map16: {2, 0, 0, 2}, msgpcode.Map32: {4, 0, 0, 2},
}

// measure returns the bytes that the first value claims for itself, and the number of values inside it.
func measure(data []byte) (size, children int64, ok bool) {
	if len(data) == 0 {
		return 0, 0, false
	}
	switch code := data[0]; {
	case msgpcode.IsFixedNum(code):
		return 1, 0, true
	case msgpcode.IsFixedString(code):
		return 1 + int64(code&msgpcode.FixedStrMask), 0, true
	case msgpcode.IsFixedArray(code):
		return 1, int64(code & msgpcode.FixedArrayMask), true
	case msgpcode.IsFixedMap(code):
		return 1, 2 * int64(code&msgpcode.FixedMapMask), true
	}
	l, ok := layouts[data[0]]
	if !ok || 1+l.countBytes > int64(len(data)) {
		return 0, 0, false
	}
	var count int64
	for _, b := range data[1 : 1+l.countBytes] {
		count = count<<8 | int64(b)
	}
	return 1 + l.countBytes + l.fixedBytes + count*l.bytesEach, count * l.childrenEach, true
}
