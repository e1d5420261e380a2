package server

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/internal/storage/frame"
)

// output writes replies as frame.Format.Write does, but in one reused buffer,
// because collecting a batch's worth of garbage every step slows the server.
type output struct {
	to     io.Writer
	buffer bytes.Buffer
}

func (out *output) write(reply any) error {
	out.buffer.Reset()
	out.buffer.Write(make([]byte, frame.HeaderSize))
	encoder := msgpack.NewEncoder(&out.buffer)
	encoder.SetSortMapKeys(true)
	encoder.UseCompactInts(true)
	if err := encoder.Encode(reply); err != nil {
		return err
	}
	data := out.buffer.Bytes()
	size := len(data) - frame.HeaderSize
	if size > replyFormat.MaxSize {
		return fmt.Errorf("a reply of %d bytes is too large", size)
	}
	copy(data, replyFormat.Magic)
	binary.LittleEndian.PutUint32(data[4:], replyFormat.Version)
	binary.LittleEndian.PutUint32(data[8:], uint32(size))
	binary.LittleEndian.PutUint32(data[12:], checksum(data))
	_, err := out.to.Write(data)
	return err
}

// checksum is what belongs in a frame's header.
func checksum(data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(data[:12]), crc32.IEEETable, data[frame.HeaderSize:])
}

// array is a frame.Raw that is encoded in place in an output's buffer.
type array[T frame.Number] []T

func (a array[T]) EncodeMsgpack(encoder *msgpack.Encoder) error {
	size := len(a) * binary.Size(T(0))
	if err := encoder.EncodeBytesLen(size); err != nil {
		return err
	}
	var room []byte
	if buffer, ok := encoder.Writer().(*bytes.Buffer); ok {
		buffer.Grow(size)
		room = buffer.AvailableBuffer()
	}
	data, err := binary.Append(room, binary.LittleEndian, []T(a))
	if err == nil {
		_, err = encoder.Writer().Write(data)
	}
	return err
}

func (a *array[T]) UnmarshalBinary(data []byte) error {
	return (*frame.Raw[T])(a).UnmarshalBinary(data)
}
