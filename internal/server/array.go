package server

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/internal/storage/frame"
)

// array is a frame.Raw that is encoded straight from its memory, because
// converting a batch's numbers one by one costs a tenth of a step.
type array[T frame.Number] []T

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func (a array[T]) EncodeMsgpack(encoder *msgpack.Encoder) error {
	if len(a) == 0 || !littleEndian {
		data, err := frame.Raw[T](a).MarshalBinary()
		return errors.Join(err, encoder.EncodeBytes(data))
	}
	return encoder.EncodeBytes(unsafe.Slice((*byte)(unsafe.Pointer(&a[0])), len(a)*int(unsafe.Sizeof(a[0]))))
}

func (a *array[T]) UnmarshalBinary(data []byte) error {
	return (*frame.Raw[T])(a).UnmarshalBinary(data)
}
