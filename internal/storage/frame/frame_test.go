package frame

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"math"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/quick"
	"time"

	"github.com/vmihailenco/msgpack/v5"
)

var note = Format{Name: "note", Magic: "NOTE", Version: 2, MaxSize: 1 << 17, MaxValues: 1000}

type sample struct {
	Text   string
	Count  int64
	Floats Floats
	Shorts Uint16s
	Bytes  Raw[uint8]
	Lists  [][]int
	Table  map[string]bool
}

func marshal(t testing.TB, f Format, v any) []byte {
	t.Helper()
	data, err := f.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sealed frames any bytes as a body.
func sealed(f Format, body ...byte) []byte {
	data := append(make([]byte, HeaderSize), body...)
	f.seal(data)
	return data
}

func TestTheLayoutIsFixed(t *testing.T) {
	// From Python: head = b"NOTE" + struct.pack("<II", 2, len(body)), then zlib.crc32(head + body).
	const want = "4e4f5445020000000a00000064e9ba42c4080000803f000000c0"
	if got := hex.EncodeToString(marshal(t, note, Floats{1, -2})); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRoundTrip(t *testing.T) {
	roomy := note
	roomy.MaxValues = 0
	same := func(want sample) bool {
		var got sample
		return roomy.Unmarshal(marshal(t, roomy, want), &got) == nil && reflect.DeepEqual(got, want)
	}
	if err := quick.Check(same, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
	if !same(sample{}) || !same(sample{Floats: Floats{}, Text: strings.Repeat("x", math.MaxUint16+1)}) {
		t.Error("nil, empty or long values changed")
	}
}

func TestEveryCutAndFlippedBitIsRefused(t *testing.T) {
	data := marshal(t, note, sample{Text: "rum", Floats: Floats{1, 2}})
	for n := range data {
		if err := note.Unmarshal(data[:n], new(sample)); !errors.Is(err, ErrCut) {
			t.Errorf("cut to %d bytes: got %v", n, err)
		}
		for bit := range 8 {
			flipped := slices.Clone(data)
			flipped[n] ^= 1 << bit
			if err := note.Unmarshal(flipped, new(sample)); err == nil || errors.Is(err, ErrNewer) {
				t.Errorf("bit %d of byte %d flipped: got %v", bit, n, err)
			}
		}
	}
}

type refusal struct {
	name string
	data []byte
	why  error
}

// skippable are whole frames that must be refused.
func skippable() []refusal {
	const null, listOfOne = 0xc0, 0x91
	badSum := sealed(note, null)
	badSum[12]++
	return []refusal{
		{"checksum", badSum, ErrDamaged},
		{"newer", sealed(Format{Magic: note.Magic, Version: 3}, null), ErrNewer},
		{"version 0", sealed(Format{Magic: note.Magic}, null), ErrDamaged},
		{"oversized", sealed(note, make([]byte, note.MaxSize+1)...), ErrTooLarge},
		{"no body", sealed(note), ErrDamaged},
		{"two values", sealed(note, null, null), ErrDamaged},
		{"unused code", sealed(note, 0xc1), ErrDamaged},
		{"wrong type", sealed(note, 0xa1, 'x'), ErrDamaged},
		{"huge list", sealed(note, 0xdd, 0xff, 0xff, 0xff, 0xff), ErrDamaged},
		{"huge map", sealed(note, 0xdf, 0xff, 0xff, 0xff, 0xff), ErrDamaged},
		{"huge string", sealed(note, 0xdb, 0xff, 0xff, 0xff, 0xff), ErrDamaged},
		{"deep", sealed(note, append(bytes.Repeat([]byte{listOfOne}, maxDepth+1), null)...), ErrTooLarge},
		{"many values", sealed(note, append([]byte{0xdc, 4, 0}, make([]byte, 1024)...)...), ErrTooLarge},
		{"ragged floats", sealed(note, []byte("\x81\xa6Floats\xc4\x03abc")...), ErrDamaged},
	}
}

func TestRefusalsNameTheCauseAndTheFile(t *testing.T) {
	good, path := marshal(t, note, sample{}), filepath.Join(t.TempDir(), "file")
	for _, c := range append(skippable(),
		refusal{"empty", nil, ErrCut},
		refusal{"cut header", good[:9], ErrCut},
		refusal{"cut body", good[:len(good)-1], ErrCut},
		refusal{"trailing", append(slices.Clone(good), 0), ErrDamaged},
		refusal{"foreign", []byte("PK\x03\x04 and then a whole zip file"), ErrForeign},
		refusal{"short and foreign", []byte("{}"), ErrForeign},
	) {
		if err := note.Unmarshal(c.data, new(sample)); !errors.Is(err, c.why) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.why)
		}
		if err := os.WriteFile(path, c.data, 0o666); err != nil {
			t.Fatal(err)
		}
		if err := note.ReadFile(path, new(sample)); !errors.Is(err, c.why) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s as a file: got %v, want %v", c.name, err, c.why)
		}
	}
}

