package env

import "strconv"

// Writer writes the lines of a text protocol, with a space between the items of a line.
type Writer struct {
	text    []byte
	midLine bool
}

func (w *Writer) separate() {
	if w.midLine {
		w.text = append(w.text, ' ')
	}
	w.midLine = true
}

// Word adds a word to the line.
func (w *Writer) Word(word string) *Writer {
	w.separate()
	w.text = append(w.text, word...)
	return w
}

// Int adds integers to the line.
func (w *Writer) Int(numbers ...int) *Writer {
	for _, n := range numbers {
		w.separate()
		w.text = strconv.AppendInt(w.text, int64(n), 10)
	}
	return w
}

// Raw adds text with no space before or after it, such as a separator or one cell of a map's row.
func (w *Writer) Raw(text string) *Writer {
	w.text, w.midLine = append(w.text, text...), false
	return w
}

// String is all that has been written.
func (w *Writer) String() string { return string(w.text) }

// End ends the line.
func (w *Writer) End() { w.Raw("\n") }
