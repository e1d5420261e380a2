package frame

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5"
	"golang.org/x/sys/cpu"
)

// Number is a type that Raw can hold.
type Number interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// Raw is a slice stored as one msgpack bin of little-endian numbers, which is
// quick to decode, counts as one value, and is what numpy.frombuffer reads.
// A nil Raw is stored as nil.
type Raw[T Number] []T

// The usual kinds of Raw.
type (
	Floats  = Raw[float32]
	Int32s  = Raw[int32]
	Uint16s = Raw[uint16]
	Uint64s = Raw[uint64]
)

// EncodeMsgpack implements msgpack.CustomEncoder.
func (r Raw[T]) EncodeMsgpack(encoder *msgpack.Encoder) error {
	switch {
	case r == nil:
		return encoder.EncodeNil()
	case len(r) > 0 && !cpu.IsBigEndian: // the slice's own memory is then the encoding
		return encoder.EncodeBytes(unsafe.Slice((*byte)(unsafe.Pointer(&r[0])), len(r)*binary.Size(r[0])))
	}
	data, err := binary.Append([]byte{}, binary.LittleEndian, []T(r))
	if err != nil {
		return err
	}
	return encoder.EncodeBytes(data)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (r *Raw[T]) UnmarshalBinary(data []byte) error {
	size := binary.Size(T(0))
	if len(data)%size != 0 {
		return fmt.Errorf("%d bytes are not a whole number of %T", len(data), T(0))
	}
	*r = make([]T, len(data)/size)
	_, err := binary.Decode(data, binary.LittleEndian, []T(*r))
	return err
}