func TestFiles(t *testing.T) {
	path, older := filepath.Join(t.TempDir(), "file"), note
	if err := note.ReadFile(path, new(string)); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("a missing file gave %v", err)
	}
	older.Version--
	if err := older.WriteFile(path, "kept"); err != nil {
		t.Fatal(err)
	}
	for _, unreadable := range []any{make([]byte, note.MaxSize), make([]int, note.MaxValues)} {
		if err := note.WriteFile(path, unreadable); !errors.Is(err, ErrTooLarge) {
			t.Errorf("writing what could not be read back gave %v", err)
		}
	}
	var got string
	if err := note.ReadFile(path, &got); err != nil || got != "kept" {
		t.Errorf("got %q (error %v)", got, err)
	}
}

func TestAStreamGoesOnAfterABadFrame(t *testing.T) {
	var stream bytes.Buffer
	for _, c := range skippable() {
		stream.Write(c.data)
		if err := note.Write(&stream, sample{Text: c.name}); err != nil {
			t.Fatal(err)
		}
	}
	in := iotest.HalfReader(&stream)
	for _, c := range skippable() {
		if err := note.Read(in, new(sample)); !errors.Is(err, c.why) || !Skipped(err) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.why)
		}
		var next sample
		if err := note.Read(in, &next); err != nil || next.Text != c.name {
			t.Fatalf("after %s: got %q (error %v)", c.name, next.Text, err)
		}
	}
	if err := note.Read(in, new(sample)); err != io.EOF {
		t.Errorf("at the end: got %v", err)
	}
	for _, lost := range [][]byte{[]byte("a line of plain text\n"), sealed(note, 0xa1, 'x')[:HeaderSize+1]} {
		if err := note.Read(bytes.NewReader(lost), new(string)); err == nil || errors.Is(err, io.EOF) || Skipped(err) {
			t.Errorf("%q: got %v", lost, err)
		}
	}
}

// FuzzBody gets past the checksum. The scan must agree with the library on where a value ends.
func FuzzBody(f *testing.F) {
	f.Add(marshal(f, note, sample{Floats: Floats{1}, Lists: [][]int{{-300, 1 << 40}},
		Table: map[string]bool{"a": true}})[HeaderSize:])
	f.Add(marshal(f, note, []any{1.5, float32(2), time.Unix(1, 0), time.Unix(1<<40, 1), map[int]int{1: 2}})[HeaderSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, v := range []any{new(sample), new(any), new(map[any]any)} {
			if err := note.Unmarshal(sealed(note, body...), v); err != nil && !Skipped(err) {
				t.Errorf("decoding into %T: %v", v, err)
			}
		}
		if rest := bytes.NewReader(body); note.scan(body) == nil {
			if err := msgpack.NewDecoder(rest).Skip(); err != nil || rest.Len() > 0 {
				t.Errorf("the scan passed, but the library left %d bytes (error %v)", rest.Len(), err)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(marshal(f, note, sample{Text: "rum"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		stream := bytes.NewReader(data)
		streamed := note.Read(stream, new(sample)) == nil && stream.Len() == 0
		if whole := note.Unmarshal(data, new(sample)) == nil; streamed != whole {
			t.Errorf("Read accepts: %v, but Unmarshal accepts: %v", streamed, whole)
		}
	})
}
