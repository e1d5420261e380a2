package bundle

import (
	"bytes"
	"go/scanner"
	"go/token"
	"strings"
)

// squeeze takes out the empty lines and the spaces that Go does not need.
// Every name and line of code stays, and gofmt puts the spaces back. Without indents it puts those back too.
func squeeze(source []byte, indents bool) []byte {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, source, nil, scanner.ScanComments)
	var out []byte
	var last string
	inHeading, end := true, 0
	for {
		pos, kind, text := s.Scan()
		if kind == token.EOF {
			return append(out, '\n')
		} else if kind == token.SEMICOLON && text == "\n" {
			continue
		} else if text == "" {
			text = kind.String()
		}
		start := file.Offset(pos)
		switch gap := source[end:start]; {
		case inHeading || kind == token.COMMENT && !bytes.Contains(gap, []byte("\n")):
			out = append(out, gap...)
		case bytes.Contains(gap, []byte("\n")) && !indents:
			out = append(out, '\n')
		case bytes.Contains(gap, []byte("\n")):
			out = append(out, gap[bytes.LastIndexByte(gap, '\n'):]...)
		case len(gap) > 0 && wouldMerge(last, text):
			out = append(out, ' ')
		}
		out, last, end = append(out, text...), text, start+len(text)
		inHeading = inHeading && kind != token.PACKAGE
	}
}

// wouldMerge reports whether two tokens need a space between them, to the compiler or to the eye.
func wouldMerge(a, b string) bool {
	const brackets, operators = "()[]{},;", "+-*/%&|^<>=!:."
	left, right := a[len(a)-1:], b[:1]
	switch {
	case token.IsKeyword(a):
		return true
	case strings.Contains(brackets, left) || strings.Contains(brackets, right):
		return false
	case left == "." || right == ".":
		return true
	}
	return strings.Contains(operators, left) == strings.Contains(operators, right)
}
