package frame

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func TestAWriterSendsWhatMarshalMakes(t *testing.T) {
	format := Format{Name: "note", Magic: "NOTE", Version: 3, MaxSize: 100}
	var sent bytes.Buffer
	w := Writer{Format: format, To: &sent}
	for _, note := range []string{"a long first note", "short"} {
		sent.Reset()
		want, err := format.Marshal(note)
		if err := errors.Join(err, w.Write(note)); err != nil || !bytes.Equal(sent.Bytes(), want) {
			t.Errorf("sent %q (error %v), want %q", &sent, err, want)
		}
		if !Intact(want) || Intact(want[:len(want)-1]) || Version(want) != 3 || BodySize(want) != int64(len(note)+1) {
			t.Errorf("the header of %q is misread", want)
		}
	}
	sent.Reset()
	if err := w.Write(strings.Repeat("x", 200)); !errors.Is(err, ErrTooLarge) || sent.Len() > 0 {
		t.Errorf("an oversized note: sent %d bytes (error %v)", sent.Len(), err)
	}
}
