// Package frame wraps msgpack files and messages so that damaged, foreign or
// hostile input is refused quickly and by name.
//
// A frame is a 16-byte header and a msgpack body. The header holds a 4-byte
// magic, then three little-endian uint32s: the version, the body's length, and
// the CRC-32 (IEEE) of the first 12 bytes followed by the body.
package frame

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/vmihailenco/msgpack/v5"
)

// HeaderSize is the number of bytes before the body.
const HeaderSize = 16

// Why a frame was refused. Test for them with errors.Is.
var (
	ErrForeign  = errors.New("not a Broadside")
	ErrCut      = errors.New("cut short")
	ErrDamaged  = errors.New("damaged")
	ErrNewer    = errors.New("from a newer Broadside")
	ErrTooLarge = errors.New("too large")
)

// Format is one kind of file or message.
type Format struct {
	Name    string // as errors call it, such as "checkpoint"
	Magic   string // 4 bytes
	Version uint32 // the one written; earlier ones are read too
	MaxSize int    // of the body, in bytes
	// MaxValues bounds the msgpack values in a body, because one byte can
	// decode into a whole struct. A Raw counts once. Zero means 2²⁰.
	MaxValues int
}

// Marshal returns v in a frame. It refuses what Unmarshal would refuse.
func (f Format) Marshal(v any) ([]byte, error) {
	data, err := f.encode(bytes.NewBuffer(make([]byte, 0, 512)), v)
	if err != nil {
		return nil, err
	}
	if err := f.scan(data[HeaderSize:]); err != nil {
		return nil, err
	}
	return data, nil
}

// encode replaces a buffer's contents with v in a frame.
func (f Format) encode(buffer *bytes.Buffer, v any) ([]byte, error) {
	buffer.Reset()
	buffer.Write(make([]byte, HeaderSize))
	encoder := msgpack.NewEncoder(buffer)
	encoder.SetSortMapKeys(true)
	encoder.UseCompactInts(true)
	if err := encoder.Encode(v); err != nil {
		return nil, fmt.Errorf("encoding the %s: %w", f.Name, err)
	}
	data := buffer.Bytes()
	if err := f.checkSize(int64(len(data) - HeaderSize)); err != nil {
		return nil, err
	}
	f.seal(data)
	return data, nil
}

// seal fills in the header of a frame whose body is in place.
func (f Format) seal(data []byte) {
	copy(data, f.Magic)
	binary.LittleEndian.PutUint32(data[4:], f.Version)
	binary.LittleEndian.PutUint32(data[8:], uint32(len(data)-HeaderSize))
	binary.LittleEndian.PutUint32(data[12:], checksum(data))
}

func checksum(data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(data[:12]), crc32.IEEETable, data[HeaderSize:])
}

// BodySize is the length that a whole header claims for its body.
func BodySize(header []byte) int64 { return int64(binary.LittleEndian.Uint32(header[8:])) }

// Version is the format's version in a whole header.
func Version(header []byte) uint32 { return binary.LittleEndian.Uint32(header[4:]) }

// Intact reports whether data is one frame whose checksum matches, whatever its magic and its body say.
func Intact(data []byte) bool {
	return len(data) >= HeaderSize && checksum(data) == binary.LittleEndian.Uint32(data[12:])
}

// Unmarshal decodes exactly one frame into v, which keeps no reference to data.
func (f Format) Unmarshal(data []byte, v any) error {
	size, err := f.bodySize(data)
	if err != nil {
		return err
	}
	if err := f.checkSize(size); err != nil {
		return err
	}
	body, version := data[HeaderSize:], Version(data)
	switch {
	case int64(len(body)) < size:
		return f.refuse(ErrCut, "%d of %d bytes", len(data), HeaderSize+size)
	case int64(len(body)) > size:
		return f.refuse(ErrDamaged, "bytes follow its end")
	case !Intact(data):
		return f.refuse(ErrDamaged, "its checksum does not match")
	case version == 0:
		return f.refuse(ErrDamaged, "there is no format 0")
	case version > f.Version:
		return f.refuse(ErrNewer, "it has format %d, and this one reads up to %d", version, f.Version)
	}
	if err := f.scan(body); err != nil {
		return err
	}
	return f.decode(body, v)
}

func (f Format) decode(body []byte, v any) (err error) {
	// The library panics on some bodies that do not suit v, such as a list as a map's key.
	defer func() {
		if cause := recover(); cause != nil {
			err = f.refuse(ErrDamaged, "%.200v", cause)
		}
	}()
	if err := msgpack.Unmarshal(body, v); err != nil {
		return f.refuse(ErrDamaged, "%.200v", err)
	}
	return nil
}

// bodySize reads the header at the start of data.
func (f Format) bodySize(data []byte) (int64, error) {
	switch n := min(len(data), len(f.Magic)); {
	case string(data[:n]) != f.Magic[:n]:
		return 0, fmt.Errorf("%w %s: it starts with %q, not %q", ErrForeign, f.Name, data[:n], f.Magic)
	case n == 0:
		return 0, f.refuse(ErrCut, "it is empty")
	case len(data) < HeaderSize:
		return 0, f.refuse(ErrCut, "it ends inside its header")
	}
	return BodySize(data), nil
}

func (f Format) checkSize(size int64) error {
	if size > int64(f.MaxSize) {
		return f.refuse(ErrTooLarge, "%d bytes, and the limit is %d", size, f.MaxSize)
	}
	return nil
}

func (f Format) refuse(why error, detail string, args ...any) error {
	return fmt.Errorf("the %s is %w: %s", f.Name, why, fmt.Sprintf(detail, args...))
}
