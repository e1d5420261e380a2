// Package page is what the viewer and the run report share: a self-contained
// HTML document, its look, and line charts.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/broadside/broadside/internal/storage/atomicfile"
)

var (
	//go:embed page.html
	markup string
	//go:embed theme.css
	theme string

	templates = template.Must(template.New("").Parse(markup))
)

// Document is a page that loads nothing. Its style and scripts must not hold a user's text.
type Document struct {
	Title         string
	Style, Script string
	Body          template.HTML
	// FramedScript is the Script of a Document that this one shows in an inline frame.
	FramedScript string
}

// Render returns the page. Its policy forbids every request and every script but its own.
func (d Document) Render() ([]byte, error) {
	policy := "default-src 'none'; base-uri 'none'; img-src data:; style-src 'unsafe-inline'; script-src"
	for _, script := range []string{d.Script, d.FramedScript} {
		// Browsers hash a script after turning its line ends into LF.
		sum := sha256.Sum256([]byte(strings.ReplaceAll(script, "\r\n", "\n")))
		policy += " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	var out bytes.Buffer
	err := templates.ExecuteTemplate(&out, "document", map[string]any{
		"Title": d.Title, "Policy": policy, "Body": d.Body,
		"Style": template.CSS(theme + d.Style), "Script": template.JS(d.Script),
	})
	return out.Bytes(), err
}

// Kind is a kind of page on disk, which is known by how its title ends.
func Kind(name, titleEnd string) atomicfile.Kind {
	return atomicfile.Kind{Name: name, Recognise: func(old []byte) bool {
		head, _, found := bytes.Cut(old, []byte("</title>"))
		return found && bytes.HasPrefix(head, []byte("<!doctype html>")) && bytes.HasSuffix(head, []byte(titleEnd))
	}}
}

// Template parses a Document's body, which may draw a Chart with {{template "chart" .}}.
func Template(body string) *template.Template {
	return template.Must(template.Must(template.New("").Parse(markup)).New("body").Parse(body))
}

// Fill runs a Template.
func Fill(t *template.Template, data any) (template.HTML, error) {
	var out strings.Builder
	err := t.Execute(&out, data)
	return template.HTML(out.String()), err
}
