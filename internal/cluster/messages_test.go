package cluster

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/internal/storage/frame"
)

// fixtures are messages as version 1 wrote them, in testdata.
var fixtures = []struct {
	file   string
	format frame.Format
	want   any
}{
	{"offer-1.bin", offerFormat, &offer{7, Job{"run", "training", "caribbean", 1, "set-1", "v1.0.0"},
		map[uint64]string{9: "why"}, true}},
	{"presence-1.bin", presenceFormat, &presence{9, "machine", "v1.0.0", 4, "why"}},
	{"task-1.bin", taskFormat, &task{3, []byte("order"), []string{"weights"}}},
	{"answer-1.bin", partFormat, &part{3, 9, 5, 2, 6, []byte("data")}},
}

func TestMessagesOfVersion1StillOpen(t *testing.T) {
	for _, f := range fixtures {
		got := reflect.New(reflect.TypeOf(f.want).Elem()).Interface()
		if err := f.format.ReadFile("testdata/"+f.file, got); err != nil || !reflect.DeepEqual(got, f.want) {
			t.Errorf("%s: got %+v (error %v), want %+v", f.file, got, err, f.want)
		}
	}
}

// FuzzMessages gives each decoder a body in a sound frame, and assembles whatever passes for a part.
func FuzzMessages(f *testing.F) {
	for _, fixture := range fixtures {
		f.Add(sure(os.ReadFile("testdata/" + fixture.file))[frame.HeaderSize:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, fixture := range fixtures {
			data, err := fixture.format.Marshal(msgpack.RawMessage(body))
			got := reflect.New(reflect.TypeOf(fixture.want).Elem()).Interface()
			if err != nil || fixture.format.Unmarshal(data, got) != nil {
				continue
			}
			if p, err := decodePart(data); err == nil {
				open := openTask{answers: make(chan answer, 1), partial: map[uint64][]byte{}}
				open.add(p)
				if len(open.answers) > 0 && len((<-open.answers).data) != p.Size {
					t.Errorf("%+v made an answer of another size", p)
				}
			}
		}
	})
}

func TestPartsOfTwoAnswersDoNotMix(t *testing.T) {
	open := openTask{answers: make(chan answer, 1), partial: map[uint64][]byte{}}
	for _, p := range []part{
		{Answer: 1, Offset: 0, Data: []byte("ab")},
		{Answer: 2, Offset: 0, Data: []byte("AB")},
		{Answer: 2, Offset: 0, Data: []byte("AB")}, // a repeat
		{Answer: 1, Offset: 4, Data: []byte("ef")}, // after a gap
		{Answer: 2, Offset: 2, Data: []byte("CD")},
		{Answer: 2, Offset: 4, Data: []byte("EF")},
		{Answer: 3, Offset: 0, Data: []byte("second")},
	} {
		p.Size = 6
		open.add(p)
	}
	if got := (<-open.answers).data; !bytes.Equal(got, []byte("ABCDEF")) {
		t.Errorf("got %q", got)
	}
	for i := range uint64(100) {
		open.add(part{Answer: 10 + i, Size: 6, Data: []byte("ab")})
	}
	if len(open.partial) > maxPartial {
		t.Errorf("%d unfinished answers are kept", len(open.partial))
	}
}
