package frame

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/broadside/broadside/internal/storage/atomicfile"
)

// Write sends v as one frame, in one call to w.
func (f Format) Write(w io.Writer, v any) error {
	data, err := f.Marshal(v)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// Read decodes the next frame of a stream, and reads no further. It returns
// io.EOF if the stream ends between frames. See Skipped for going on after an error.
func (f Format) Read(r io.Reader, v any) error {
	data, size, err := f.readHeader(r)
	if err != nil {
		return err
	}
	if tooLarge := f.checkSize(size); tooLarge != nil {
		if _, err := io.CopyN(io.Discard, r, size); err != nil && err != io.EOF {
			return err
		}
		return tooLarge
	}
	return f.readBody(data, io.LimitReader(r, size), v)
}

// Skipped reports whether Read passed over the whole of a frame that it
// refused, so that the next Read starts at the next frame.
func Skipped(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrNewer) || errors.Is(err, ErrTooLarge)
}

// WriteFile replaces a file atomically.
func (f Format) WriteFile(path string, v any) error {
	data, err := f.Marshal(v)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}

// ReadFile decodes a file that holds one frame. Its errors name the file.
func (f Format) ReadFile(path string, v any) error {
	err := f.readFile(path, v)
	if _, named := errors.AsType[*fs.PathError](err); err == nil || named {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (f Format) readFile(path string, v any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	data, size, err := f.readHeader(file)
	if err == io.EOF {
		return f.Unmarshal(nil, v)
	} else if err != nil {
		return err
	}
	if err := f.checkSize(size); err != nil {
		return err
	}
	return f.readBody(data, io.LimitReader(file, size+1), v) // one more shows trailing bytes
}

func (f Format) readHeader(r io.Reader) (header []byte, bodySize int64, err error) {
	header = make([]byte, HeaderSize)
	n, err := io.ReadFull(r, header)
	if err != nil && err != io.ErrUnexpectedEOF {
		return nil, 0, err
	}
	bodySize, err = f.bodySize(header[:n])
	return header, bodySize, err
}

// readBody takes memory as the bytes arrive, so a header alone cannot claim any.
func (f Format) readBody(header []byte, body io.Reader, v any) error {
	data, err := io.ReadAll(io.MultiReader(bytes.NewReader(header), body))
	if err != nil {
		return err
	}
	return f.Unmarshal(data, v)
}

// Kind recognises this format's files by their magic, so that a damaged one may still be replaced.
func (f Format) Kind() atomicfile.Kind {
	return atomicfile.Kind{
		Name:      "a Broadside " + f.Name,
		Recognise: func(old []byte) bool { return bytes.HasPrefix(old, []byte(f.Magic)) },
	}
}

// Writer sends frames from one reused buffer, for a sender that cannot afford a frame's worth of garbage each time.
// It trusts its values to be within the format's limits on number and depth.
type Writer struct {
	Format Format
	To     io.Writer
	buffer bytes.Buffer
}

// Write sends v as one frame, in one call to To. A msgpack.CustomEncoder within v writes to a *bytes.Buffer.
func (w *Writer) Write(v any) error {
	data, err := w.Format.encode(&w.buffer, v)
	if err == nil {
		_, err = w.To.Write(data)
	}
	return err
}
