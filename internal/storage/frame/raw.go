package frame

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/vmihailenco/msgpack/v5"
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

// EncodeMsgpack implements msgpack.CustomEncoder. Within a frame it encodes in place, and so leaves no garbage.
func (r Raw[T]) EncodeMsgpack(encoder *msgpack.Encoder) error {
	if r == nil {
		return encoder.EncodeNil()
	}
	size := len(r) * binary.Size(T(0))
	if err := encoder.EncodeBytesLen(size); err != nil {
		return err
	}
	var room []byte
	if buffer, ok := encoder.Writer().(*bytes.Buffer); ok {
		buffer.Grow(size)
		room = buffer.AvailableBuffer()
	}
	data, err := binary.Append(room, binary.LittleEndian, []T(r))
	if err == nil {
		_, err = encoder.Writer().Write(data)
	}
	return err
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
